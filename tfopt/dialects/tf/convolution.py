"""Convolutions and their gradients."""

from collections.abc import Iterable, Sequence

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import (
    channels_last,
    has_channels_first,
    margins_of,
    pack_image,
    per_axis,
    positions,
    spatial_margins,
    told_by_first_operand,
    unpack_image,
)
from tfopt.inference import ShapeView
from tfopt.inference.algebra import Size, Sizes, divide, multiply, same_size, with_rank
from tfopt.inference.windows import window_count
from tfopt.ir import Shape, TensorType
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import cast_compatible, may_have_rank
from tfopt.opdefs.verifier.messages import inference_error

TF.shape("Conv3DBackpropInputV2 DepthwiseConv2dNativeBackpropInput")(told_by_first_operand)


def _check_steps(op: OpView, rank: int) -> None:
    for key in "strides", "dilations":
        steps = op.integers(key)
        if len(steps) != rank:
            raise op.error(f"requires {key} attribute length to be {rank}")
        if min(steps) <= 0:
            raise op.error(f"requires positive {key}")


def _check_paddings(op: OpView, rank: int) -> None:
    if op.string("padding") == "EXPLICIT":
        paddings = op.integers("explicit_paddings")
        if not paddings:
            raise op.error("requires attribute 'explicit_paddings' with 'EXPLICIT' padding mode")
        if len(paddings) != 2 * rank:
            raise op.error(f"requires explicit_paddings attribute length to be {2 * rank}")
        if min(paddings) < 0:
            raise op.error("requires non negative explicit paddings")


def _result_type(op: OpView, rank: int) -> TensorType:
    """Unlike the shape rule, this takes a window that overhangs by less than a stride: it has no places."""
    image, kernel = (with_rank(type.shape, rank) for type in op.operand_types)
    batch, *sizes, _ = channels_last(op, image)
    steps = per_axis(op, "strides", rank), margins_of(op, rank), per_axis(op, "dilations", rank)
    counts = [
        None if window is None else window_count(size, window, stride, margin, dilation)
        for size, window, (stride, margin, dilation) in zip(
            sizes, kernel, [*zip(*steps, strict=True)][1:], strict=False
        )
    ]
    return TensorType(pack_image(op, batch, *counts, kernel[-1]), op.element(0))


@TF.verifier("Conv2D Conv3D")
def verify_convolution(op: OpView) -> None:
    rank = 4 if op.name == "tf.Conv2D" else 5
    input, filter = op.operand_types
    if not may_have_rank(input, rank) or not may_have_rank(filter, rank):
        raise op.error(f"requires operands to be {rank}D tensor")
    _check_paddings(op, rank)
    _check_steps(op, rank)
    channels = input.shape[1 if has_channels_first(op) else -1] if input.shape else None
    filter_channels = filter.shape[-2] if filter.shape else None
    if channels is not None and filter_channels and channels % filter_channels:
        raise Refusal(
            "requires the number of input channels to be divisible by the number of filter input channels; "
            f"found {channels} and {filter_channels}, respectively"
        )
    try:
        inferred = _result_type(op, rank)
    except Refusal:
        raise Refusal("failed to infer returned types") from None
    if not cast_compatible(inferred, op.result.type):
        raise inference_error(op.operation, inferred)


def _convolve(op: ShapeView, image: Sizes, kernel: Sizes, dilations: Sequence[int]) -> Iterable[Size]:
    """The spatial sizes of a convolution."""
    strides = per_axis(op, "strides", len(image))
    return map(positions, image[1:-1], kernel, strides[1:], spatial_margins(op, len(image)), dilations[1:])


def _convolution(op: ShapeView, image: Sizes, kernel: Sizes) -> Shape:
    *_, depth, features = kernel
    divide(features, divide(image[-1], depth) or None)
    dilations = per_axis(op, "dilations", len(image))
    return pack_image(op, image[0], *_convolve(op, image, kernel, dilations), features)


@TF.shape("Conv2D _FusedConv2D")
def conv2d_shape(op: ShapeView, x: Shape, filter: Shape, *fused: Shape) -> Shape:
    """[n, h, w, c] * [kh, kw, c / groups, k]  ->  [n, h', w', k]"""
    return _convolution(op, unpack_image(op, x, 4), with_rank(filter, 4))


@TF.shape("Conv3D")
def conv3d_shape(op: ShapeView, x: Shape, filter: Shape) -> Shape:
    return _convolution(op, unpack_image(op, x, 5), with_rank(filter, 5))


@TF.shape("DepthwiseConv2dNative")
def depthwise_conv2d_shape(op: ShapeView, x: Shape, filter: Shape) -> Shape:
    """[n, h, w, c] * [kh, kw, c, m]  ->  [n, h', w', c * m]"""
    image = unpack_image(op, x, 4)
    kernel = with_rank(filter, 4)
    features = multiply(same_size(image[3], kernel[2]), kernel[3])
    dilations = per_axis(op, "dilations", 4) if op.has("dilations") else [1] * 4
    return pack_image(op, image[0], *_convolve(op, image, kernel, dilations), features)


@TF.verifier("Conv2DBackpropInput")
def verify_convolution_backprop_input(op: OpView) -> None:
    _, filter, backprop = op.operand_types
    require(may_have_rank(backprop, 4) and may_have_rank(filter, 4), "requires operands to be 4D tensor")
    require(may_have_rank(op.result.type, 4), "requires result to be 4D tensor")
    _check_steps(op, 4)


@TF.shape("Conv2DBackpropInput")
def conv2d_backprop_input_shape(op: ShapeView, input_sizes: Shape, filter: Shape, gradient: Shape) -> Shape:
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


@TF.shape("Conv2DBackpropFilter Conv3DBackpropFilterV2 DepthwiseConv2dNativeBackpropFilter")
def told_by_second_operand(op: ShapeView, x: Shape, shape: Shape, gradient: Shape) -> Shape:
    return with_rank(op.as_shape(1), 5 if "3D" in op.name else 4)
