"""Modules, symbols in general, and casts."""

from tfopt.dialects.table import lookup
from tfopt.dialects.type_rules import shapes_compatible
from tfopt.dialects.verifier.rules import Rules, quoted
from tfopt.ir import Diagnostic, Operation
from tfopt.ir.symbols import SymbolTables

RULES = Rules()


def check_symbol(op: Operation, is_declaration: bool = False) -> None:
    visibility = op.string("sym_visibility", "public")
    if visibility not in ("public", "private", "nested"):
        choices = '["public", "private", "nested"]'
        raise op.op_error(f"visibility expected to be one of {choices}, but got {op.attr('sym_visibility')}")
    if is_declaration and visibility == "public":
        raise op.op_error("symbol declaration cannot have public visibility")
    parent = lookup(op.parent.name) if op.parent else None
    if parent is not None and "SymbolTable" not in parent.traits:
        raise op.op_error("symbol's parent must have the SymbolTable trait")


def incompatible_cast(op: Operation) -> Diagnostic:
    types = f"operand type {quoted(*op.operand_types)} and result type {quoted(*op.result_types)}"
    return op.op_error(f"{types} are cast incompatible")


@RULES.on_entry("builtin.module")
def module(op: Operation, symbols: SymbolTables) -> None:
    if op.has_attr("sym_name"):
        check_symbol(op)
    for name in op.attributes.without("sym_name", "sym_visibility"):
        if "." not in name:
            raise op.op_error(f"can only contain attributes with dialect-prefixed names, found: '{name}'")


@RULES.on_signature("builtin.unrealized_conversion_cast")
def conversion_cast(op: Operation) -> None:
    if not op.results:
        raise op.op_error("expected at least one result for cast operation")


@RULES.on_signature("tensor.cast")
def tensor_cast(op: Operation) -> None:
    source = op.operands[0].type
    target = op.result.type
    if source.element is not target.element or not shapes_compatible(source.shape, target.shape):
        raise incompatible_cast(op)
