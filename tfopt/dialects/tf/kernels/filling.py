"""Ops that make a tensor from a few numbers."""

import math

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import is_integer, rounded, widened
from tfopt.dialects.tf.kernels.operands import blank, read_scalar, read_vector, require_rank, require_shape
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView, require


@TF.kernel("Fill")
def fill(sizes: Array, value: Array) -> Array:
    require_shape(value, "the value", (), (1,))
    shape = allowed_shape(read_vector(np.atleast_1d(sizes), "the shape"), value)
    return np.broadcast_to(value.reshape(()), shape)


@TF.kernel("ZerosLike")
def zeros_like(x: Array) -> Array:
    if x.dtype.hasobject:
        from tfopt.dialects.tf.kernels.variants import variant_zeros

        return variant_zeros(x)
    return np.broadcast_to(blank(x), x.shape)


@TF.kernel("OnesLike")
def ones_like(x: Array) -> Array:
    require_supported(x.dtype != object, "strings")
    return np.broadcast_to(np.array(1, x.dtype), x.shape)


@TF.kernel("Range")
def range_(*bounds: Array) -> Array:
    start, limit, delta = map(read_scalar, bounds, ("start", "limit", "delta"))
    never_ends = f"cannot go from {start} to {limit} in steps of {delta}"
    require(delta != 0 and (start <= limit if delta > 0 else start >= limit), never_ends)
    if is_integer(bounds[0]):
        is_signed = max(start, limit, delta) < 1 << 8 * bounds[0].itemsize - 1
        require_supported(is_signed, "bounds that TensorFlow would read as negative")
        [count] = allowed_shape([-((start - limit) // delta)])
        return np.asarray(start + np.arange(count, dtype=np.int64) * delta)
    first, last, step = map(widened, bounds)

    def in_own_type(numbers: Array) -> Array:
        return widened(rounded(numbers, bounds[0]))

    length = abs(in_own_type(in_own_type(last - first) / step))
    require(np.isfinite(length), never_ends)
    [count] = allowed_shape([math.ceil(length)])
    return np.asarray(first + in_own_type(in_own_type(np.arange(count)) * step))


@TF.kernel("OneHot")
def one_hot(indices: Array, depth: Array, on: Array, off: Array, *, axis: int) -> Array:
    require_rank(on, "on_value", 0)
    require_rank(off, "off_value", 0)
    require(-1 <= axis <= indices.ndim, f"requires an axis from -1 to {indices.ndim}, but got {axis}")
    _, count = allowed_shape([max(indices.size, 1), read_scalar(depth, "the depth")])
    allowed_shape([*indices.shape, count])
    return np.moveaxis(np.where(indices[..., None] == np.arange(count), on, off), -1, axis)


@TF.kernel("Empty")
def empty(op: OpView, sizes: Array) -> Array:
    """Elements that need not be initialized are all the same."""
    return fill(sizes, blank(np.empty(0, numpy_dtype(op.result.type.element))))


@TF.kernel("LinSpace")
@inexact
def evenly_spaced(start: Array, stop: Array, num: Array) -> Array:
    [count] = allowed_shape([read_scalar(num, "num")])
    require(count, "requires num to be positive")
    first, last = read_scalar(widened(start), "start"), read_scalar(widened(stop), "stop")
    require_certain(lambda: math.isfinite(last - first), "an endless range")
    return np.linspace(first, last, count) if count > 1 else start.reshape(1)
