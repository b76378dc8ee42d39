"""Pairs such as -(-x). Before a graph runs Grappler removes both ops, and their control edges with them."""

from tfopt.dialects.tf_executor import inside_islands
from tfopt.ir import Operation

_INVOLUTIONS = ("tf.Conj", "tf.Invert", "tf.LogicalNot", "tf.Neg", "tf.Reciprocal")
_REARRANGEMENTS = (
    *("tf_executor.Exit", "tf.Identity", "tf.Snapshot", "tf.StopGradient"),
    *("tf.ExpandDims", "tf.Reshape", "tf.ReverseV2", "tf.Squeeze", "tf.Transpose"),
)


def undone_by(op: Operation) -> Operation | None:
    """The inner op of the pair of which `op` is the outer one, with only rearrangements in between."""
    if op.name not in _INVOLUTIONS:
        return None
    source = inside_islands(op.operands[0]).op
    while source is not None and source.name in _REARRANGEMENTS:
        source = inside_islands(source.operands[0]).op
    return source if source is not None and source.name == op.name else None
