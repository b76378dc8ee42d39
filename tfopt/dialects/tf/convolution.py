"""Convolutions and their gradients."""

import math
from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import (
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
from tfopt.inference.algebra import Size, Sizes, at_least, divide, multiply, same_size, with_rank
from tfopt.inference.hooks import OWN_TYPES
from tfopt.inference.windows import pair_sums, window_count
from tfopt.ir import Shape, TensorType, Type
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


def _convolved(
    op: OpView, image: Sizes, kernel: Sizes, features: Size, dilations: Sequence[int], *, is_rule: bool = True
) -> Shape:
    """The shape of a convolution's result, given an image with its channels last.

    TensorFlow's shape rule wants each window to fit. Its dialect also takes one that overhangs, which has no
    places, and says nothing of an axis along which the window's size is unknown.
    """
    rank = len(image)
    strides = per_axis(op, "strides", rank)[1:]
    margins = spatial_margins(op, rank) if is_rule else margins_of(op, rank)[1:]
    sizes = [
        size if is_rule or window is not None else None
        for size, window in zip(image[1:-1], kernel, strict=False)
    ]
    counts = map(positions if is_rule else window_count, sizes, kernel, strides, margins, dilations[1:])
    return pack_image(op, image[0], *counts, features)


def _image_rank(op: OpView) -> int:
    return 5 if op.name == "tf.Conv3D" else 4


@TF.on(OWN_TYPES, "Conv2D Conv3D")
def convolution_types(op: OpView) -> Sequence[Type]:
    rank = _image_rank(op)
    image, kernel = (
        unpack_image(op, op.operands[0].type.shape, rank),
        with_rank(op.operands[1].type.shape, rank),
    )
    shape = _convolved(op, image, kernel, kernel[-1], per_axis(op, "dilations", rank), is_rule=False)
    return [TensorType(shape, op.element(0))]


@TF.verifier("Conv2D Conv3D")
def verify_convolution(op: OpView) -> None:
    rank = _image_rank(op)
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
        (inferred,) = convolution_types(op)
    except Refusal:
        raise Refusal("failed to infer returned types") from None
    if not cast_compatible(inferred, op.result.type):
        raise inference_error(op.operation, inferred)


@TF.shape("Conv2D _FusedConv2D Conv3D")
def convolution_shape(op: ShapeView, x: Shape, filter: Shape, *fused: Shape) -> Shape:
    """[n, h, w, c] * [kh, kw, c / groups, k]  ->  [n, h', w', k], and likewise with a depth"""
    rank = _image_rank(op)
    image, kernel = unpack_image(op, x, rank), with_rank(filter, rank)
    *_, depth, features = kernel
    divide(features, divide(image[-1], depth) or None)
    return _convolved(op, image, kernel, features, per_axis(op, "dilations", rank))


@TF.shape("DepthwiseConv2dNative")
def depthwise_conv2d_shape(op: ShapeView, x: Shape, filter: Shape) -> Shape:
    """[n, h, w, c] * [kh, kw, c, m]  ->  [n, h', w', c * m]"""
    image = unpack_image(op, x, 4)
    kernel = with_rank(filter, 4)
    features = multiply(same_size(image[3], kernel[2]), kernel[3])
    dilations = per_axis(op, "dilations", 4) if op.has("dilations") else [1] * 4
    return _convolved(op, image, kernel, features, dilations)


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
def backprop_filter_shape(op: ShapeView, x: Shape, shape: Shape, gradient: Shape) -> Shape:
    return with_rank(op.as_shape(1), 5 if "3D" in op.name else 4)


@TF.shape("Conv")
def general_convolution_shape(op: ShapeView, x: Shape, filter: Shape) -> Shape:
    """Of any rank, with any number of axes for the batch."""
    if x is None or filter is None:
        return None
    at_least(filter, 3)
    at_least(x, len(filter))
    count, is_first = len(filter) - 2, op.string("data_format") == "CHANNELS_FIRST"
    spatial = slice(-count, None) if is_first else slice(-count - 1, -1)
    strides, dilations = (op.integers(name)[spatial] or [1] * count for name in ("strides", "dilations"))
    amounts = pair_sums(list(op.integers("explicit_paddings")))[spatial]
    margins: Sequence[int | None] = (
        [None] * count if op.string("padding") == "SAME" else amounts or [0] * count
    )
    require(len(strides) == len(dilations) == len(margins) == count, "requires a setting for each axis")
    sizes, batch = map(positions, x[spatial], filter, strides, margins, dilations), x[: -count - 1]
    return (*batch, filter[-1], *sizes) if is_first else (*batch, *sizes, filter[-1])


@TF.shape("ExtractImagePatches ExtractVolumePatches")
def patches_shape(op: ShapeView, x: Shape) -> Shape:
    """[n, h, w, c]  ->  [n, h', w', kh * kw * c], and likewise with a depth"""
    rank = 4 if op.name == "tf.ExtractImagePatches" else 5
    batch, *sizes, channels = with_rank(x, rank)
    window, strides = (op.integers(name, rank)[1:-1] for name in ("ksizes", "strides"))
    rates = op.integers("rates", rank)[1:-1] if rank == 4 else [1] * 3
    counts = map(positions, sizes, window, strides, spatial_margins(op, rank), rates)
    return batch, *counts, multiply(channels, math.prod(window))
