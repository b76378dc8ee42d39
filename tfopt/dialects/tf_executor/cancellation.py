"""Pairs such as -(-x). Before a graph runs Grappler removes both ops, and their control edges with them."""

from collections.abc import Iterable

from tfopt.dialects.tf_executor import inside_islands
from tfopt.ir import Operation

_INVOLUTIONS = ("tf.Conj", "tf.Invert", "tf.LogicalNot", "tf.Neg", "tf.Reciprocal")
_REARRANGEMENTS = (
    *("tf_executor.Exit", "tf.Identity", "tf.Snapshot", "tf.StopGradient"),
    *("tf.ExpandDims", "tf.Reshape", "tf.ReverseV2", "tf.Squeeze", "tf.Transpose"),
)


_Origins = dict[Operation, Operation | None]
"""For a rearrangement, the op whose result it rearranges."""


def undone_by(op: Operation, known: _Origins | None = None) -> Operation | None:
    """The inner op of the pair of which `op` is the outer one, with only rearrangements in between."""
    if op.name not in _INVOLUTIONS:
        return None
    known = {} if known is None else known
    source, trail = inside_islands(op.operands[0]).op, []
    while source is not None and source.name in _REARRANGEMENTS:
        trail.append(source)
        source = known[source] if source in known else inside_islands(source.operands[0]).op
    known.update(dict.fromkeys(trail, source))
    return source if source is not None and source.name == op.name else None


def paired_ops(ops: Iterable[Operation]) -> set[Operation]:
    """Both ops of each pair whose outer one is among `ops`. Each chain is followed only once."""
    known: _Origins = {}
    return {each for op in ops if (inner := undone_by(op, known)) for each in (op, inner)}
