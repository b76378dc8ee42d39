"""Resizing, cropping and recolouring images."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    Sizes,
    at_least,
    from_numbers,
    length,
    replace,
    same_shape,
    same_size,
    size_at,
    with_rank,
)
from tfopt.ir import Shape


def _height_and_width(op: ShapeView, size: Shape, index: int) -> Sizes:
    same_shape(size, (2,))
    numbers = op.numbers(index)
    return with_rank(None if numbers is None else from_numbers(numbers), 2)


@TF.shape(
    "ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor ResizeNearestNeighborGrad",
    "ScaleAndTranslate",
)
def resize_shape(op: ShapeView, images: Shape, size: Shape, *transform: Shape) -> Shape:
    """[n, h, w, c]  ->  [n, size..., c]"""
    batch, _, _, channels = with_rank(images, 4)
    return batch, *_height_and_width(op, size, 1), channels


@TF.shape("ResizeBilinearGrad ResizeBicubicGrad")
def resize_grad_shape(op: ShapeView, gradient: Shape, images: Shape) -> Shape:
    return images


@TF.shape("CropAndResize")
def crop_and_resize_shape(op: ShapeView, images: Shape, boxes: Shape, indices: Shape, size: Shape) -> Shape:
    crops, corners = with_rank(boxes, 2)
    same_size(corners, 4)
    return same_size(crops, length(indices)), *_height_and_width(op, size, 3), with_rank(images, 4)[3]


@TF.shape("AdjustContrastv2 AdjustHue AdjustSaturation")
def adjusted_shape(op: ShapeView, images: Shape, amount: Shape) -> Shape:
    return at_least(images, 3)


@TF.shape("HSVToRGB RGBToHSV")
def colour_space_shape(op: ShapeView, images: Shape) -> Shape:
    return replace(images, -1, same_size(size_at(images, -1), 3))
