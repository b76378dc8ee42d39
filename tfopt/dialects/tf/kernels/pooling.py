"""Pooling, and grayscale dilation, which is max pooling with offsets. Of equal elements the first wins."""

import math
from functools import reduce
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import per_axis
from tfopt.dialects.tf.kernels.numbers import (
    bound_of,
    precise,
    require_any_order,
    require_finite,
    rounded,
    widened,
    working,
)
from tfopt.dialects.tf.kernels.operands import require_indices, require_rank, require_shape
from tfopt.dialects.tf.kernels.sliding import (
    SlidingWindow,
    blank_image,
    read_image,
    spatial_steps,
    write_image,
)
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _pooled(
    op: OpView, x: Array, ksize: Array | None = None, strides: Array | None = None
) -> tuple[Array, SlidingWindow]:
    """The image with its channels last, and the window."""
    image = read_image(op, x, 5 if "3D" in op.name else 4)
    return image, SlidingWindow(op, image, spatial_steps(op, "ksize", image.ndim, ksize), strides=strides)


def _require_clear_maxima(image: Array, sliding: SlidingWindow) -> None:
    """What a NaN does is not defined, nor a window of padding alone, so those do not fold."""
    require_finite(image)
    axes = zip(sliding.window, sliding.paddings, strict=True)
    require_certain(lambda: all(size > max(pair) for size, pair in axes), "a window of padding alone")


@TF.kernel("MaxPool MaxPoolV2 MaxPool3D")
def max_pool(op: OpView, x: Array, *steps: Array) -> Array:
    if op.name == "tf.MaxPool" and (depth := per_axis(op, "ksize", 4)[-1]) > 1:
        return _across_channels(op, read_image(op, x, 4), depth)
    image, sliding = _pooled(op, x, *steps)
    _require_clear_maxima(image, sliding)
    views = (view for _, view in sliding.views(widened(image), bound_of(image, lowest=True)))
    return write_image(op, rounded(reduce(np.maximum, views), image))


def _across_channels(op: OpView, image: Array, depth: int) -> Array:
    require_certain(lambda: False, "a window across channels")
    for name in "ksize", "strides":
        require(list(per_axis(op, name, 4)) == [1, 1, 1, depth], f"requires {name} to be [1, 1, 1, {depth}]")
    count, left = divmod(image.shape[-1], depth)
    require(not left, f"requires a multiple of {depth} channels, but got {image.shape[-1]}")
    return write_image(op, rounded(widened(image).reshape(*image.shape[:-1], count, depth).max(-1), image))


def _winners(
    image: Array, sliding: SlidingWindow, offsets: Array | None = None
) -> tuple[Array, Array, Array]:
    """Each window's maximum, its position in the flattened image, and its place in the flattened window."""
    shape = (len(image), *sliding.counts, image.shape[-1])
    numbers = widened(image)
    best = np.full(shape, bound_of(image, lowest=True), numbers.dtype)
    positions, places = np.full(shape, -1), np.zeros(shape, np.int64)
    numbering = sliding.views(np.arange(image.size).reshape(image.shape), -1)
    for count, ((place, view), (_, at)) in enumerate(zip(sliding.views(numbers), numbering, strict=True)):
        candidate = view if offsets is None else widened(rounded(view + offsets[place], image))
        wins = (at >= 0) & ((candidate > best) | (positions < 0))
        for kept, new in (best, candidate), (positions, at), (places, count):
            np.copyto(kept, new, where=wins)
    return best, positions, places


def _routed(gradient: Array, positions: Array, like: Array) -> Array:
    """Each element of the gradient added at its position, if it has one."""
    totals = np.zeros(like.size + 1, gradient.dtype)
    np.add.at(totals, positions.ravel() + 1, gradient.ravel())
    return rounded(totals[1:].reshape(like.shape), like)


@TF.kernel("MaxPoolGrad MaxPoolGradV2 MaxPool3DGrad")
@inexact
def max_pool_gradient(op: OpView, x: Array, y: Array, gradient: Array, *steps: Array) -> Array:
    image, sliding = _pooled(op, x, *steps)
    _require_clear_maxima(image, sliding)
    require_certain(lambda: image.ndim == 4, "ties in three dimensions")
    require_shape(y, "the pooled input", gradient.shape)
    gradient = sliding.read_gradient(op, gradient, len(image), image.shape[-1])
    return write_image(op, _routed(gradient, _winners(image, sliding)[1], image))


