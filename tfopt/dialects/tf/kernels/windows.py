"""Convolution and pooling, with the channels last: TensorFlow has no CPU kernel for the other layout."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.joining import padded
from tfopt.dialects.tf.kernels.node import Node, allow_steps, allowed_shape, require
from tfopt.dialects.tf.kernels.numbers import is_integer, precise, require_any_order, rounded
from tfopt.ir.arrays import Array

KERNELS = KernelTable()

_LARGEST_WINDOW = 1 << 16


class _Sliding:
    """How a window moves over the spatial axes of an image."""

    def __init__(self, node: Node, image: Array, window: Sequence[int]) -> None:
        rank = len(window)
        require(image.ndim == rank + 2 and image.size and node["data_format"].endswith("C"))
        require(min(window) >= 1 and math.prod(window) <= _LARGEST_WINDOW)
        self.window = window
        self.strides = _spatial(node["strides"], rank)
        self.dilations = _spatial(node.get("dilations", [1] * image.ndim), rank)
        spans = (np.array(window) - 1) * self.dilations + 1
        sizes = np.array(image.shape[1:-1])
        self.paddings = np.zeros((image.ndim, 2), int)
        if node["padding"] == "SAME":
            total = np.maximum((sizes - 1) // self.strides * self.strides + spans - sizes, 0)
            self.paddings[1:-1] = np.stack([total // 2, total - total // 2], 1)
        elif node["padding"] == "EXPLICIT":
            self.paddings[:] = np.reshape(node["explicit_paddings"], (image.ndim, 2))
            require(not self.paddings[[0, -1]].any())
        require(node["padding"] == "EXPLICIT" or not node.get("explicit_paddings", []))
        self.counts = ((sizes + self.paddings[1:-1].sum(1) - spans) // self.strides + 1).tolist()
        require(min(self.counts) >= 1)
        allowed_shape([len(image), *self.counts, image.shape[-1]])
        allow_steps(len(image), *self.counts, image.shape[-1], *window)

    def views(self, image: Array, outside: object = 0) -> Iterator[tuple[tuple[int, ...], Array]]:
        """Each place in the window, with the elements that it covers as the window moves."""
        image = padded(image, self.paddings, outside)
        for place in product(*map(range, self.window)):
            steps = zip(place, self.dilations, self.strides, self.counts, strict=True)
            index = [slice(at * gap, at * gap + stride * count, stride) for at, gap, stride, count in steps]
            yield place, image[(slice(None), *index)]


def _spatial(numbers: list[int], rank: int) -> list[int]:
    require(len(numbers) == rank + 2 and numbers[0] == numbers[-1] == 1 and min(numbers) >= 1)
    require(max(numbers) < 1 << 31)
    return numbers[1:-1]


@KERNELS.on("Conv2D Conv3D", exact=False)
def convolution(node: Node, image: Array, kernel: Array) -> Array:
    """An image deeper than the kernel is convolved in groups."""
    require(kernel.ndim == (4 if node.name == "Conv2D" else 5) and kernel.size)
    *window, depth, filters = kernel.shape
    sliding = _Sliding(node, image, window)
    groups, left = divmod(image.shape[-1], depth)
    require(not left and not filters % groups)
    require(node.name == "Conv2D" or (groups == 1 and max(sliding.dilations) == 1))
    shape = allowed_shape([len(image), *sliding.counts, filters])
    allow_steps(*shape, *window, depth)
    weights = precise(kernel).reshape(*window, depth, groups, -1)
    total = sum(
        view.reshape(-1, groups, depth).swapaxes(0, 1) @ weights[place].swapaxes(0, 1)
        for place, view in sliding.views(precise(image))
    )
    return rounded(np.swapaxes(total, 0, 1).reshape(shape), image)


@KERNELS.on("DepthwiseConv2dNative", exact=False)
def depthwise_convolution(node: Node, image: Array, kernel: Array) -> Array:
    """TensorFlow's CPU kernel ignores dilations, which is not what the op means, so those do not fold."""
    *window, depth, multiplier = kernel.shape
    require(len(window) == 2 and kernel.size and image.shape[-1:] == (depth,))
    sliding = _Sliding(node, image, window)
    require(max(sliding.dilations) == 1 and len(set(sliding.strides)) == 1)
    shape = allowed_shape([len(image), *sliding.counts, depth * multiplier])
    allow_steps(*shape, *window)
    weights = precise(kernel)
    total = sum(view[..., None] * weights[place] for place, view in sliding.views(precise(image)))
    return rounded(np.reshape(total, shape), image)


@KERNELS.on("MaxPool")
def max_pool(node: Node, image: Array) -> Array:
    """What a NaN does is not defined, nor a window of padding alone, so those do not fold."""
    sliding = _Sliding(node, image, _spatial(node["ksize"], 2))
    numbers = precise(image)
    require(np.isfinite(numbers).all() and (sliding.window > sliding.paddings[1:-1].T).all())
    lowest = np.iinfo(image.dtype).min if is_integer(image) else -math.inf
    return rounded(reduce(np.maximum, (view for _, view in sliding.views(numbers, lowest))), image)


@KERNELS.on("AvgPool", exact=False)
def average_pool(node: Node, image: Array) -> Array:
    """Padding does not count."""
    sliding = _Sliding(node, image, _spatial(node["ksize"], 2))
    require_any_order(image, math.prod(sliding.window))
    total = sum(view for _, view in sliding.views(precise(image)))
    count = sum(view for _, view in sliding.views(np.ones((1, *image.shape[1:-1], 1))))
    return rounded(total / count, image)
