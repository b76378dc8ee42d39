"""Ops that move elements to other places."""

import math
import operator
from itertools import chain
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.joining import padded
from tfopt.dialects.tf.kernels.operands import (
    blank,
    distinct_axes,
    read_vector,
    require_indices,
    require_least_rank,
    require_rank,
    require_shape,
)
from tfopt.dialects.tf.kernels.sliding import read_image, write_image
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.policy import allowed_shape, require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@TF.kernel("Transpose")
def transpose(x: Array, permutation: Array) -> Array:
    return x.transpose(distinct_axes(read_vector(permutation, "the permutation", x.ndim), x.ndim))


@TF.kernel("InvertPermutation")
def invert_permutation(permutation: Array) -> Array:
    require_rank(permutation, "the permutation", 1)
    count = permutation.size
    require((np.sort(permutation) == np.arange(count)).all(), f"requires a permutation of [0, {count})")
    return np.argsort(permutation)


@TF.kernel("ReverseV2")
def reverse(x: Array, axes: Array) -> Array:
    return np.flip(x, distinct_axes(read_vector(axes, "the axes"), x.ndim))


@TF.kernel("DepthToSpace")
def depth_to_space(op: OpView, x: Array, *, block_size: int) -> Array:
    image = read_image(op, x, 4)
    batch, height, width, depth = image.shape
    channels, left = divmod(depth, block_size**2)
    require(not left, f"requires a depth that is a multiple of {block_size**2}, but got {depth}")
    parts = image.reshape(allowed_shape([batch, height, width, block_size, block_size, channels], x))
    return write_image(
        op, parts.swapaxes(2, 3).reshape(batch, height * block_size, width * block_size, channels)
    )


@TF.kernel("SpaceToDepth")
def space_to_depth(op: OpView, x: Array, *, block_size: int) -> Array:
    image = read_image(op, x, 4)
    batch, height, width, depth = image.shape
    require(
        height % block_size == width % block_size == 0,
        f"requires a height and a width that are multiples of {block_size}, but got {height} and {width}",
    )
    rows, columns = height // block_size, width // block_size
    parts = image.reshape(allowed_shape([batch, rows, block_size, columns, block_size, depth], x))
    return write_image(op, parts.swapaxes(2, 3).reshape(batch, rows, columns, depth * block_size**2))


@TF.kernel("ConjugateTranspose")
def conjugate_transpose(x: Array, permutation: Array) -> Array:
    return transpose(x.conj() if x.dtype.kind == "c" else x, permutation)


@TF.kernel("Reverse")
def reverse_by_mask(x: Array, mask: Array) -> Array:
    require(x.shape[:1] != (0,), "requires a first dimension that is not empty")
    return np.flip(x, tuple(np.flatnonzero(read_vector(mask, "dims", x.ndim)))) if x.ndim else x


@TF.kernel("ReverseSequence")
def reverse_sequence(x: Array, lengths: Array, *, seq_dim: int, batch_dim: int) -> Array:
    require(min(seq_dim, batch_dim) >= 0, "requires seq_dim and batch_dim not to be negative")
    axes = distinct_axes((batch_dim, seq_dim), x.ndim)
    rows = np.moveaxis(x, axes, (0, 1))
    require_shape(lengths, "seq_lengths", rows.shape[:1])
    require_indices(lengths, rows.shape[1] + 1)
    steps, ends = np.arange(rows.shape[1]), lengths[:, None]
    sources = np.where(steps < ends, ends - 1 - steps, steps)
    return np.moveaxis(rows[np.arange(len(rows))[:, None], sources], (0, 1), axes)


@TF.kernel("Roll")
def roll(x: Array, shifts: Array, along: Array) -> Array:
    require_least_rank(x, "the input", 1)
    require_shape(along, "the axes", shifts.shape)
    axes = [axis_in(axis, x.ndim) for axis in read_vector(np.atleast_1d(along), "the axes")]
    return np.roll(x, shifts.ravel().tolist(), axes) if axes and x.size else x


