"""Ops that describe, reshape, join, split and pad tensors."""

import math
from collections.abc import Sequence
from functools import reduce

from tfopt.ir import Shape, Type
from tfopt.opdefs.type_rules import storage_bytes
from tfopt.shapes.algebra import (
    SCALAR,
    ShapeError,
    Size,
    add,
    at_least,
    at_most,
    axis_in,
    count,
    divide,
    insert,
    length,
    multiply,
    rank_of,
    replace,
    require,
    same_shape,
    same_size,
    scalars,
    size_at,
    spell,
    subtract,
    unknown,
    with_rank,
)
from tfopt.shapes.node import Node, RuleTable

SHAPES = RuleTable()


@SHAPES.on("tf.Shape", "tf.ShapeN")
def shape_of(op: Node, *inputs: Shape) -> list[Shape]:
    return [(rank_of(x),) for x in inputs]


@SHAPES.on("tf.Rank", "tf.Size", "tf.ToBool", "tf.L2Loss")
def summary(op: Node, x: Shape) -> Shape:
    return SCALAR


@SHAPES.on("tf.EnsureShape")
def ensure_shape(op: Node, x: Shape) -> Shape:
    declared = op.shape("shape")
    return None if declared is None else same_shape(declared, x)


@SHAPES.on("tf.Bitcast")
def bitcast(op: Node, x: Shape) -> Shape:
    """A last axis appears or disappears if the element types differ in width."""
    if x is None:
        return None
    source, target = _bytes_in(op.dtype("T")), _bytes_in(op.dtype("type"))
    if source < target:
        same_size(size_at(x, -1), target // source)
        return x[:-1]
    return x if source == target else (*x, source // target)


def _bytes_in(element: Type) -> int:
    width = storage_bytes(element)
    if width is None:
        raise ShapeError(f"Cannot bitcast {element}")
    return width


@SHAPES.on("tf.Reshape")
def reshape(op: Node, x: Shape, shape: Shape) -> Shape:
    """One unknown size follows from the number of elements."""
    target = op.as_shape(1)
    if x is None or target is None:
        return target
    have, want = count(x), count(target)
    if have is not None and want is not None:
        require(
            have == want,
            f"Cannot reshape a tensor with {have} elements to shape {spell(target)} ({want} elements)",
        )
    elif have is not None and target.count(None) == 1:
        return replace(target, target.index(None), divide(have, math.prod(filter(None, target))))
    elif want is not None and x.count(None) == 1:
        divide(want, math.prod(filter(None, x)))
    return target


@SHAPES.on("tf.ExpandDims")
def expand_dims(op: Node, x: Shape, dim: Shape) -> Shape:
    axis = op.number(1)
    return None if axis is None else insert(x, axis, 1)


@SHAPES.on("tf.Squeeze")
def squeeze(op: Node, x: Shape) -> Shape:
    """Drop the listed axes, or else all of size 1."""
    if x is None:
        return None
    axes = {axis_in(axis, len(x)) for axis in op.integers("squeeze_dims")}
    if not axes:
        return None if None in x else tuple(size for size in x if size != 1)
    for axis in sorted(axes):
        require(
            x[axis] in (None, 1), f"Can not squeeze dim[{axis}], expected a dimension of 1, got {x[axis]}"
        )
    return tuple(size for axis, size in enumerate(x) if axis not in axes)


@SHAPES.on("tf.Transpose", "tf.ConjugateTranspose")
def transpose(op: Node, x: Shape, permutation: Shape) -> Shape:
    axes = op.numbers(1)
    rank = rank_of(x)
    if rank is None:
        rank = count(permutation) if axes is None else len(axes)
        if rank is None or rank < 2:  # a vector of one axis also transposes a scalar
            return None
    sizes = with_rank(x, rank)
    same_size(length(permutation), rank)
    if axes is None:
        return unknown(rank)
    same_size(len(axes), rank)
    return tuple(sizes[axis_in(axis, rank)] for axis in axes)


@SHAPES.on("tf.InvertPermutation")
def invert_permutation(op: Node, x: Shape) -> Shape:
    return with_rank(x, 1)


@SHAPES.on("tf.ReverseV2")
def reverse(op: Node, x: Shape, axis: Shape) -> Shape:
    with_rank(axis, 1)
    axes = op.numbers(1)
    if x is not None:
        require(len(x) <= 8, "reverse does not work on tensors with more than 8 dimensions")
        distinct = {axis_in(each, len(x)) for each in axes or ()}
        require(len(distinct) == len(axes or ()), "axis specified more than once.")
    return x


@SHAPES.on("tf.ReverseSequence")
def reverse_sequence(op: Node, x: Shape, lengths: Shape) -> Shape:
    batch = op.integer("batch_dim")
    sequence = op.integer("seq_dim")
    batch_size = length(lengths)
    size_at(x, sequence)
    return replace(x, batch, same_size(size_at(x, batch), batch_size))


@SHAPES.on("tf.Roll")
def roll(op: Node, x: Shape, shift: Shape, axis: Shape) -> Shape:
    same_shape(at_most(shift, 1), at_most(axis, 1))
    return at_least(x, 1)


@SHAPES.on("tf.Tile")
def tile(op: Node, x: Shape, multiples: Shape) -> Shape:
    factors = op.as_shape(1)
    rank = same_size(rank_of(x), rank_of(factors))
    return None if rank is None else tuple(map(multiply, with_rank(x, rank), with_rank(factors, rank)))


@SHAPES.on("tf.BroadcastTo")
def broadcast_to(op: Node, x: Shape, shape: Shape) -> Shape:
    target = op.as_shape(1)
    if x is None or target is None:
        return target
    at_most(x, len(target))
    fixed = [None] * (len(target) - len(x)) + [size if size and size > 1 else None for size in x]
    return tuple(map(same_size, fixed, target))


@SHAPES.on("tf.BroadcastArgs")
def broadcast_args(op: Node, a: Shape, b: Shape) -> Shape:
    m, n = length(a), length(b)
    return (None if m is None or n is None else max(m, n),)


@SHAPES.on("tf.BroadcastGradientArgs")
def broadcast_gradient_args(op: Node, a: Shape, b: Shape) -> list[Shape]:
    with_rank(a, 1)
    with_rank(b, 1)
    return [(None,), (None,)]


@SHAPES.on("tf.Pack")
def pack(op: Node, first: Shape, *others: Shape) -> Shape:
    item = same_shape(first, *others)
    return None if item is None else insert(item, op.integer("axis"), len(others) + 1)


@SHAPES.on("tf.Unpack")
def unpack(op: Node, x: Shape) -> list[Shape]:
    if x is not None:
        same_size(size_at(x, op.integer("axis")), op.result_count)
        x = replace(x, op.integer("axis"))
    return [x] * op.result_count


@SHAPES.on("tf.Concat")
def concat(op: Node, axis: Shape, *pieces: Shape) -> Shape:
    scalars(axis)
    return _concatenate(pieces, op.number(0))


@SHAPES.on("tf.ConcatV2")
def concat_v2(op: Node, first: Shape, *rest: Shape) -> Shape:
    *pieces, axis = first, *rest
    scalars(axis)
    return _concatenate(pieces, op.number(len(pieces)))


def _concatenate(pieces: Sequence[Shape], axis: int | None) -> Shape:
    rank = next((len(piece) for piece in pieces if piece is not None), None)
    require(rank != 0, "Can't concatenate scalars (use tf.stack instead)")
    if rank is None:
        return None
    ranked = [with_rank(piece, rank) for piece in pieces]
    if axis is None:
        return unknown(rank)
    total = reduce(add, [size_at(piece, axis) for piece in ranked])
    return replace(same_shape(*(replace(piece, axis, None) for piece in ranked)), axis, total)


@SHAPES.on("tf.ConcatOffset")
def concat_offset(op: Node, axis: Shape, *shapes: Shape) -> list[Shape]:
    return list(shapes)


@SHAPES.on("tf.Split")
def split(op: Node, dim: Shape, x: Shape) -> list[Shape]:
    axis = op.scalar(0)
    if axis is None:
        return [unknown(rank_of(x))] * op.result_count
    return [replace(x, axis, divide(size_at(x, axis), op.result_count))] * op.result_count


@SHAPES.on("tf.SplitV")
def split_v(op: Node, x: Shape, size_splits: Shape, dim: Shape) -> list[Shape]:
    """One size may be -1, and takes what the others leave."""
    axis = op.scalar(2)
    sizes = op.numbers(1)
    require(x != SCALAR, "Can't split scalars")
    if x is None or axis is None:
        return [unknown(rank_of(x))] * op.result_count
    whole = size_at(x, axis)
    if sizes is None:
        return [replace(x, axis, None)] * op.result_count
    require(sizes.count(-1) < 2, "size_splits can only have one -1")
    given = sum(size for size in sizes if size != -1)
    rest = subtract(whole, given) if -1 in sizes else same_size(whole, given)
    return [replace(x, axis, rest if size == -1 else size) for size in sizes]


@SHAPES.on("tf.Pad", "tf.PadV2", "tf.MirrorPad")
def pad(op: Node, x: Shape, paddings: Shape, *value: Shape) -> Shape:
    rows, columns = with_rank(paddings, 2)
    same_size(columns, 2)
    amounts = op.numbers(1)
    rank = same_size(rank_of(x), rows, None if amounts is None else len(amounts) // 2)
    if amounts is None or rank is None:
        return unknown(rank)
    return tuple(map(add, with_rank(x, rank), _pair_sums(amounts)))


def _pair_sums(amounts: list[int]) -> list[int]:
    require(min(amounts, default=0) >= 0, "Paddings must be non-negative")
    return [sum(amounts[at : at + 2]) for at in range(0, len(amounts), 2)]


@SHAPES.on("tf.SpaceToBatchND")
def space_to_batch(op: Node, x: Shape, block_shape: Shape, paddings: Shape) -> Shape:
    """[b, spatial..., rest...]  ->  [b * product of blocks, padded / blocks..., rest...]"""
    blocks, margins = _blocks(op, x, block_shape, paddings)
    if x is None:
        return None
    spatial = map(divide, map(add, x[1:], margins), blocks)
    return reduce(multiply, blocks, x[0]), *spatial, *x[len(blocks) + 1 :]


@SHAPES.on("tf.BatchToSpaceND")
def batch_to_space(op: Node, x: Shape, block_shape: Shape, crops: Shape) -> Shape:
    blocks, margins = _blocks(op, x, block_shape, crops)
    if x is None:
        return None
    spatial = map(subtract, map(multiply, x[1:], blocks), margins)
    return reduce(divide, blocks, x[0]), *spatial, *x[len(blocks) + 1 :]


def _blocks(op: Node, x: Shape, block_shape: Shape, margins: Shape) -> tuple[Sequence[Size], Sequence[Size]]:
    """The block size and the total margin of each spatial axis."""
    rank = length(block_shape)
    if rank is None:
        raise ShapeError("block_shape must have known size.")
    at_least(x, rank + 1)
    same_shape(margins, (rank, 2))
    blocks = op.numbers(1)
    amounts = op.numbers(2)
    nothing = with_rank(None, rank)
    require(min(blocks or [1]) > 0, "block_shape must be positive")
    return blocks or nothing, _pair_sums(amounts) if blocks and amounts else nothing


@SHAPES.on("tf.OneHot")
def one_hot(op: Node, indices: Shape, depth: Shape, on: Shape, off: Shape) -> Shape:
    axis = op.integer("axis")
    require(axis >= -1, "axis must be >= -1")
    return insert(indices, axis, op.size(1))


@SHAPES.on("tf.Where")
def where(op: Node, x: Shape) -> Shape:
    return None, rank_of(x)


@SHAPES.on("tf.Unique")
def unique(op: Node, x: Shape) -> list[Shape]:
    length(x)
    return [(None,), x]
