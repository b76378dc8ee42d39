"""Putting tensors together, taking them apart, and padding them."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import precise, rounded
from tfopt.dialects.tf.kernels.operands import (
    blank,
    read_only_element,
    read_scalar,
    read_vector,
    require_rank,
    require_shape,
)
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import require

_MOST_PADDED_AXES = 8


@TF.kernel("Pack")
def pack(*items: Array, axis: int) -> Array:
    for item in items:
        require_shape(item, "every operand", items[0].shape)
    allowed_shape([len(items), *items[0].shape], items[0])
    return np.stack(items, axis_in(axis, items[0].ndim + 1))


@TF.kernel("Unpack")
def unpack(x: Array, *, axis: int, num: int) -> list[Array]:
    items = np.moveaxis(x, axis_in(axis, x.ndim), 0)
    require(len(items) == num, f"cannot unpack an axis of size {len(items)} into {num} results")
    return [items[index, ...] for index in range(num)]


@TF.kernel("Concat")
def concat(along: Array, *pieces: Array) -> Array:
    require_shape(along, "the axis", (), (1,))
    first = pieces[0]
    axis = axis_in(along.item(), first.ndim)
    before, after = first.shape[:axis], first.shape[axis + 1 :]
    for piece in pieces:
        require_rank(piece, "every piece", first.ndim)
        require_shape(piece, "a piece", (*before, piece.shape[axis], *after))
    allowed_shape([*before, sum(piece.shape[axis] for piece in pieces), *after], first)
    return np.concatenate(pieces, axis)


@TF.kernel("ConcatV2")
def concat_v2(*operands: Array) -> Array:
    return concat(operands[-1], *operands[:-1])


@TF.kernel("Split")
def split(along: Array, x: Array, *, num_split: int) -> list[Array]:
    axis = axis_in(read_scalar(along, "the axis"), x.ndim)
    require(not x.shape[axis] % num_split, f"cannot split a size of {x.shape[axis]} evenly in {num_split}")
    return np.split(x, num_split, axis)


@TF.kernel("SplitV")
def split_by_sizes(x: Array, lengths: Array, along: Array, *, num_split: int) -> list[Array]:
    """One size may be -1, for the rest."""
    sizes = read_vector(lengths, "size_splits", num_split)
    axis = axis_in(read_only_element(along, "the axis"), x.ndim)
    misfit = f"cannot split a size of {x.shape[axis]} into {sizes}"
    if -1 in sizes:
        require(num_split > 1, misfit)
        sizes[sizes.index(-1)] = x.shape[axis] - sum(sizes) - 1
    require(min(sizes) >= 0 and sum(sizes) == x.shape[axis], misfit)
    return np.split(x, list(accumulate(sizes[:-1])), axis)


def _read_paddings(x: Array, paddings: Array) -> list[tuple[int, int]]:
    require(x.ndim <= _MOST_PADDED_AXES, f"pads at most {_MOST_PADDED_AXES} axes, but got {x.ndim}")
    require_shape(paddings, "the paddings", (x.ndim, 2))
    require((paddings >= 0).all(), f"requires paddings that are not negative, but got {paddings.tolist()}")
    return [(before, after) for before, after in paddings.tolist()]


def _padded_shape(x: Array, paddings: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    return allowed_shape((size + sum(pair) for size, pair in zip(x.shape, paddings, strict=True)), x)


def padded(x: Array, paddings: Sequence[tuple[int, int]], value: object) -> Array:
    result = np.full(_padded_shape(x, paddings), value, x.dtype)
    inner = tuple(slice(low, low + size) for size, (low, _) in zip(x.shape, paddings, strict=True))
    result[inner or ...] = x
    return result


@TF.kernel("Pad PadV2")
def pad(x: Array, paddings: Array, value: Array | None = None) -> Array:
    filler = blank(x) if value is None else value
    require_rank(filler, "constant_values", 0)
    return padded(x, _read_paddings(x, paddings), filler)


@TF.kernel("MirrorPad")
def mirror_pad(x: Array, paddings: Array, *, mode: str) -> Array:
    pairs = _read_paddings(x, paddings)
    is_reflected = mode == "REFLECT"
    for size, pair in zip(x.shape, pairs, strict=True):
        require(
            max(pair) <= size - is_reflected, f"cannot mirror {max(pair)} elements of {size} in mode {mode}"
        )
    _padded_shape(x, pairs)
    return np.pad(x, pairs, "reflect" if is_reflected else "symmetric") if x.ndim else x


@TF.kernel("MirrorPadGrad")
@inexact
def mirror_pad_gradient(gradient: Array, paddings: Array, *, mode: str) -> Array:
    require_supported(gradient.dtype != object, "strings")
    total = precise(gradient)
    for axis, pair in enumerate(_read_paddings(gradient, paddings)):
        [size] = allowed_shape([total.shape[axis] - sum(pair)])
        sources = mirror_pad(np.arange(size), np.array([pair]), mode=mode)
        rows = np.moveaxis(total, axis, 0)
        folded = np.zeros_like(rows[:size])
        np.add.at(folded, sources, rows)
        total = np.moveaxis(folded, 0, axis)
    return rounded(total, gradient)
