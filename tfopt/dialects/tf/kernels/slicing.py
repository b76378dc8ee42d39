"""Ops that read or write a regular part of a tensor."""

from collections.abc import Sequence

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import common_shape, read_vector, require_least_rank, require_shape
from tfopt.dialects.tf.strided_slices import MASKS, strided_index
from tfopt.interpreter.policy import MOST_AXES, allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, Refusal, require


@TF.kernel("Slice")
def slice_(x: Array, begin: Array, sizes: Array) -> Array:
    index = []
    starts = read_vector(begin, "begin", x.ndim)
    for limit, start, size in zip(x.shape, starts, read_vector(sizes, "size", x.ndim), strict=True):
        stop = limit if size == -1 else start + size
        require(0 <= start <= stop <= limit, f"cannot take [{start}, {stop}) of an axis of size {limit}")
        index.append(slice(start, stop))
    return x[tuple(index)]


def strided_part(op: OpView, x: Array, *bounds: Array) -> Array:
    """A view of `x`. The index always has an ellipsis, so that it gives an array and not an element."""
    begin, end, strides = map(read_vector, bounds, ("begin", "end", "strides"))
    require_supported(len(begin) <= MOST_AXES, f"over {MOST_AXES} axes")
    index = strided_index(begin, end, strides, [op.integer(mask) for mask in MASKS])
    if index is None:
        raise Refusal(f"cannot slice from {begin} to {end} with the strides {strides}")
    require(index.count(...) <= 1, "requires at most one ellipsis")
    index = index if ... in index else (*index, ...)
    taken = [each for each in index if each is not None]
    require_least_rank(x, "the input", len(taken) - 1)
    ellipsis = taken.index(...)
    for position, each in enumerate(taken):
        if isinstance(each, int):
            size = x.shape[position if position < ellipsis else position - len(taken)]
            require(-size <= each < size, f"has the index {each}, which is not in [{-size}, {size})")
    return x[index]


@TF.kernel("StridedSlice")
def strided_slice(op: OpView, x: Array, *bounds: Array) -> Array:
    return strided_part(op, x, *bounds)


@TF.kernel("StridedSliceGrad")
def strided_slice_gradient(op: OpView, shape: Array, begin: Array, end: Array, by: Array, dy: Array) -> Array:
    require_supported(dy.dtype != object, "strings")
    result = np.zeros(allowed_shape(read_vector(shape, "the shape"), dy), dy.dtype)
    part = strided_part(op, result, begin, end, by)
    require_shape(dy, "dy", part.shape)
    part[...] = dy
    return result


@TF.kernel("TensorStridedSliceUpdate")
def strided_update(op: OpView, x: Array, begin: Array, end: Array, by: Array, value: Array) -> Array:
    result = x.copy()
    part = strided_part(op, result, begin, end, by)
    fits = common_shape(value.shape, part.shape)[-part.ndim or value.ndim :] == part.shape
    require(
        (fits and value.size <= max(part.size, 1)) or not part.size,
        f"cannot broadcast {list(value.shape)} to {list(part.shape)}",
    )
    if part.size:
        part[...] = value
    return result


@TF.kernel("InplaceAdd InplaceSub InplaceUpdate")
def update_rows(op: OpView, x: Array, rows: Array, values: Array) -> Array:
    """Rows count around the end."""
    require_least_rank(x, "x", 1)
    require_certain(lambda: len(np.unique(rows % max(len(x), 1))) == rows.size, "a row that comes up again")
    require_shape(values, "v", (len(read_vector(rows, "i")), *x.shape[1:]))
    result = x.copy()
    if x.size and op.name == "tf.InplaceUpdate":
        result[rows % len(x)] = values
    elif x.size:
        require(x.dtype.kind not in "bO", "requires numbers")
        (np.add if op.name == "tf.InplaceAdd" else np.subtract).at(result, rows % len(x), values)
    return result


def _block(x: Array, starts: Array, sizes: Sequence[int]) -> tuple[slice, ...]:
    """XLA moves a block back inside the tensor."""
    require(len(sizes) == x.ndim, f"requires a block of rank {x.ndim}, but got {list(sizes)}")
    room = np.subtract(x.shape, sizes)
    require((room >= 0).all() and min(sizes, default=0) >= 0, f"cannot fit {list(sizes)} in {list(x.shape)}")
    corner = np.clip(read_vector(starts, "the indices", x.ndim), 0, room).tolist()
    return tuple(slice(start, start + size) for start, size in zip(corner, sizes, strict=True))


@TF.kernel("XlaDynamicSlice")
def dynamic_slice(x: Array, starts: Array, sizes: Array) -> Array:
    return x[_block(x, starts, read_vector(sizes, "the sizes"))]


@TF.kernel("XlaDynamicUpdateSlice")
def dynamic_update(x: Array, update: Array, starts: Array) -> Array:
    result = x.copy()
    result[_block(x, starts, update.shape)] = update
    return result
