"""Ops that slide a window over the spatial axes: convolution, pooling and their gradients."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tfopt.ir import Shape
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    Size,
    Sizes,
    add,
    divide,
    multiply,
    require,
    same_shape,
    same_size,
    subtract,
    with_rank,
)
from tfopt.shapes.node import Node, RuleTable

SHAPES = RuleTable()

_Item = TypeVar("_Item")


def unpack_image(op: Node, x: Shape, rank: int) -> Sizes:
    """[batch, spatial..., channels], whatever the op's data format."""
    return tuple(_channels_last(op, with_rank(x, rank)))


def pack_image(op: Node, batch: Size, *rest: Size) -> Shape:
    """The reverse of `unpack_image`."""
    return (batch, rest[-1], *rest[:-1]) if has_channels_first(op) else (batch, *rest)


def has_channels_first(op: Node) -> bool:
    layout = op.string("data_format", "NHWC")
    require(layout in ("NHWC", "NDHWC", "NCHW", "NCDHW"), f"Unsupported data format: {layout}")
    return layout.startswith("NC")


def _channels_last(op: Node, items: Sequence[_Item]) -> Sequence[_Item]:
    return (items[0], *items[2:], items[1]) if has_channels_first(op) else items


def _per_axis(op: Node, name: str, rank: int) -> Sequence[int]:
    return _channels_last(op, op.integers(name, rank))


def _margins(op: Node, rank: int) -> Sequence[int | None]:
    """The total padding of each axis, or None where it is whatever keeps the size."""
    padding = op.string("padding")
    if padding == "EXPLICIT":
        amounts = op.integers("explicit_paddings", 2 * rank)
        require(min(amounts) >= 0, "All elements of explicit_paddings must be nonnegative")
        margins = _channels_last(op, [sum(amounts[at : at + 2]) for at in range(0, 2 * rank, 2)])
        require(margins[0] == margins[-1] == 0, "The batch and the channels cannot be padded")
        return margins
    return [None if padding == "SAME" else 0] * rank


