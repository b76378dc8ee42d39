"""Reading and writing elements by position."""

import math

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import (
    Node,
    allowed_shape,
    axis_in,
    require,
    require_indices,
    scalar,
    vector,
)
from tfopt.dialects.tf.kernels.numbers import precise, require_any_order, rounded, widened
from tfopt.dialects.tf.strided_slices import MASKS, Index, strided_index
from tfopt.ir.arrays import Array

KERNELS = KernelTable()


@KERNELS.on("Slice")
def slice_(node: Node, x: Array, begin: Array, sizes: Array) -> Array:
    index = []
    for limit, start, size in zip(x.shape, vector(begin), vector(sizes), strict=True):
        stop = limit if size == -1 else start + size
        require(0 <= start <= stop <= limit)
        index.append(slice(start, stop))
    return x[tuple(index)]


def _strided(node: Node, *bounds: Array) -> tuple[Index, ...]:
    """The index always has an ellipsis, so that it gives an array and not an element."""
    begin, end, strides = map(vector, bounds)
    index = strided_index(begin, end, strides, [node[mask] for mask in MASKS])
    if index is None:
        raise ValueError("invalid slice")
    return index if ... in index else (*index, ...)


@KERNELS.on("StridedSlice")
def strided_slice(node: Node, x: Array, *bounds: Array) -> Array:
    return x[_strided(node, *bounds)]


@KERNELS.on("StridedSliceGrad")
def strided_slice_gradient(node: Node, shape: Array, begin: Array, end: Array, by: Array, dy: Array) -> Array:
    require(dy.dtype != object)
    result = np.zeros(allowed_shape(vector(shape), dy), dy.dtype)
    part = result[_strided(node, begin, end, by)]
    require(part.shape == dy.shape)
    part[...] = dy
    return result


@KERNELS.on("Gather GatherV2")
def gather(node: Node, x: Array, indices: Array, along: Array | None = None) -> Array:
    """The first `batch_dims` axes of both operands pair up."""
    axis = axis_in(0 if along is None else scalar(along), x.ndim)
    batch = node.get("batch_dims", 0)
    require(-indices.ndim <= batch <= indices.ndim)
    batch += indices.ndim * (batch < 0)
    require(batch <= axis and x.shape[:batch] == indices.shape[:batch])
    shape = allowed_shape(x.shape[:axis] + indices.shape[batch:] + x.shape[axis + 1 :], x)
    if not math.prod(shape):
        return np.empty(shape, x.dtype)
    require_indices(indices, x.shape[axis])
    count = math.prod(x.shape[:batch])
    rows = x.reshape(count, math.prod(x.shape[batch:axis]), x.shape[axis], -1)
    return np.take_along_axis(rows, indices.reshape(count, 1, -1, 1), 2).reshape(shape)


def _addressed(indices: Array, shape: tuple[int, ...]) -> tuple[tuple[Array, ...], tuple[int, ...]]:
    """The last axis of `indices` as an index into that shape, and the shape of what it selects."""
    require(indices.ndim >= 1 and 1 <= indices.shape[-1] <= len(shape))
    depth = indices.shape[-1]
    require_indices(indices, np.array(shape[:depth]))
    return tuple(indices[..., axis] for axis in range(depth)), indices.shape[:-1] + shape[depth:]


@KERNELS.on("GatherNd")
def gather_nd(node: Node, x: Array, indices: Array) -> Array:
    index, shape = _addressed(indices, x.shape)
    allowed_shape(shape, x)
    require(x.size > 0 or 0 in indices.shape[:-1])
    return x[index]


@KERNELS.on("ScatterNd", exact=False)
def scatter_nd(node: Node, indices: Array, updates: Array, sizes: Array) -> Array:
    shape = allowed_shape(vector(sizes))
    index, selected = _addressed(indices, shape)
    require(updates.shape == selected and indices.ndim >= 2 and updates.dtype != object)
    require_any_order(updates, math.prod(indices.shape[:-1]))
    result = np.zeros(shape, precise(updates).dtype)
    np.add.at(result, index, precise(updates))
    return rounded(result, updates)


@KERNELS.on("TensorScatterUpdate")
def scatter_update(node: Node, x: Array, indices: Array, updates: Array) -> Array:
    """Of several updates of one place any may win, so those do not fold."""
    index, selected = _addressed(indices, x.shape)
    places = indices.reshape(-1, len(index))
    require(updates.shape == selected and indices.ndim >= 2 and len(np.unique(places, axis=0)) == len(places))
    result = x.copy()
    result[index] = updates
    return result


@KERNELS.on("DynamicStitch")
def dynamic_stitch(node: Node, *operands: Array) -> Array:
    """A row that no index names is undefined, so that does not fold."""
    indices = operands[: node["N"]]
    data = operands[node["N"] :]
    row = data[0].shape[indices[0].ndim :]
    require(all(each.shape == where.shape + row for where, each in zip(indices, data, strict=True)))
    allowed_shape([sum(each.size for each in data)], data[0])
    rows = np.concatenate([each.reshape(where.size, *row) for where, each in zip(indices, data, strict=True)])
    places, latest = np.unique(np.concatenate([where.ravel() for where in indices])[::-1], return_index=True)
    require((places == np.arange(places.size)).all())
    return np.asarray(rows[::-1][latest])


@KERNELS.on("OneHot")
def one_hot(node: Node, indices: Array, depth: Array, on: Array, off: Array) -> Array:
    require(on.ndim == off.ndim == 0 and -1 <= node["axis"] <= indices.ndim)
    allowed_shape([max(indices.size, 1), scalar(depth)])
    return np.moveaxis(np.where(indices[..., None] == np.arange(scalar(depth)), on, off), -1, node["axis"])


@KERNELS.on("Where")
def where(node: Node, condition: Array) -> Array:
    require(condition.ndim and condition.dtype != np.float16)
    allowed_shape([int(np.count_nonzero(condition)), condition.ndim])
    return np.argwhere(widened(condition))


@KERNELS.on("ListDiff")
def list_difference(node: Node, x: Array, y: Array) -> list[Array]:
    require(x.ndim == y.ndim == 1)
    kept = np.flatnonzero(np.isin(widened(x), widened(y), invert=True))
    return [x[kept], kept]


@KERNELS.on("MatrixBandPart")
def band_part(node: Node, x: Array, lower: Array, upper: Array) -> Array:
    """A negative count keeps the whole triangle."""
    *_, rows, columns = x.shape
    below = scalar(lower)
    above = scalar(upper)
    require(below <= rows and above <= columns and x.dtype != object)
    allowed_shape([rows, columns])
    offsets = np.arange(columns) - np.arange(rows)[:, None]
    is_kept = ((below < 0) | (-offsets <= below)) & ((above < 0) | (offsets <= above))
    return np.where(is_kept, x, np.zeros((), x.dtype))
