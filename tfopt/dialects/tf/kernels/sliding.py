"""Images in either layout, and the windows that convolutions and poolings slide over them."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from tfopt.dialects.tf.image_layout import channels_last, has_channels_first, per_axis, spatial_margins
from tfopt.dialects.tf.kernels.joining import padded
from tfopt.dialects.tf.kernels.numbers import rounded, working
from tfopt.dialects.tf.kernels.operands import blank, read_vector, require_rank, require_shape
from tfopt.inference.windows import same_padding, window_count
from tfopt.interpreter.policy import allow_steps, allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require

_STEPS_FOR_A_PLACE = 1 << 16
"""What each place in a window costs, however small the image, since Python loops over them."""


def read_image(op: OpView, x: Array, rank: int) -> Array:
    """With the channels last. TensorFlow has no CPU kernels for the other layout, so that does not fold."""
    require_supported(op.string("data_format", "NHWC") != "NCHW_VECT_C", "the format NCHW_VECT_C")
    require_rank(x, "the input", rank)
    require_certain(lambda: not has_channels_first(op), "channels that come first")
    return np.moveaxis(x, 1, -1) if has_channels_first(op) else x


def write_image(op: OpView, image: Array) -> Array:
    """The reverse of `read_image`."""
    return np.moveaxis(image, -1, 1) if has_channels_first(op) else image


def spatial_steps(op: OpView, name: str, rank: int, given: Array | None = None) -> list[int]:
    """An attribute with a number for each axis of an image, without those of the batch and the channels.

    Some ops are `given` these numbers as an operand.
    """
    steps = per_axis(op, name, rank) if given is None else channels_last(op, read_vector(given, name, rank))
    batch, *numbers, channels = steps
    require(batch == channels == 1, f"requires {name} of 1 for the batch and the channels")
    require(0 < min(numbers) <= max(numbers) < 1 << 31, f"requires {name} in [1, 2^31), but got {numbers}")
    return numbers


def blank_image(op: OpView, sizes: Array, like: Array) -> Array:
    """One that takes no memory, for a gradient that is told only the shape of the input."""
    shape = allowed_shape(read_vector(sizes, "the input's shape"), like)
    return read_image(op, np.broadcast_to(blank(like), shape), like.ndim)


class SlidingWindow:
    """How a window moves over the spatial axes of an image whose channels are last.

    `dilations` names the attribute that has those, if the op has one.
    """

    def __init__(
        self,
        op: OpView,
        image: Array,
        window: Sequence[int],
        dilations: str = "",
        strides: Array | None = None,
    ) -> None:
        require_certain(lambda: image.size, "an empty image")
        allow_steps(*window, _STEPS_FOR_A_PLACE)
        self.window = window
        self.strides = spatial_steps(op, "strides", image.ndim, strides)
        is_dilated = dilations and op.has(dilations) and op.integers(dilations)
        self.dilations = spatial_steps(op, dilations, image.ndim) if is_dilated else [1] * len(window)
        self.sizes = image.shape[1:-1]
        self.paddings = self._paddings(op, self.sizes)
        margins = map(sum, self.paddings)
        counts = map(window_count, self.sizes, window, self.strides, margins, self.dilations)
        self.counts = [count or 0 for count in counts]
        require_certain(lambda: all(self.counts), "a window that is larger than the image")
        require_certain(lambda: not self._is_centered_by_eigen(op), "strides that skip the last elements")
        allowed_shape([len(image), *self.counts, image.shape[-1]])
        allow_steps(len(image), *self.counts, image.shape[-1], *window)

    def _is_centered_by_eigen(self, op: OpView) -> bool:
        """In 3D, TensorFlow's CPU kernels let `SAME` padding go below 0, which shifts the windows."""
        axes = zip(self.sizes, self.counts, self.strides, self.window, strict=True)
        skipped = (size - (count - 1) * stride - window for size, count, stride, window in axes)
        return len(self.sizes) == 3 and op.string("padding") == "SAME" and max(skipped) > 1

    def _paddings(self, op: OpView, sizes: Sequence[int]) -> list[tuple[int, int]]:
        padding = op.string("padding")
        if padding == "EXPLICIT":
            spatial_margins(op, len(sizes) + 2)  # for its checks
            amounts = op.integers("explicit_paddings")
            return list(channels_last(op, list(zip(amounts[::2], amounts[1::2], strict=True))))[1:-1]
        require(not op.find("explicit_paddings"), f"requires no explicit_paddings with the padding {padding}")
        if padding == "SAME":
            return list(map(same_padding, sizes, self.window, self.strides, self.dilations))
        return [(0, 0)] * len(sizes)

    def pad(self, image: Array, outside: object = 0) -> Array:
        return (
            padded(image, [(0, 0), *self.paddings, (0, 0)], outside)
            if any(map(any, self.paddings))
            else image
        )

    def views(self, image: Array, outside: object = 0) -> Iterator[tuple[tuple[int, ...], Array]]:
        """Each place in the window, with the elements that it covers as the window moves."""
        return self._views_of_padded(self.pad(image, outside))

    def _views_of_padded(self, image: Array) -> Iterator[tuple[tuple[int, ...], Array]]:
        for place in product(*map(range, self.window)):
            steps = zip(place, self.dilations, self.strides, self.counts, strict=True)
            index = [slice(at * gap, at * gap + stride * count, stride) for at, gap, stride, count in steps]
            yield place, image[(slice(None), *index)]

    def patches(self, image: Array) -> Array:
        """All views as one, of shape [batch, counts..., window..., channels]."""
        image = self.pad(np.ascontiguousarray(image))
        batch, *spatial, channel = image.strides
        steps = [*map(operator.mul, spatial, self.strides), *map(operator.mul, spatial, self.dilations)]
        shape = (len(image), *self.counts, *self.window, image.shape[-1])
        return np.lib.stride_tricks.as_strided(image, shape, (batch, *steps, channel), writeable=False)

    def spread(self, like: Array, share: Callable[[tuple[int, ...]], Array]) -> Array:
        """The reverse of `views`: an image to which each place in the window has added its share."""
        total = self.pad(np.zeros(like.shape, working(blank(like)).dtype))
        for place, view in self._views_of_padded(total):
            view += share(place)
        inner = [slice(low, low + size) for (low, _), size in zip(self.paddings, self.sizes, strict=True)]
        return rounded(total[(slice(None), *inner)], like)

    def read_gradient(self, op: OpView, gradient: Array, batch: int, channels: int) -> Array:
        """That of the op's result, ready for arithmetic."""
        gradient = read_image(op, gradient, len(self.window) + 2)
        require_shape(gradient, "the gradient", (batch, *self.counts, channels))
        return working(gradient)
