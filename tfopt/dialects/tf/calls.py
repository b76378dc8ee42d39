"""Calls. Only the callee's existence and its number of arguments are checked, never the types."""

from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.hooks import REFINE
from tfopt.interpreter.policy import DECLINES
from tfopt.ir import Operation, Shape, ShapeAttr, SymbolRefAttr, TensorType, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs.verifier.hooks import ON_SYMBOLS

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver


def _parameter_count(op: Operation, table: SymbolTable, name: object) -> int:
    callee = table.function(op.attr("f"))
    if callee is None:
        raise op.error(f"'f' attribute refers to an undefined function: {name}")
    return len(functions.type_of(callee).inputs)


@TF.on(ON_SYMBOLS, "PartitionedCall StatefulPartitionedCall TPUPartitionedCall")
def verify_partitioned_call(op: Operation, table: SymbolTable) -> None:
    name = op.attr("f")
    given = len(op.operands) - (op.name == "tf.TPUPartitionedCall")
    expected = _parameter_count(op, table, name)
    if given != expected:
        raise op.error(
            f"argument count mismatch: 'args' has {given} arguments, but '{name}' expects {expected}"
        )


@TF.on(ON_SYMBOLS, "LegacyCall")
def verify_legacy_call(op: Operation, table: SymbolTable) -> None:
    name = op.symbol("f")
    given = len(op.operands)
    expected = _parameter_count(op, table, name)
    if given != expected:
        raise op.error(
            f"argument count mismatch: 'args' has {given} argument(s), but '{name}' expects {expected}"
        )


@TF.on(ON_SYMBOLS, "BatchFunction")
def verify_batch_function(op: Operation, table: SymbolTable) -> None:
    _parameter_count(op, table, op.symbol("f") or op.attr("f"))


@TF.on(ON_SYMBOLS, "XlaCallModule")
def verify_xla_call_module(op: Operation, table: SymbolTable) -> None:
    for reference in op.items("function_list", SymbolRefAttr) or ():
        if table.function(reference) is None:
            raise op.op_error(f"refers to an undefined function: {reference}")


@TF.shape("XlaCallModule")
def declared_module_shapes(op: ShapeView, *inputs: Shape) -> list[Shape]:
    unranked: list[Shape] = [None] * len(op.results)
    return (op.shapes("Sout") + unranked)[: len(op.results)]


@TF.on(REFINE, "XlaCallModule")
def refine_xla_call_module(solver: "Solver", op: Operation) -> bool:
    """The shapes are those that the module gives. Where that is bytecode, `Sout` stands in for them."""
    from tfopt.dialects.tf.xla_modules import has_bytecode, refined_main_of

    if has_bytecode(op):
        shapes = [each.shape for each in op.items("Sout", ShapeAttr) or ()]
    else:
        try:
            shapes = [type.shape for type in functions.type_of(refined_main_of(op)).results]
        except DECLINES:
            return False
    types = list(op.result_types)
    for index, shape in zip(range(len(types)), shapes, strict=False):
        types[index] = TensorType(shape, types[index].element)
    return solver.merge_all(op, types)
