"""The op of the dialects that stands for each op of a GraphDef, and what its interface says of the node."""

from collections.abc import Container

from tfopt.opdefs import lookup
from tfopt.opdefs.interfaces import kind_of

_EXECUTOR_OPS = {
    **{f"{ref}{op}": op for ref in ("", "Ref") for op in ("Switch", "Merge", "Enter", "Exit")},
    **{op: op for op in ("_SwitchN", "LoopCond", "ControlTrigger")},
    **dict.fromkeys(["NextIteration", "RefNextIteration"], "NextIteration.Sink"),
}
FUNCTIONAL_OPS = {f"{prefix}{op}": op for prefix in ("", "Stateless") for op in ("If", "While", "Case")}


def dialect_name(op: str, functions: Container[str] = ()) -> str:
    """`functions` are those of the library, which a node may have as its op."""
    if op in functions:
        return "tf.LegacyCall"
    return f"tf_executor.{_EXECUTOR_OPS[op]}" if op in _EXECUTOR_OPS else f"tf.{FUNCTIONAL_OPS.get(op, op)}"


def kind_of_node(op: str) -> str | None:
    """`call`, `branch` or `loop`, if a node with this op is one."""
    return kind_of(dialect_name(op))


def callee_key(op: str) -> str | None:
    """The attribute in which a node with this op names the function that it calls with all its inputs."""
    info = lookup(dialect_name(op))
    if info is None or info.interface is None or info.interface.kind != "call" or len(info.operands) != 1:
        return None
    return next(iter(info.interface.attributes), None)
