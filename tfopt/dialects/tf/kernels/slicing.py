"""Ops that read or write a regular part of a tensor."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import read_vector, require_least_rank, require_shape
from tfopt.dialects.tf.strided_slices import MASKS, strided_index
from tfopt.interpreter.policy import MOST_AXES, allowed_shape, require_supported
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


def _part(op: OpView, x: Array, *bounds: Array) -> Array:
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
    return _part(op, x, *bounds)


@TF.kernel("StridedSliceGrad")
def strided_slice_gradient(op: OpView, shape: Array, begin: Array, end: Array, by: Array, dy: Array) -> Array:
    require_supported(dy.dtype != object, "strings")
    result = np.zeros(allowed_shape(read_vector(shape, "the shape"), dy), dy.dtype)
    part = _part(op, result, begin, end, by)
    require_shape(dy, "dy", part.shape)
    part[...] = dy
    return result