def _positions(size: Size, window: Size, stride: int, margin: int | None, dilation: int = 1) -> Size:
    """How many places a window takes along one axis."""
    require(stride > 0, f"Stride must be > 0, but got {stride}")
    require(dilation > 0, f"Dilation rate must be >= 1, but got {dilation}")
    if margin is None:
        return None if size is None else -(-size // stride)
    reach = add(multiply(subtract(window, 1), dilation), 1) if dilation > 1 else window
    room = subtract(add(size, margin), reach)
    return None if room is None else room // stride + 1


def _convolve(op: Node, image: Sizes, kernel: Sizes, dilations: Sequence[int]) -> Iterable[Size]:
    """The spatial sizes of a convolution."""
    strides = _per_axis(op, "strides", len(image))
    margins = _margins(op, len(image))
    return map(_positions, image[1:-1], kernel, strides[1:], margins[1:], dilations[1:])


@SHAPES.on("tf.Conv2D", "tf._FusedConv2D")
def conv2d(op: Node, x: Shape, filter: Shape, *fused: Shape) -> Shape:
    """[n, h, w, c] * [kh, kw, c / groups, k]  ->  [n, h', w', k]"""
    return _convolution(op, unpack_image(op, x, 4), with_rank(filter, 4))


@SHAPES.on("tf.Conv3D")
def conv3d(op: Node, x: Shape, filter: Shape) -> Shape:
    return _convolution(op, unpack_image(op, x, 5), with_rank(filter, 5))


def _convolution(op: Node, image: Sizes, kernel: Sizes) -> Shape:
    *_, depth, features = kernel
    divide(features, divide(image[-1], depth) or None)
    dilations = _per_axis(op, "dilations", len(image))
    return pack_image(op, image[0], *_convolve(op, image, kernel, dilations), features)


@SHAPES.on("tf.DepthwiseConv2dNative")
def depthwise_conv2d(op: Node, x: Shape, filter: Shape) -> Shape:
    """[n, h, w, c] * [kh, kw, c, m]  ->  [n, h', w', c * m]"""
    image = unpack_image(op, x, 4)
    kernel = with_rank(filter, 4)
    features = multiply(same_size(image[3], kernel[2]), kernel[3])
    dilations = _per_axis(op, "dilations", 4) if op.has("dilations") else [1] * 4
    return pack_image(op, image[0], *_convolve(op, image, kernel, dilations), features)


@SHAPES.on("tf.Conv2DBackpropInput")
def conv2d_backprop_input(op: Node, input_sizes: Shape, filter: Shape, gradient: Shape) -> Shape:
    """`input_sizes` is the whole shape, or only the height and width."""
    batch, *_, channels = unpack_image(op, gradient, 4)
    *_, depth, features = with_rank(filter, 4)
    same_size(channels, features)
    given = op.as_shape(0)
    if given is None or len(given) == 2:
        return pack_image(op, batch, *with_rank(given, 2), depth if given else None)
    given_batch, *rest = unpack_image(op, given, 4)
    same_size(given_batch, batch)
    return pack_image(op, batch, *rest)


@SHAPES.on(*tf_ops("AvgPoolGrad AvgPool3DGrad Conv3DBackpropInputV2 DepthwiseConv2dNativeBackpropInput"))
def from_first_operand(op: Node, shape: Shape, *tensors: Shape) -> Shape:
    """A gradient that is told the shape of its result."""
    return with_rank(op.as_shape(0), 5 if "3D" in op.name else 4)


@SHAPES.on("tf.Conv2DBackpropFilter", "tf.Conv3DBackpropFilterV2", "tf.DepthwiseConv2dNativeBackpropFilter")
def from_second_operand(op: Node, x: Shape, shape: Shape, gradient: Shape) -> Shape:
    return with_rank(op.as_shape(1), 5 if "3D" in op.name else 4)


def _pool(op: Node, image: Sizes, windows: Sequence[int], strides: Sequence[int], pooled: int) -> Shape:
    """Pool that many axes after the batch."""
    spatial = image[1 : pooled + 1]
    sizes = map(_positions, spatial, windows[1:], strides[1:], _margins(op, len(image))[1:])
    return pack_image(op, image[0], *sizes, *image[pooled + 1 :])


@SHAPES.on("tf.AvgPool")
def avg_pool(op: Node, x: Shape) -> Shape:
    return _pool(op, unpack_image(op, x, 4), _per_axis(op, "ksize", 4), _per_axis(op, "strides", 4), 2)


@SHAPES.on("tf.MaxPool")
def max_pool(op: Node, x: Shape) -> Shape:
    """The channels can be pooled too."""
    return _pool(op, unpack_image(op, x, 4), _per_axis(op, "ksize", 4), _per_axis(op, "strides", 4), 3)


@SHAPES.on("tf.MaxPoolV2")
def max_pool_v2(op: Node, x: Shape, ksize: Shape, strides: Shape) -> Shape:
    image = unpack_image(op, x, 4)
    same_shape(ksize, strides, (4,))
    windows, steps = op.numbers(1), op.numbers(2)
    if windows is None or steps is None:
        return None
    same_size(len(windows), len(steps), 4)
    return _pool(op, image, _channels_last(op, windows), _channels_last(op, steps), 3)


@SHAPES.on("tf.AvgPool3D", "tf.MaxPool3D")
def pool3d(op: Node, x: Shape) -> Shape:
    return _pool(op, unpack_image(op, x, 5), _per_axis(op, "ksize", 5), _per_axis(op, "strides", 5), 3)


@SHAPES.on("tf.MaxPoolGrad", "tf.MaxPoolGradV2")
def max_pool_grad(op: Node, x: Shape, *rest: Shape) -> Shape:
    return with_rank(x, 4)


@SHAPES.on("tf.MaxPool3DGrad")
def max_pool3d_grad(op: Node, x: Shape, y: Shape, gradient: Shape) -> Shape:
    return with_rank(x, 5)
