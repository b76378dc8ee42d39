"""Checks of symbols, and of the ops that refer to them."""

from collections.abc import Iterable

from tfopt.ir import Operation, Signature
from tfopt.ir.symbols import MODULE, SymbolTable
from tfopt.opdefs.dialect import lookup
from tfopt.opdefs.queries import ops_with
from tfopt.opdefs.traits import Trait
from tfopt.opdefs.verifier.hooks import ON_SYMBOLS


def check_symbol(op: Operation, is_declaration: bool = False) -> None:
    visibility = op.string("sym_visibility", "public")
    if visibility not in ("public", "private", "nested"):
        choices = '["public", "private", "nested"]'
        raise op.op_error(f"visibility expected to be one of {choices}, but got {op.attr('sym_visibility')}")
    if is_declaration and visibility == "public":
        raise op.op_error("symbol declaration cannot have public visibility")
    parent = lookup(op.parent.name) if op.parent else None
    if parent is not None and Trait.SymbolTable not in parent.traits:
        raise op.op_error("symbol's parent must have the SymbolTable trait")


def symbol_users(module: Operation) -> list[Operation]:
    """The ops whose references to the module's symbols have to be checked."""
    users = ops_with(module, Trait.SymbolTable, Trait.SymbolUserOpInterface)[1:]
    if all(op.name != MODULE for op in users):
        return users
    return [op for op in users if op.name != MODULE and op.enclosing(MODULE) is module]


def check_symbols(table: SymbolTable, users: Iterable[Operation]) -> None:
    for op in table.module.body:
        name = op.string("sym_name")
        if name is not None and (first := table.lookup(name)) is not op:
            assert first is not None
            error = op.error(f"redefinition of symbol named '{name}'")
            raise error.note(first.where, "see existing symbol definition here")
    valid: set[Signature] = set()
    for op in users:
        if op.signature not in valid and (check := ON_SYMBOLS.find(op.name)):
            check(op, table)
            valid.add(op.signature)
