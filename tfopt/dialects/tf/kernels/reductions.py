"""Ops that combine the elements along axes."""

import math
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import (
    bound_of,
    finite_bound_of,
    is_integer,
    precise,
    quotient,
    require_any_order,
    require_finite,
    rounded,
    widened,
)
from tfopt.dialects.tf.kernels.operands import distinct_axes, read_scalar, require_rank, require_shape
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView, require

_COMBINERS: dict[str, np.ufunc] = {
    "tf.Sum": np.add,
    "tf.Mean": np.add,
    "tf.Cumsum": np.add,
    "tf.CumulativeLogsumexp": np.logaddexp,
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
    """A NaN loses, as in the CPU kernel. Other devices rank it otherwise, so that does not fold."""
    numbers = widened(x)
    axis = axis_in(read_scalar(along, "the axis"), x.ndim)
    size = x.shape[axis]
    require(size, f"requires axis {axis} of shape {list(x.shape)} not to be empty")
    require_supported(x.dtype.kind != "c", "complex operands")
    require_certain(lambda: not np.isnan(numbers).any(), "NaN")
    require_certain(lambda: along.itemsize > 2, "an axis of 16 bits")
    most = np.iinfo(numpy_dtype(op.result.type.element)).max
    require_certain(lambda: size <= most, "an axis that is too long for the result's type")
    if numbers.dtype.kind == "f":
        numbers = np.where(np.isnan(numbers), -np.inf if op.name == "tf.ArgMax" else np.inf, numbers)
    return numbers.argmax(axis) if op.name == "tf.ArgMax" else numbers.argmin(axis)


@TF.kernel("Cumsum Cumprod CumulativeLogsumexp")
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


@TF.kernel("L2Loss")
@inexact
def l2_loss(x: Array) -> Array:
    squares = np.square(precise(x))
    require_any_order(rounded(squares, x), x.size)
    return rounded(squares.sum() / 2, x)


@TF.kernel("EuclideanNorm")
@inexact
def euclidean_norm(x: Array, along: Array, *, keep_dims: bool) -> Array:
    axes, count = _reduced_axes(x, along)
    require_certain(lambda: count > 1 and not is_integer(x), "integers, or a single term")
    squares = (precise(x) * precise(x).conj()).real
    require_any_order(rounded(squares, x), count)
    return rounded(np.sqrt(squares.sum(axes, keepdims=keep_dims), dtype=np.float64), x)


def reduce_segments(how: str, x: Array, segments: Array, count: int, is_empty_zero: bool = False) -> Array:
    """`how` is Sum, Prod, Max, Min, Mean or SqrtN. Rows with a negative segment are dropped."""
    require_shape(segments, "segment_ids", x.shape[: segments.ndim])
    require((segments < count).all(), f"requires segment_ids to be less than {count}")
    require_any_order(x, segments.size, multiplies=how == "Prod")
    numbers, is_kept = precise(x), segments >= 0
    combine = _COMBINERS.get(f"tf.{how}", np.add)
    start = combine.identity
    if how in ("Max", "Min"):
        require_finite(numbers)
        start = finite_bound_of(x, lowest=how == "Max")
    result = np.full(allowed_shape([count, *x.shape[segments.ndim :]]), start, numbers.dtype)
    combine.at(result, segments[is_kept], numbers[is_kept])
    sizes = np.bincount(segments[is_kept], minlength=count).reshape(count, *[1] * (result.ndim - 1))
    if how in ("Mean", "SqrtN"):
        result = quotient(result, (np.sqrt(sizes) if how == "SqrtN" else sizes).clip(1).astype(result.dtype))
    return rounded(np.where(sizes, result, 0) if is_empty_zero else result, x)


def count_sorted_segments(segments: Array) -> int:
    require_rank(segments, "segment_ids", 1)
    require(
        (np.diff(segments, prepend=0) >= 0).all(), "requires segment_ids that are sorted and not negative"
    )
    return int(segments.max(initial=-1)) + 1


@TF.kernel("UnsortedSegmentSum UnsortedSegmentProd UnsortedSegmentMax UnsortedSegmentMin")
@TF.kernel("SegmentSumV2 SegmentProdV2 SegmentMaxV2 SegmentMinV2")
@inexact
def counted_segments(op: OpView, x: Array, segments: Array, num_segments: Array) -> Array:
    how = op.name.partition("Segment")[2].removesuffix("V2")
    if op.name.endswith("V2"):  # only XLA runs these, and it drops what is out of range
        segments = np.where(segments < read_scalar(num_segments, "num_segments"), segments, -1)
    return reduce_segments(how, x, segments, read_scalar(num_segments, "num_segments"))


@TF.kernel("SegmentSum SegmentProd SegmentMax SegmentMin SegmentMean")
@inexact
def sorted_segments(op: OpView, x: Array, segments: Array) -> Array:
    how = op.name.removeprefix("tf.Segment")
    return reduce_segments(how, x, segments, count_sorted_segments(segments), is_empty_zero=how != "Prod")


@TF.kernel("Bincount DenseBincount")
@inexact
def bincount(op: OpView, x: Array, size: Array, weights: Array, *, binary_output: bool = False) -> Array:
    """Numbers past the size are dropped. The dense form counts each row of a matrix by itself."""
    count = read_scalar(size, "the size")
    require((x >= 0).all(), "requires numbers that are not negative")
    require(op.name == "tf.Bincount" or x.ndim <= 2, "requires an input of at most rank 2")
    if weights.size:
        require_shape(weights, "the weights", x.shape)
    batch = x.shape[:1] if op.name == "tf.DenseBincount" and x.ndim == 2 else ()
    shape = allowed_shape([*batch, count])
    bins = np.where(x < count, x + (np.arange(len(x))[:, None] * count if batch else 0), -1)
    terms = weights if weights.size and not binary_output else np.ones(x.shape, weights.dtype)
    totals = reduce_segments("Sum", terms, bins, math.prod(shape)).reshape(shape)
    return totals > 0 if binary_output else totals
