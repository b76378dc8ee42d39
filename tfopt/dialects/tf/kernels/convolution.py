"""Convolutions and their gradients. A depthwise convolution is one with a group for each channel."""

import math
import operator
from collections.abc import Sequence
from functools import reduce

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import pack_image
from tfopt.dialects.tf.kernels.fusion import apply_fused_ops
from tfopt.dialects.tf.kernels.numbers import (
    is_folding,
    is_integer,
    is_narrow_float,
    require_finite,
    rounded,
    working,
)
from tfopt.dialects.tf.kernels.operands import as_rows, read_vector, require_rank
from tfopt.dialects.tf.kernels.sliding import (
    SlidingWindow,
    blank_image,
    read_image,
    spatial_steps,
    write_image,
)
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allow_steps, allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require

_REMOVED = ("tf.Conv3DBackpropFilter", "tf.Conv3DBackpropInput")
_SHALLOW = 16
"""Below this depth, a product for each place in the window is slower than copying the patches out."""


class _Convolution:
    """The checked sizes of a convolution, for an image whose channels are last."""

    def __init__(self, op: OpView, image: Array, filter_shape: Sequence[int]) -> None:
        require(
            len(filter_shape) == image.ndim,
            f"requires a filter of rank {image.ndim}, but got shape {list(filter_shape)}",
        )
        require_supported(all(filter_shape), "an empty filter")
        *window, self.depth, self.features = filter_shape
        channels = image.shape[-1]
        self.sliding = sliding = SlidingWindow(op, image, window, "dilations")
        if "Depthwise" in op.name:
            require(channels == self.depth, f"requires {self.depth} channels, but got {channels}")
            require(len(set(sliding.strides)) == 1, f"requires equal strides, but got {sliding.strides}")
            self.depth, self.features = 1, channels * self.features
        self.groups, left = divmod(channels, self.depth)
        require(self.groups and not left, f"requires a multiple of {self.depth} channels, but got {channels}")
        require(
            not self.features % self.groups,
            f"cannot divide {self.features} filters among {self.groups} groups",
        )
        if op.name != "tf.Conv2D":  # TensorFlow's other CPU kernels refuse these, or ignore them
            require_certain(lambda: max(sliding.dilations) == 1, "dilations")
            require_certain(lambda: self.groups == 1 or "Depthwise" in op.name, "groups")
        self.shape = allowed_shape([len(image), *sliding.counts, self.features])
        allow_steps(*self.shape, *window, self.depth)

    def _weights(self, filter: Array) -> Array:
        """[window..., groups, depth, features of a group]"""
        return working(filter).reshape(*self.sliding.window, self.depth, self.groups, -1).swapaxes(-3, -2)

    def _grouped(self, image: Array) -> Array:
        """[groups, pixels, channels of a group]"""
        return image.reshape(-1, self.groups, image.shape[-1] // self.groups).swapaxes(0, 1)

    def forward(self, image: Array, filter: Array) -> Array:
        image, weights = working(image), self._weights(filter)
        if not math.prod(self.shape):
            return np.zeros(self.shape, image.dtype)
        if not is_folding() and self.groups == self.features and self.depth == 1:
            return self._channel_by_channel(image, weights.reshape(-1, self.features))
        if not is_folding() and self.groups == 1 and self.depth < _SHALLOW:
            patches = self.sliding.patches(image)
            allowed_shape(patches.shape, patches)
            return np.reshape(as_rows(patches, image.ndim - 1) @ as_rows(weights), self.shape)
        products = (self._grouped(view) @ weights[place] for place, view in self.sliding.views(image))
        return np.reshape(reduce(operator.iadd, products).swapaxes(0, 1), self.shape)

    def _channel_by_channel(self, image: Array, weights: Array) -> Array:
        """numpy's inner loop gets a whole row of pixels, if the weights are repeated along it as well."""
        patches = self.sliding.patches(image)
        rank = len(self.sliding.window)
        rows = np.moveaxis(patches, rank, -2)
        repeated = np.repeat(weights.reshape(*self.sliding.window, 1, -1), rows.shape[-2], -2)
        window = "ijk"[:rank]
        return np.asarray(np.einsum(f"...{window}wc,{window}wc->...wc", rows, repeated))

    def input_gradient(self, image: Array, filter: Array, gradient: Array) -> Array:
        weights, grouped = self._weights(filter).swapaxes(-1, -2), self._grouped(gradient)
        shape = (*self.shape[:-1], image.shape[-1])
        if self.features == self.groups and self.depth == 1:
            return self.sliding.spread(image, lambda place: gradient * weights[place].ravel())
        return self.sliding.spread(
            image, lambda place: (grouped @ weights[place]).swapaxes(0, 1).reshape(shape)
        )

    def filter_gradient(self, image: Array, gradient: Array) -> Array:
        grouped, views = self._grouped(gradient), self.sliding.views(working(image))
        if self.depth == 1:
            return np.stack([np.einsum("gpd,gpf->dgf", self._grouped(view), grouped) for _, view in views])
        return np.stack([(self._grouped(view).mT @ grouped).swapaxes(0, 1) for _, view in views])


def _rank(op: OpView) -> int:
    return 5 if "3D" in op.name else 4


@TF.kernel("Conv2D Conv3D DepthwiseConv2dNative")
@inexact
def convolution(op: OpView, x: Array, filter: Array) -> Array:
    """An image deeper than the filter is convolved in groups."""
    image = read_image(op, x, _rank(op))
    return write_image(op, rounded(_Convolution(op, image, filter.shape).forward(image, filter), x))


@TF.kernel("_FusedConv2D")
@inexact
def fused_convolution(op: OpView, x: Array, filter: Array, *arguments: Array) -> Array:
    require_supported(
        not is_integer(x) and op.string("filter_format", "HWIO") == "HWIO", "quantized operands"
    )
    image = read_image(op, x, 4)
    result = _Convolution(op, image, filter.shape).forward(image, filter)
    others = [read_image(op, each, 4) if each.ndim == 4 else each for each in arguments]
    return write_image(op, rounded(apply_fused_ops(op, result, others), x))


def _require_certain_gradient(op: OpView, *operands: Array) -> None:
    """TensorFlow spreads a NaN further than the window reaches, and sums in the operands' own width."""
    require_certain(lambda: op.name not in _REMOVED, "an op that TensorFlow has removed")
    require_certain(lambda: not is_narrow_float(operands[0]), "16 bits")
    require_finite(*operands)


def _input_gradient(op: OpView, image: Array, filter: Array, gradient: Array) -> Array:
    _require_certain_gradient(op, filter, gradient)
    sizes = _Convolution(op, image, filter.shape)
    gradient = sizes.sliding.read_gradient(op, gradient, len(image), sizes.features)
    return write_image(op, sizes.input_gradient(image, filter, gradient))


@TF.kernel("Conv2DBackpropInput Conv3DBackpropInputV2 DepthwiseConv2dNativeBackpropInput")
@inexact
def input_gradient(op: OpView, sizes: Array, filter: Array, gradient: Array) -> Array:
    """It is also the transposed convolution, which may be told just a height and a width."""
    require_rank(filter, "the filter", _rank(op))
    batch = len(read_image(op, gradient, _rank(op)))
    if op.name == "tf.Conv2DBackpropInput" and sizes.shape == (2,):
        sizes = np.array(pack_image(op, batch, *sizes.tolist(), filter.shape[2]))
    return _input_gradient(op, blank_image(op, sizes, gradient), filter, gradient)


@TF.kernel("Conv2DBackpropInputV2 Conv3DBackpropInput")
@inexact
def input_gradient_like(op: OpView, x: Array, filter: Array, gradient: Array) -> Array:
    return _input_gradient(op, read_image(op, x, _rank(op)), filter, gradient)


@TF.kernel("Conv2DBackpropFilter Conv3DBackpropFilterV2 DepthwiseConv2dNativeBackpropFilter")
@inexact
def filter_gradient(op: OpView, x: Array, filter_sizes: Array, gradient: Array) -> Array:
    image = read_image(op, x, _rank(op))
    _require_certain_gradient(op, x, gradient)
    shape = allowed_shape(read_vector(filter_sizes, "filter_sizes"), x)
    sizes = _Convolution(op, image, shape)
    gradient = sizes.sliding.read_gradient(op, gradient, len(image), sizes.features)
    return rounded(sizes.filter_gradient(image, gradient).reshape(shape), x)


@TF.kernel("Conv2DBackpropFilterV2 Conv3DBackpropFilter")
@inexact
def filter_gradient_like(op: OpView, x: Array, filter: Array, gradient: Array) -> Array:
    return filter_gradient(op, x, np.array(filter.shape), gradient)


@TF.kernel("ExtractImagePatches ExtractVolumePatches")
def extract_patches(op: OpView, x: Array) -> Array:
    rank = 4 if op.name == "tf.ExtractImagePatches" else 5
    require_rank(x, "the input", rank)
    sliding = SlidingWindow(op, x, spatial_steps(op, "ksizes", rank), "rates")
    shape = allowed_shape([len(x), *sliding.counts, math.prod(sliding.window) * x.shape[-1]], x)
    return sliding.patches(x).reshape(shape)
