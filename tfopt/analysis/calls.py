"""Call ops, and the functions that they lead to.

An op that merely names a function, such as `tf.If`, `tf.While` or `tf_device.launch_func`, is not a call.
"""

from collections.abc import Iterable, Sequence

from tfopt.ir import Attribute, DictAttr, Operation, StringAttr, SymbolRefAttr, Value
from tfopt.ir.functions import is_declaration
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.ir.traversal import post_order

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
PARTITIONED_CALLS = ("tf.PartitionedCall", "tf.StatefulPartitionedCall")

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
    found = (defined_callee(call, symbols) for call in scope.walk(*CALL_OPS))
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


def call_attributes(callee: Attribute) -> DictAttr:
    """Those of a new partitioned call."""
    empty = StringAttr("")
    return DictAttr({"config": empty, "config_proto": empty, "executor_type": empty, "f": callee})