def _read_blocks(x: Array, blocks: Array, margins: Array) -> list[int]:
    sizes = read_vector(blocks, "block_shape")
    require_least_rank(x, "the input", len(sizes) + 1)
    require_shape(margins, "the paddings or crops", (len(sizes), 2))
    require(min(sizes, default=1) > 0, f"requires positive block sizes, but got {sizes}")
    require((margins >= 0).all(), "requires paddings or crops that are not negative")
    return sizes


@TF.kernel("SpaceToBatchND")
def space_to_batch(x: Array, blocks: Array, paddings: Array) -> Array:
    sizes = _read_blocks(x, blocks, paddings)
    rank = len(sizes)
    x = padded(x, [(0, 0), *paddings.tolist(), *[(0, 0)] * (x.ndim - rank - 1)], blank(x))
    spatial, rest = x.shape[1 : rank + 1], x.shape[rank + 1 :]
    require(
        not any(map(operator.mod, spatial, sizes)), f"cannot divide {list(spatial)} into blocks of {sizes}"
    )
    counts = list(map(operator.floordiv, spatial, sizes))
    parts = x.reshape(allowed_shape([len(x), *chain(*zip(counts, sizes, strict=True)), *rest], x))
    parts = np.moveaxis(parts, range(2, 2 * rank + 1, 2), range(rank))
    return parts.reshape(len(x) * math.prod(sizes), *counts, *rest)


@TF.kernel("BatchToSpaceND")
def batch_to_space(x: Array, blocks: Array, crops: Array) -> Array:
    sizes = _read_blocks(x, blocks, crops)
    rank = len(sizes)
    batch, left = divmod(len(x), math.prod(sizes))
    require(not left, f"cannot divide a batch of {len(x)} into blocks of {sizes}")
    parts = x.reshape(allowed_shape([*sizes, batch, *x.shape[1:]], x))
    spatial = list(map(operator.mul, x.shape[1:], sizes))
    allowed_shape(np.subtract(spatial, crops.sum(1)))
    whole = np.moveaxis(parts, range(rank), range(2, 2 * rank + 1, 2)).reshape(
        batch, *spatial, *x.shape[rank + 1 :]
    )
    kept = [slice(low, size - high) for size, (low, high) in zip(spatial, crops.tolist(), strict=True)]
    return whole[(slice(None), *kept)]


@TF.kernel("SpaceToBatch BatchToSpace")
def square_blocks(op: OpView, x: Array, margins: Array, *, block_size: int) -> Array:
    require_rank(x, "the input", 4)
    move = space_to_batch if op.name == "tf.SpaceToBatch" else batch_to_space
    return move(x, np.array([block_size] * 2), margins)


def _require_formats(source: str, target: str) -> None:
    is_valid = len(set(source)) == len(source) in (4, 5) and sorted(source) == sorted(target)
    require(is_valid, f"requires two orders of the same 4 or 5 axes, but got {source} and {target}")


@TF.kernel("DataFormatDimMap")
def map_axes(axes: Array, *, src_format: str, dst_format: str) -> Any:
    _require_formats(src_format, dst_format)
    require_certain(lambda: (np.abs(axes + 0.5) < len(src_format)).all(), "an axis that is out of range")
    return np.array(list(map(dst_format.index, src_format)))[axes % len(src_format)]


@TF.kernel("DataFormatVecPermute")
def permute_vector(x: Array, *, src_format: str, dst_format: str) -> Array:
    """It may have only the spatial axes."""
    _require_formats(src_format, dst_format)
    rank = len(src_format)
    require_shape(x, "the input", (rank,), (rank - 2,), (rank, 2), (rank - 2, 2))
    source, target = (
        [axis for axis in each if len(x) == rank or axis in "DHW"] for each in (src_format, dst_format)
    )
    require(len(source) == len(x), f"requires {len(x)} spatial axes in {src_format}")
    return x[list(map(source.index, target))]
