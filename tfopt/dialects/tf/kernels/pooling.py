"""Pooling."""

import math
from functools import reduce

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import per_axis
from tfopt.dialects.tf.kernels.numbers import bound_of, precise, require_any_order, rounded
from tfopt.dialects.tf.kernels.sliding import SlidingWindow, read_image, spatial_steps, write_image
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView


@TF.kernel("MaxPool")
def max_pool(op: OpView, x: Array) -> Array:
    """What a NaN does is not defined, nor a window of padding alone, so those do not fold."""
    image = read_image(op, x, 4)
    require_supported(per_axis(op, "ksize", 4)[-1] <= 1, "a window across channels")
    sliding = SlidingWindow(op, image, spatial_steps(op, "ksize", 4))
    numbers = precise(image)
    require_certain(lambda: np.isfinite(numbers).all(), "numbers that are not finite")
    axes = zip(sliding.window, sliding.paddings, strict=True)
    require_certain(lambda: all(size > max(pair) for size, pair in axes), "a window of padding alone")
    views = (view for _, view in sliding.views(numbers, bound_of(image, lowest=True)))
    return write_image(op, rounded(reduce(np.maximum, views), image))


@TF.kernel("AvgPool")
@inexact
def average_pool(op: OpView, x: Array) -> Array:
    """Padding does not count."""
    image = read_image(op, x, 4)
    sliding = SlidingWindow(op, image, spatial_steps(op, "ksize", 4))
    require_any_order(image, math.prod(sliding.window))
    total = sum(view for _, view in sliding.views(precise(image)))
    count = sum(view for _, view in sliding.views(np.ones((1, *image.shape[1:-1], 1))))
    return write_image(op, rounded(total / count, image))
