"""Moving blocks of space into the batch, and back."""

import math
from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.inference.algebra import Size
from tfopt.ir import (
    I32,
    I64,
    DenseAttr,
    TensorType,
    Value,
)
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.SpaceToBatchND")
def space_to_batch(op: OpView, tf: OpBuilder) -> Value | None:
    """Pad, split each spatial axis into (block number, offset), and move the offsets before the batch."""
    x, block, paddings = op.operands
    shape, count = x.type.static_shape, block.type.size
    if shape is None or count is None or count >= len(shape) or paddings.type.rank is None:
        return None
    known = _padded_and_split(shape, count, op.numbers("block_shape"), op.numbers("paddings"))
    if known is None:
        return None
    padded_shape, split_shape = known
    rank, element = len(shape), x.type.element

    block, paddings = tf.Cast(block, element=I64), tf.Cast(paddings, element=I64)
    no_padding = tf.constant(DenseAttr.of(TensorType([1, 2], I64), [0]))
    rows = no_padding, paddings, *[no_padding] * (rank - 1 - count)
    all_paddings = tf.ConcatV2(*rows, 0, type=TensorType([rank, 2], I64))
    padded = tf.Pad(x, all_paddings, type=TensorType(padded_shape, element))

    before, after = tf.op("Unpack", all_paddings, axis=1, count=2).results
    padded_sizes = tf.AddV2(tf.AddV2(before, after), shape)
    first_axis = tf.scalar(0, I32)
    batch, *sizes = tf.op("Split", first_axis, padded_sizes, count=rank).results
    block_sizes = tf.op("Split", first_axis, block, count=count).results if count else ()
    outer_sizes = [tf.Div(size, block_size) for size, block_size in zip(sizes, block_sizes, strict=False)]
    pairs = [size for pair in zip(outer_sizes, block_sizes, strict=True) for size in pair]
    split = tf.Reshape(
        padded, _joined(tf, batch, *pairs, *sizes[count:]), type=TensorType(split_shape, element)
    )

    end = 2 * count + 1
    moved = tf.Transpose(split, [*range(2, end, 2), 0, *range(1, end, 2), *range(end, rank + count)])
    for block_size in block_sizes:
        batch = tf.Mul(batch, block_size)
    return tf.Reshape(moved, _joined(tf, batch, *outer_sizes, *sizes[count:]))


def _joined(tf: OpBuilder, *sizes: Value) -> Value:
    return tf.ConcatV2(*sizes, 0) if len(sizes) > 1 else sizes[0]


def _padded_and_split(
    shape: Sequence[int], count: int, block: list[int] | None, paddings: list[int] | None
) -> tuple[list[Size], list[Size]] | None:
    """The shapes after the first two steps, or None if the op can only fail."""
    padded: list[Size] = [None] * count
    split: list[Size] = [None] * (2 * count)
    if block is not None and paddings is not None:
        if len(paddings) != 2 * count or min(paddings, default=0) < 0:
            return None
        for axis, block_size in enumerate(block):
            size = padded[axis] = shape[1 + axis] + paddings[2 * axis] + paddings[2 * axis + 1]
            if block_size < 1 or size % block_size:
                return None
            split[2 * axis : 2 * axis + 2] = size // block_size, block_size
    rest = shape[1 + count :]
    return [shape[0], *padded, *rest], [shape[0], *split, *rest]


@RULES.lower("tf.BatchToSpaceND", keeps_types=False)
def batch_to_space(op: OpView, tf: OpBuilder) -> Value | None:
    """Split the offsets off the batch, merge each with its spatial axis, and crop."""
    x = op["input"]
    shape, block, crops = x.type.static_shape, op.numbers("block_shape"), op.numbers("crops")
    if shape is None or block is None or crops is None or op["block_shape"].type.rank != 1:
        return None
    count = len(block)
    if count >= len(shape) or len(crops) != 2 * count:
        return None
    if math.prod(block) <= 0:
        raise op.operation.op_error("The product of the block dimensions must be positive")
    if min(crops, default=0) < 0:
        raise op.operation.op_error("Crops must be non-negative")
    batch, remainder = divmod(shape[0], math.prod(block))
    if remainder or min(block, default=1) < 1:
        return None
    rest = shape[1 + count :]
    merged = [size * block_size for size, block_size in zip(shape[1:], block, strict=False)]
    starts, ends = crops[::2], crops[1::2]
    cropped = []
    for size, start, end in zip(merged, starts, ends, strict=True):
        if start + end > size:
            raise op.operation.op_error(
                f"Cropped size must be non-negative: start: {start} end: {end} size {size}"
            )
        cropped.append(size - start - end)

    interleaved = [axis for offset in range(count) for axis in (count + 1 + offset, offset)]
    x = tf.Reshape(x, [*block, batch, *shape[1:]])
    x = tf.Transpose(x, [count, *interleaved, *range(2 * count + 1, len(shape) + count)])
    x = tf.Reshape(x, [batch, *merged, *rest])
    return tf.Slice(x, [0, *starts, *[0] * len(rest)], [batch, *cropped, *rest])
