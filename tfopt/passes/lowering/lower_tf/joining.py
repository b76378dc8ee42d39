"""Ops that put a tensor together from pieces."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.ir import I32, I64, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.Pack")
def pack(op: OpView, tf: OpBuilder) -> Value:
    axis = tf.scalar(op.integer("axis"), I64)
    return tf.ConcatV2(*[tf.ExpandDims(x, axis) for x in op.operands], axis)


@RULES.lower("tf.DynamicStitch", "tf.ParallelDynamicStitch")
def dynamic_stitch(op: OpView, tf: OpBuilder) -> Value | None:
    """With constant indices, each row of the result is a known item of the data. A later one wins."""
    shape, data = op.result.type.static_shape, op.group("data")
    indices = [numbers for position in range(len(data)) if (numbers := op.numbers(position)) is not None]
    if not shape or 0 in shape or len(indices) < len(data) or any(each.type.size is None for each in data):
        return None
    named = {row for numbers in indices for row in numbers}
    if len(named) != shape[0] or named != set(range(shape[0])):
        return None
    item = TensorType(shape[1:], op.result.type.element)
    stacked = tf.vector([-1, *shape[1:]])
    rows: dict[int, Value] = {}
    for numbers, each in zip(indices, data, strict=True):
        if numbers:
            items = tf.op("Unpack", tf.Reshape(each, stacked), types=[item] * len(numbers)).results
            rows.update(zip(numbers, items, strict=True))
    return tf.Pack(*[rows[row] for row in range(shape[0])])


@RULES.lower("tf.Roll", keeps_types=False)
def roll(op: OpView, tf: OpBuilder) -> Value | None:
    """Along each axis, the tail goes in front of the head."""
    x = op["input"]
    shape, shifts, axes = x.type.static_shape, op.numbers("shift"), op.numbers("axis")
    if shape is None or shifts is None or axes is None or len(shifts) != len(axes):
        return None
    if not all(-len(shape) <= axis < len(shape) for axis in axes):
        return None
    totals = [0] * len(shape)
    for axis, shift in zip(axes, shifts, strict=True):
        totals[axis] += shift
    for axis, (size, total) in enumerate(zip(shape, totals, strict=True)):
        if size and (shift := total % size):
            tail = _slice(tf, x, shape, axis, size - shift, shift)
            head = _slice(tf, x, shape, axis, 0, size - shift)
            x = tf.ConcatV2(tail, head, tf.scalar(axis, I32))
    return x


def _slice(tf: OpBuilder, x: Value, shape: Sequence[int], axis: int, start: int, count: int) -> Value:
    begin, sizes = [0] * len(shape), list(shape)
    begin[axis], sizes[axis] = start, count
    return tf.Slice(x, begin, sizes)
