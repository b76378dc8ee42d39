"""Ops that combine the elements along axes."""

import math
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import (
    bound_of,
    is_integer,
    precise,
    quotient,
    require_any_order,
    rounded,
    widened,
)
from tfopt.dialects.tf.kernels.operands import distinct_axes, read_scalar, require_shape
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView, require

_COMBINERS: dict[str, np.ufunc] = {
    "tf.Sum": np.add,
    "tf.Mean": np.add,
    "tf.Cumsum": np.add,
    "tf.Prod": np.multiply,
    "tf.Cumprod": np.multiply,
    "tf.Max": np.maximum,
    "tf.Min": np.minimum,
    "tf.All": np.logical_and,
    "tf.Any": np.logical_or,
}


def _reduced_axes(x: Array, along: Array) -> tuple[tuple[int, ...], int]:
    """The axes, and how many elements each result combines."""
    axes = distinct_axes(along.ravel().tolist(), x.ndim)
    allowed_shape((size for axis, size in enumerate(x.shape) if axis not in axes), x)
    return axes, math.prod(x.shape[axis] for axis in axes)


@TF.kernel("Sum Mean Prod")
@inexact
def total(op: OpView, x: Array, along: Array, *, keep_dims: bool) -> Array:
    axes, count = _reduced_axes(x, along)
    if count == 1:
        return x if keep_dims else x.squeeze(axes)
    require_any_order(x, count, multiplies=op.name == "tf.Prod")
    result = np.asarray(_COMBINERS[op.name].reduce(precise(x), axes, keepdims=keep_dims))
    if op.name == "tf.Mean" and (count or not is_integer(x)):
        result = quotient(result, np.array(count, result.dtype))
    return rounded(result, x)


@TF.kernel("Max Min All Any")
def extreme(op: OpView, x: Array, along: Array, *, keep_dims: bool) -> Array:
    axes, count = _reduced_axes(x, along)
    if count == 1:
        return x if keep_dims else x.squeeze(axes)
    start = bound_of(x, lowest=op.name in ("tf.Max", "tf.Any"))
    return rounded(_COMBINERS[op.name].reduce(precise(x), axes, keepdims=keep_dims, initial=start), x)


@TF.kernel("ArgMax ArgMin")
def position_of_extreme(op: OpView, x: Array, along: Array) -> Any:
    """Where a NaN ranks is not defined, so that does not fold."""
    numbers = widened(x)
    axis = axis_in(read_scalar(along, "the axis"), x.ndim)
    size = x.shape[axis]
    require(size, f"requires axis {axis} of shape {list(x.shape)} not to be empty")
    require_supported(x.dtype.kind != "c", "complex operands")
    require_certain(lambda: not np.isnan(numbers).any(), "NaN")
    require_certain(lambda: along.itemsize > 2, "an axis of 16 bits")
    most = np.iinfo(numpy_dtype(op.result.type.element)).max
    require_certain(lambda: size <= most, "an axis that is too long for the result's type")
    return numbers.argmax(axis) if op.name == "tf.ArgMax" else numbers.argmin(axis)


@TF.kernel("Cumsum Cumprod")
@inexact
def scan(op: OpView, x: Array, along: Array, *, exclusive: bool, reverse: bool) -> Array:
    axis = axis_in(read_scalar(along, "the axis"), x.ndim)
    step = -1 if reverse else 1
    combine = _COMBINERS[op.name]
    require_any_order(x, x.shape[axis], multiplies=op.name == "tf.Cumprod")
    totals = combine.accumulate(np.moveaxis(precise(x), axis, 0)[::step])
    if exclusive:
        totals = np.roll(totals, 1, 0)
        totals[:1] = combine.identity
    return rounded(np.moveaxis(totals[::step], 0, axis), x)


@TF.kernel("UnsortedSegmentSum")
@inexact
def segment_sum(x: Array, segments: Array, num_segments: Array) -> Array:
    """Rows with a negative segment are dropped."""
    count = read_scalar(num_segments, "num_segments")
    require_shape(segments, "segment_ids", x.shape[: segments.ndim])
    require((segments < count).all(), f"requires segment_ids to be less than {count}")
    require_any_order(x, segments.size)
    numbers = precise(x)
    result = np.zeros(allowed_shape([count, *x.shape[segments.ndim :]]), numbers.dtype)
    np.add.at(result, segments[segments >= 0], numbers[segments >= 0])
    return rounded(result, x)
