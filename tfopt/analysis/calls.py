"""Call ops, and the functions that they lead to.

An op that merely names a function, such as `tf.If`, `tf.While` or `tf_device.launch_func`, is not a call.
"""

from collections.abc import Iterable, Sequence

from tfopt.ir import Operation, SymbolRefAttr, Value
from tfopt.ir.functions import is_declaration
from tfopt.ir.symbols import SymbolTable, SymbolTables

_ALL = slice(None)
_CALLS: dict[str, tuple[str | None, slice]] = {
    "func.call": ("callee", _ALL),
    "func.call_indirect": (None, slice(1, None)),
    "tf.LegacyCall": ("f", _ALL),
    "tf.PartitionedCall": ("f", _ALL),
    "tf.RemoteCall": ("f", slice(1, None)),
    "tf.StatefulPartitionedCall": ("f", _ALL),
    "tf.TPUPartitionedCall": ("f", slice(None, -1)),
    "tf_device.cluster_func": ("func", _ALL),
    "tfr.call": ("callee", _ALL),
}
"""For each call op, the attribute that names its callee, and the operands that it passes."""

CALL_OPS = tuple(_CALLS)

Symbols = SymbolTable | SymbolTables
"""Where to look callees up: in one module, or in the one nearest to each call."""


def is_call(op: Operation) -> bool:
    return op.name in _CALLS


def callee_key(op: Operation) -> str | None:
    """The name of the attribute that names the callee, if `op` is a direct call."""
    return _CALLS[op.name][0] if op.name in _CALLS else None


def callee_reference(op: Operation) -> SymbolRefAttr | None:
    key = callee_key(op)
    return op.attr(key, SymbolRefAttr) if key else None


def call_arguments(call: Operation) -> Sequence[Value]:
    """The operands that become the callee's arguments. Their number may not be the one it expects."""
    return call.operands[_CALLS[call.name][1]]


def _function(symbols: Symbols, user: Operation, reference: SymbolRefAttr | None) -> Operation | None:
    return (
        symbols.function(reference) if isinstance(symbols, SymbolTable) else symbols.function(user, reference)
    )


def callee_of(op: Operation, symbols: Symbols) -> Operation | None:
    """The function that `op` calls, which may be a declaration; None if there is none, or it is no call."""
    reference = callee_reference(op)
    return None if reference is None else _function(symbols, op, reference)


def callees(scope: Operation, symbols: Symbols) -> list[Operation]:
    """The functions with bodies that are called in `scope`, each once, in the order of their first calls."""
    found = (callee_of(call, symbols) for call in scope.walk(*CALL_OPS))
    return [function for function in dict.fromkeys(found) if function and not is_declaration(function)]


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


def callees_first(functions: Iterable[Operation], symbols: Symbols | None = None) -> list[Operation]:
    """These functions and all that they reach, each after those it calls, as far as recursion allows."""
    symbols = SymbolTables() if symbols is None else symbols
    order: list[Operation] = []
    seen: set[Operation] = set()
    stack: list[tuple[Operation, bool]] = [(function, False) for function in reversed(list(functions))]
    while stack:
        function, is_finished = stack.pop()
        if is_finished:
            order.append(function)
        elif function not in seen:
            seen.add(function)
            stack.append((function, True))
            stack += [(callee, False) for callee in reversed(callees(function, symbols))]
    return order
