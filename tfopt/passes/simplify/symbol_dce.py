"""Erase the symbols that are not public, and that no public symbol or other op leads to.

    func.func private @unused() { ... }
    func.func @main() { ... }                =>      func.func @main() { ... }

Nested modules are cleaned too, if they stay.
"""

from tfopt.ir import Operation, SymbolRefAttr
from tfopt.ir.functions import is_public
from tfopt.ir.symbols import MODULE, SymbolTables, references_in, symbol_uses
from tfopt.opdefs import Trait, has_trait


def run(module: Operation) -> bool:
    live = _live_ops(module)
    dead = [op for table in module.walk(MODULE) if table in live for op in table.body if op not in live]
    for op in dead:
        op.erase()
    return bool(dead)


def _live_ops(module: Operation) -> set[Operation]:
    """The module, and the ops directly in it or in live nested modules that must stay."""
    tables = SymbolTables()
    live: set[Operation] = set()
    pending = [module]
    while pending:
        op = pending.pop()
        if op in live:
            continue
        live.add(op)
        if op.name == MODULE:
            pending += [inner for inner in op.body if not _is_discardable(inner)]
        if op is not module and (parent := op.enclosing(MODULE)):
            for reference in _references(op):
                paths = [reference.nested[:length] for length in range(len(reference.nested) + 1)]
                found = [tables.of(parent).lookup(SymbolRefAttr(reference.name, path)) for path in paths]
                pending += filter(None, found)
    return live


def _is_discardable(op: Operation) -> bool:
    return has_trait(op, Trait.Symbol) and op.has_attr("sym_name") and not is_public(op)


def _references(op: Operation) -> list[SymbolRefAttr]:
    own = [*references_in(op.attributes), *(references_in(op.properties) if op.properties else ())]
    return own if op.name == MODULE else own + [reference for _, reference in symbol_uses(op)]
