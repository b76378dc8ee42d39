"""Convolutions."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import precise, rounded
from tfopt.dialects.tf.kernels.operands import require_rank
from tfopt.dialects.tf.kernels.sliding import SlidingWindow, read_image, write_image
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allow_steps, allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _require_filter(filter: Array, rank: int) -> None:
    require_rank(filter, "the filter", rank)
    require_supported(filter.size, "an empty filter")


@TF.kernel("Conv2D Conv3D")
@inexact
def convolution(op: OpView, x: Array, filter: Array) -> Array:
    """An image deeper than the filter is convolved in groups."""
    image = read_image(op, x, 4 if op.name == "tf.Conv2D" else 5)
    _require_filter(filter, image.ndim)
    *window, depth, features = filter.shape
    sliding = SlidingWindow(op, image, window, is_dilated=True)
    groups, left = divmod(image.shape[-1], depth)
    require(groups and not left, f"requires a multiple of {depth} channels, but got {image.shape[-1]}")
    require(not features % groups, f"cannot divide {features} filters among {groups} groups")
    if op.name == "tf.Conv3D":
        require_certain(lambda: groups == max(sliding.dilations) == 1, "groups or dilations")
    shape = allowed_shape([len(image), *sliding.counts, features])
    allow_steps(*shape, *window, depth)
    weights = precise(filter).reshape(*window, depth, groups, -1)
    total = sum(
        view.reshape(-1, groups, depth).swapaxes(0, 1) @ weights[place].swapaxes(0, 1)
        for place, view in sliding.views(precise(image))
    )
    return write_image(op, rounded(np.swapaxes(total, 0, 1).reshape(shape), image))


@TF.kernel("DepthwiseConv2dNative")
@inexact
def depthwise_convolution(op: OpView, x: Array, filter: Array) -> Array:
    """TensorFlow's CPU kernel ignores dilations, which is not what the op means, so those do not fold."""
    image = read_image(op, x, 4)
    _require_filter(filter, 4)
    *window, depth, multiplier = filter.shape
    require(image.shape[-1] == depth, f"requires {depth} channels, but got {image.shape[-1]}")
    sliding = SlidingWindow(op, image, window, is_dilated=True)
    require(len(set(sliding.strides)) == 1, f"requires equal strides, but got {sliding.strides}")
    require_certain(lambda: max(sliding.dilations) == 1, "dilations")
    shape = allowed_shape([len(image), *sliding.counts, depth * multiplier])
    allow_steps(*shape, *window)
    weights = precise(filter)
    total = sum(view[..., None] * weights[place] for place, view in sliding.views(precise(image)))
    return write_image(op, rounded(np.reshape(total, shape), image))
