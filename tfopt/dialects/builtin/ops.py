"""Modules, and casts between type systems."""

from tfopt.dialects.builtin import BUILTIN
from tfopt.interpreter.folds import Folded
from tfopt.ir import Operation
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import OpView, Refusal
from tfopt.opdefs.verifier.hooks import (
    ON_ENTRY,
)
from tfopt.opdefs.verifier.symbols import check_symbol


@BUILTIN.on(ON_ENTRY, "module")
def verify_module(op: Operation, symbols: SymbolTables) -> None:
    if op.has_attr("sym_name"):
        check_symbol(op)
    for name in op.attributes.without("sym_name", "sym_visibility"):
        if "." not in name:
            raise op.op_error(f"can only contain attributes with dialect-prefixed names, found: '{name}'")


@BUILTIN.verifier("unrealized_conversion_cast")
def verify_conversion_cast(op: OpView) -> None:
    if not op.results:
        raise Refusal("expected at least one result for cast operation")


@BUILTIN.fold("unrealized_conversion_cast")
def conversion_round_trip(op: OpView) -> Folded:
    """cast(x), cast(cast(x))  =>  x, when the types are the same"""
    if op.operand_types == op.result_types:
        return list(op.operands) or None
    inner = op.operands[0].defined_by(op.name) if op.operands else None
    if inner is None or inner.results != tuple(op.operands) or inner.operand_types != op.result_types:
        return None
    return list(inner.operands) or None
