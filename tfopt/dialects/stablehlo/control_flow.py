"""Branches, loops, calls and tuples."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import check_region, types_fit
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.hooks import OWN_TYPES
from tfopt.ir import I1, Operation, TensorType, TupleType, Type
from tfopt.ir.functions import type_of
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.term import listed
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.interfaces import functions_of
from tfopt.opdefs.verifier.hooks import ON_EXIT, ON_SYMBOLS


@STABLEHLO.on(ON_EXIT, "if case")
def verify_branches(op: Operation) -> None:
    if not op.regions:
        raise op.op_error("expect at least one branch")
    for index in range(len(op.regions)):
        check_region(op, index, (), op.result_types)


@STABLEHLO.on(ON_EXIT, "while")
def verify_loop(op: Operation) -> None:
    check_region(op, 0, op.operand_types, [TensorType((), I1)])
    check_region(op, 1, op.operand_types, op.operand_types)


@STABLEHLO.on(OWN_TYPES, "while optimization_barrier")
def same_as_operands(op: OpView) -> tuple[Type, ...]:
    return op.operand_types


@STABLEHLO.on(OWN_TYPES, "tuple")
def tuple_type(op: OpView) -> list[Type]:
    return [TupleType(op.operand_types)]


@STABLEHLO.on(OWN_TYPES, "get_tuple_element")
def member_type(op: OpView) -> list[Type]:
    type, index = op.operand_types[0], setting(op, "index")
    if not isinstance(type, TupleType) or not 0 <= index < len(type.types):
        raise Refusal(f"finds no element {index} in '{type}'")
    return [type.types[index]]


@STABLEHLO.verifier("while optimization_barrier tuple get_tuple_element")
def verify_own_types(op: OpView) -> None:
    compute = OWN_TYPES.find(op.name)
    expected = compute(op) if compute else ()
    require(types_fit(expected, op.result_types), f"requires results of the types ({listed(expected)})")


@STABLEHLO.on(ON_SYMBOLS, "composite")
def verify_decomposition(op: Operation, symbols: SymbolTable) -> None:
    (function,) = functions_of(op, symbols)
    if function is None:
        raise op.op_error(f"'{op.symbol('decomposition')}' does not reference a valid function")
    type = type_of(function)
    if (type.inputs, type.results) != (op.operand_types, op.result_types):
        raise op.op_error(f"has other types than its decomposition, which is of type '{type}'")