@TF.kernel("MaxPoolGradGrad MaxPoolGradGradV2 MaxPool3DGradGrad")
def max_pool_second_gradient(op: OpView, x: Array, y: Array, gradient: Array, *steps: Array) -> Array:
    image, sliding = _pooled(op, x, *steps)
    require_certain(lambda: False, "a pooled input that may not be the maxima")
    require(x.size or x.ndim == 4, "requires an input that is not empty")
    require_shape(gradient, "the gradient", x.shape)
    sliding.read_gradient(op, y, len(image), image.shape[-1])
    return write_image(op, read_image(op, gradient, x.ndim).ravel()[_winners(image, sliding)[1]])


@TF.kernel("MaxPoolWithArgmax")
def max_pool_with_positions(op: OpView, x: Array, *, include_batch_in_index: bool) -> list[Array]:
    image, sliding = _pooled(op, x)
    _require_clear_maxima(image, sliding)
    best, positions, _ = _winners(image, sliding)
    return [best, positions if include_batch_in_index else positions % math.prod(x.shape[1:])]


@TF.kernel("MaxPoolGradWithArgmax")
@inexact
def gradient_by_positions(
    op: OpView, x: Array, gradient: Array, positions: Array, *, include_batch_in_index: bool
) -> Array:
    _, sliding = _pooled(op, x)
    gradient = sliding.read_gradient(op, gradient, len(x), x.shape[-1])
    require_shape(positions, "argmax", gradient.shape)
    if not include_batch_in_index:
        positions = positions + np.arange(len(x)).reshape(-1, 1, 1, 1) * math.prod(x.shape[1:])
    require_indices(positions, x.size)
    return _routed(gradient, positions, x)


def _covered(sliding: SlidingWindow, like: Array) -> Any:
    """How many elements each window averages. Padding does not count."""
    return sum(view for _, view in sliding.views(np.ones((1, *sliding.sizes, 1), like.dtype)))


@TF.kernel("AvgPool AvgPool3D")
@inexact
def average_pool(op: OpView, x: Array) -> Array:
    image, sliding = _pooled(op, x)
    require_any_order(image, math.prod(sliding.window))
    require_certain(lambda: image.ndim == 4 or np.isfinite(precise(image)).all(), "infinities in 3D")
    numbers = working(image)
    total = sum(view for _, view in sliding.views(numbers))
    return write_image(op, rounded(total / _covered(sliding, numbers), image))


@TF.kernel("AvgPoolGrad AvgPool3DGrad")
@inexact
def average_pool_gradient(op: OpView, sizes: Array, gradient: Array) -> Array:
    image, sliding = _pooled(
        op, write_image(op, blank_image(op, sizes, read_image(op, gradient, 5 if "3D" in op.name else 4)))
    )
    require_any_order(gradient, math.prod(sliding.window))
    gradient = sliding.read_gradient(op, gradient, len(image), image.shape[-1])
    share = gradient / _covered(sliding, gradient)
    return write_image(op, sliding.spread(image, lambda place: share))


def _dilated(op: OpView, x: Array, filter: Array) -> tuple[SlidingWindow, tuple[Array, Array, Array]]:
    require_rank(x, "the input", 4)
    require_shape(filter, "the filter", (*filter.shape[:2], x.shape[-1]))
    require_rank(filter, "the filter", 3)
    require_supported(filter.size, "an empty filter")
    sliding = SlidingWindow(op, x, filter.shape[:2], "rates")
    _require_clear_maxima(x, sliding)
    require_certain(lambda: max(sliding.dilations) == 1 and np.isfinite(precise(filter)).all(), "rates")
    return sliding, _winners(x, sliding, widened(filter))


@TF.kernel("Dilation2D")
def dilation(op: OpView, x: Array, filter: Array) -> Array:
    _, (best, _, _) = _dilated(op, x, filter)
    return best


@TF.kernel("Dilation2DBackpropInput Dilation2DBackpropFilter")
@inexact
def dilation_gradient(op: OpView, x: Array, filter: Array, gradient: Array) -> Array:
    sliding, (_, positions, places) = _dilated(op, x, filter)
    channels = x.shape[-1]
    gradient = sliding.read_gradient(op, gradient, len(x), channels)
    if op.name == "tf.Dilation2DBackpropInput":
        return _routed(gradient, positions, x)
    return _routed(gradient, places * channels + np.arange(channels), filter)
