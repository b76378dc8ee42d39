"""Pooling and its gradients."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import (
    channels_last,
    pack_image,
    per_axis,
    positions,
    spatial_margins,
    told_by_first_operand,
    unpack_image,
)
from tfopt.inference import ShapeView
from tfopt.inference.algebra import Sizes, same_shape, same_size, with_rank
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank

TF.shape("AvgPoolGrad AvgPool3DGrad")(told_by_first_operand)


def _pool(op: ShapeView, image: Sizes, windows: Sequence[int], strides: Sequence[int], pooled: int) -> Shape:
    """Pool that many axes after the batch."""
    spatial = image[1 : pooled + 1]
    sizes = map(positions, spatial, windows[1:], strides[1:], spatial_margins(op, len(image)))
    return pack_image(op, image[0], *sizes, *image[pooled + 1 :])


@TF.shape("AvgPool")
def avg_pool_shape(op: ShapeView, x: Shape) -> Shape:
    return _pool(op, unpack_image(op, x, 4), per_axis(op, "ksize", 4), per_axis(op, "strides", 4), 2)


@TF.shape("MaxPool")
def max_pool_shape(op: ShapeView, x: Shape) -> Shape:
    """The channels can be pooled too."""
    return _pool(op, unpack_image(op, x, 4), per_axis(op, "ksize", 4), per_axis(op, "strides", 4), 3)


@TF.shape("MaxPoolV2")
def max_pool_v2_shape(op: ShapeView, x: Shape, ksize: Shape, strides: Shape) -> Shape:
    image = unpack_image(op, x, 4)
    same_shape(ksize, strides, (4,))
    windows, steps = op.numbers(1), op.numbers(2)
    if windows is None or steps is None:
        return None
    same_size(len(windows), len(steps), 4)
    return _pool(op, image, channels_last(op, windows), channels_last(op, steps), 3)


@TF.shape("AvgPool3D MaxPool3D")
def pool3d_shape(op: ShapeView, x: Shape) -> Shape:
    return _pool(op, unpack_image(op, x, 5), per_axis(op, "ksize", 5), per_axis(op, "strides", 5), 3)


@TF.verifier("MaxPoolGrad")
def verify_max_pool_grad(op: OpView) -> None:
    for name, type in zip(("orig_input", "orig_output", "grad"), op.operand_types, strict=True):
        require(may_have_rank(type, 4), f"requires {name} to be rank 4")


@TF.shape("MaxPoolGrad MaxPoolGradV2")
def max_pool_grad_shape(op: ShapeView, x: Shape, *rest: Shape) -> Shape:
    return with_rank(x, 4)


@TF.shape("MaxPool3DGrad")
def max_pool3d_grad_shape(op: ShapeView, x: Shape, y: Shape, gradient: Shape) -> Shape:
    return with_rank(x, 5)


@TF.shape("Dilation2D")
def dilation_shape(op: ShapeView, x: Shape, filter: Shape) -> Shape:
    (batch, *sizes, channels), (*window, depth) = with_rank(x, 4), with_rank(filter, 3)
    strides, rates = (op.integers(name, 4)[1:] for name in ("strides", "rates"))
    return (
        batch,
        *map(positions, sizes, window, strides, spatial_margins(op, 4), rates),
        same_size(channels, depth),
    )
