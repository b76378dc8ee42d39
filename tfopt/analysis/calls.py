"""Call ops, and the functions that they lead to.

A call is an op whose row says so. A branch, a loop, or any other op that merely names a function is not.
"""

from collections.abc import Iterable

from tfopt.ir import Operation, SymbolRefAttr
from tfopt.ir.functions import is_declaration
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.ir.traversal import post_order
from tfopt.opdefs.interfaces import Symbols, callee_keys, is_call, ops_of_kind


def callee_reference(op: Operation) -> SymbolRefAttr | None:
    """What names the callee, if `op` is a direct call."""
    keys = callee_keys(op) if is_call(op) else ()
    return op.attr(keys[0], SymbolRefAttr) if keys else None


def callee_of(op: Operation, symbols: Symbols) -> Operation | None:
    """The function that `op` calls, which may be a declaration; None if there is none, or it is no call."""
    reference = callee_reference(op)
    if reference is None:
        return None
    if isinstance(symbols, SymbolTable):
        return symbols.function(reference)
    return symbols.function(op, reference)


def defined_callee(op: Operation, symbols: Symbols) -> Operation | None:
    """Like `callee_of`, but a declaration counts as none."""
    callee = callee_of(op, symbols)
    return None if callee is None or is_declaration(callee) else callee


def callees(scope: Operation, symbols: Symbols) -> list[Operation]:
    """The functions with bodies that are called in `scope`, each once, in the order of their first calls."""
    found = (defined_callee(call, symbols) for call in ops_of_kind(scope, "call"))
    return list(filter(None, dict.fromkeys(found)))


def reachable_functions(roots: Iterable[Operation], symbols: Symbols | None = None) -> list[Operation]:
    """The functions that calls in `roots` lead to, nearest first. A root counts only if it is called."""
    symbols = SymbolTables() if symbols is None else symbols
    reached: dict[Operation, None] = {}
    pending = list(roots)
    for scope in pending:
        new = [function for function in callees(scope, symbols) if function not in reached]
        reached.update(dict.fromkeys(new))
        pending += new
    return list(reached)


def callees_first(functions: Iterable[Operation], symbols: Symbols) -> list[Operation]:
    """These functions and all that they reach, each after those it calls, as far as recursion allows."""
    return post_order(functions, lambda function: callees(function, symbols))
