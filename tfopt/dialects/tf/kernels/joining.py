"""Putting tensors together, taking them apart, and padding them."""

from itertools import accumulate

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, allowed_shape, axis_in, require, scalar, vector
from tfopt.ir.arrays import Array

KERNELS = KernelTable()

_MOST_PADDED_AXES = 8


@KERNELS.on("Pack")
def pack(node: Node, *items: Array) -> Array:
    allowed_shape([len(items), items[0].size], items[0])
    return np.stack(items, node["axis"])


@KERNELS.on("Unpack")
def unpack(node: Node, x: Array) -> list[Array]:
    items = np.moveaxis(x, node["axis"], 0)
    require(len(items) == node["num"])
    return [items[index, ...] for index in range(len(items))]


@KERNELS.on("Concat ConcatV2")
def concat(node: Node, *operands: Array) -> Array:
    axis, pieces = (operands[0], operands[1:]) if node.name == "Concat" else (operands[-1], operands[:-1])
    require(axis.ndim <= 1)
    allowed_shape([sum(piece.size for piece in pieces)], pieces[0])
    return np.concatenate(pieces, axis.item())


@KERNELS.on("Split")
def split(node: Node, axis: Array, x: Array) -> list[Array]:
    return np.split(x, node["num_split"], axis_in(scalar(axis), x.ndim))


@KERNELS.on("SplitV")
def split_by_sizes(node: Node, x: Array, lengths: Array, along: Array) -> list[Array]:
    """One size may be -1, for the rest."""
    sizes = vector(lengths)
    axis = axis_in(along.item(), x.ndim)
    if -1 in sizes:
        sizes[sizes.index(-1)] = x.shape[axis] - sum(sizes) - 1
        require(lengths.tolist().count(-1) == 1 and len(sizes) > 1)
    require(len(sizes) == node["num_split"] and min(sizes) >= 0 and sum(sizes) == x.shape[axis])
    return np.split(x, list(accumulate(sizes[:-1])), axis)


def _padded_shape(x: Array, paddings: Array) -> tuple[int, ...]:
    require(paddings.shape == (x.ndim, 2) and (paddings >= 0).all() and x.ndim <= _MOST_PADDED_AXES)
    return allowed_shape((size + sum(pair) for size, pair in zip(x.shape, paddings.tolist(), strict=True)), x)


def padded(x: Array, paddings: Array, value: object = 0) -> Array:
    result = np.full(_padded_shape(x, paddings), value, x.dtype)
    result[tuple(slice(low, low + size) for size, (low, _) in zip(x.shape, paddings, strict=True))] = x
    return result


@KERNELS.on("Pad PadV2")
def pad(node: Node, x: Array, paddings: Array, value: Array | None = None) -> Array:
    require(value is None or value.ndim == 0)
    blank = b"" if x.dtype == object else 0
    return padded(x, paddings, blank if value is None else value)


@KERNELS.on("MirrorPad")
def mirror_pad(node: Node, x: Array, paddings: Array) -> Array:
    _padded_shape(x, paddings)
    is_reflected = node["mode"] == "REFLECT"
    require((np.array(x.shape, int) - is_reflected >= paddings.T).all())
    return np.pad(x, paddings, "reflect" if is_reflected else "symmetric") if x.ndim else x
