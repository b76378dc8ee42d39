"""Resizing and cropping images, adjusting their colors, and non-max suppression."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.boxes import suppress
from tfopt.dialects.tf.kernels.numbers import (
    is_narrow_float,
    require_any_order,
    require_finite,
    widened,
    working,
)
from tfopt.dialects.tf.kernels.operands import (
    read_scalar,
    read_vector,
    require_indices,
    require_least_rank,
    require_rank,
    require_shape,
)
from tfopt.dialects.tf.kernels.resampling import Taps, filter_taps, linear_taps, taps_of
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _read_size(image: Array, size: Array) -> list[int]:
    """The height and the width of a result."""
    require_rank(image, "the image", 4)
    sizes = read_vector(size, "the size", 2)
    require(min(sizes) > 0, f"requires a positive size, but got {sizes}")
    require(all(image.shape[1:3]), "requires an image with a height and a width")
    allowed_shape([max(len(image), 1), *map(max, sizes, image.shape[1:3]), max(image.shape[3], 1)])
    return sizes


def _taps(op: OpView, sources: Sequence[int], results: Sequence[int]) -> list[Taps]:
    return [taps_of(op, size, count) for size, count in zip(sources, results, strict=True)]


def _as_floats(image: Array) -> Array:
    numbers = widened(image).astype(np.float32, copy=False)
    require_finite(numbers)
    return working(numbers)


@TF.kernel("ResizeBilinear ResizeBicubic ResizeArea")
@inexact
def resize(op: OpView, image: Array, size: Array) -> Any:
    sizes = _read_size(image, size)
    require(image.shape[3], "requires an image with channels")
    rows, columns = _taps(op, image.shape[1:3], sizes)
    return rows.apply(columns.apply(_as_floats(image), 2), 1)


@TF.kernel("ResizeNearestNeighbor")
def resize_by_nearest(op: OpView, image: Array, size: Array) -> Any:
    rows, columns = _taps(op, image.shape[1:3], _read_size(image, size))
    return image.take(columns.positions[0], 2).take(rows.positions[0], 1)


@TF.kernel("ResizeBilinearGrad ResizeBicubicGrad ResizeNearestNeighborGrad")
@inexact
def resize_gradient(op: OpView, gradient: Array, original: Array) -> Array:
    """One of them is told only the size of the original image."""
    if op.name != "tf.ResizeNearestNeighborGrad":
        require_rank(original, "the original image", 4)
        original = np.array(original.shape[1:3])
    height, width = _read_size(gradient, original)
    require_any_order(gradient, gradient.size)
    require_certain(lambda: op.result.type.element is op.element(0), "a result of another width")
    require_finite(gradient)
    rows, columns = _taps(op, (height, width), gradient.shape[1:3])
    return columns.reverse(rows.reverse(working(gradient), 1, height), 2, width)


@TF.kernel("ScaleAndTranslate")
@inexact
def scale_and_translate(
    image: Array, size: Array, scale: Array, translation: Array, *, kernel_type: str, antialias: bool
) -> Any:
    require_shape(scale, "the scale", (2,))
    require_shape(translation, "the translation", (2,))
    require_certain(lambda: False, "weights that are worked out in 32 bits")
    axes = zip(image.shape[1:3], _read_size(image, size), scale, translation, strict=True)
    rows, columns = (filter_taps(kernel_type, *axis, antialias) for axis in axes)
    return columns.apply(rows.apply(_as_floats(image), 1), 2)


def _crops(
    shape: Sequence[int], boxes: Array, indices: Array, sizes: Sequence[int], method: str
) -> Iterator[tuple[int, Taps, Taps, Array]]:
    """For each box: its image, the taps of its rows and columns, and which of its pixels are inside."""
    require_certain(lambda: False, "positions that are worked out in 32 bits")
    if boxes.size or indices.size:
        require_shape(boxes, "the boxes", (len(read_vector(indices, "box_ind")), 4))
    require(np.isfinite(boxes).all(), "requires boxes that are finite")
    require_indices(indices, shape[0])
    for box, index in zip(boxes.reshape(-1, 4), indices.flat, strict=True):
        rows, are_rows_inside = _crop_axis(box[0], box[2], shape[1], sizes[0], method)
        columns, are_columns_inside = _crop_axis(box[1], box[3], shape[2], sizes[1], method)
        yield index, rows, columns, are_rows_inside[:, None, None] & are_columns_inside[:, None]


def _crop_axis(start: Any, stop: Any, size: int, count: int, method: str) -> tuple[Taps, Array]:
    if count > 1:
        step = (stop - start) * (size - 1) / (count - 1)
        centers = start * (size - 1) + np.arange(count, dtype=np.float32) * step
    else:
        centers = np.array([0.5 * float(start + stop) * (size - 1)], np.float32)
    taps = linear_taps(np.floor(centers + 0.5) if method == "nearest" else centers, size)
    return taps, (centers >= 0) & (centers <= size - 1)


@TF.kernel("CropAndResize")
@inexact
def crop_and_resize(
    image: Array, boxes: Array, indices: Array, size: Array, *, method: str, extrapolation_value: float
) -> Array:
    sizes = _read_size(image, size)
    numbers = _as_floats(image)
    result = np.empty(allowed_shape([indices.size, *sizes, image.shape[3]], numbers), np.float32)
    for at, (index, rows, columns, is_inside) in enumerate(
        _crops(image.shape, boxes, indices, sizes, method)
    ):
        result[at] = np.where(is_inside, columns.apply(rows.apply(numbers[index], 0), 1), extrapolation_value)
    return result


@TF.kernel("CropAndResizeGradImage")
@inexact
def crop_gradient(gradient: Array, boxes: Array, indices: Array, size: Array, *, method: str) -> Array:
    total = np.zeros(allowed_shape(read_vector(size, "image_size", 4)), np.float32)
    sizes = _read_size(total, np.array(gradient.shape[1:3]))
    require_shape(gradient, "the gradient", (indices.size, *sizes, total.shape[3]))
    for at, (index, rows, columns, is_inside) in enumerate(
        _crops(total.shape, boxes, indices, sizes, method)
    ):
        inside = np.where(is_inside, gradient[at], 0)
        total[index] += rows.reverse(columns.reverse(inside, 1, total.shape[2]), 0, total.shape[1])
    return total


def _colors(image: Array) -> Array:
    """With the three channels first."""
    require_shape(image, "the image", (*image.shape[:-1], 3))
    require_certain(lambda: False, "colors, which TensorFlow converts in several ways")
    return np.moveaxis(widened(image), -1, 0)


def _hue(colors: Array) -> Any:
    red, green, blue = colors
    top, spread = colors.max(0), np.ptp(colors, 0)
    sixths = np.select(
        [red == top, green == top], [green - blue, blue - red + 2 * spread], red - green + 4 * spread
    )
    hue = np.where(spread > 0, sixths / (6 * spread), 0)
    return np.where(hue < 0, hue + 1, hue)


def _of_hue(hue: Array, bottom: Array, top: Array) -> Array:
    """The color of that hue whose channels span that range."""
    sixths = 6 * hue
    shares = np.abs(sixths - 3) - 1, 2 - np.abs(sixths - 2), 2 - np.abs(sixths - 4)
    return np.stack([bottom + (top - bottom) * np.clip(share, 0, 1) for share in shares], -1)


@TF.kernel("RGBToHSV")
@inexact
def to_hsv(image: Array) -> Array:
    colors = _colors(image)
    top = colors.max(0)
    return np.stack([_hue(colors), np.where(top > 0, np.ptp(colors, 0) / top, 0), top], -1)


@TF.kernel("HSVToRGB")
@inexact
def to_rgb(image: Array) -> Array:
    hue, saturation, top = _colors(image)
    return _of_hue(hue, top * (1 - saturation), top)


@TF.kernel("AdjustHue")
@inexact
def adjust_hue(image: Array, delta: Array) -> Array:
    require_least_rank(image, "the image", 3)
    colors = _colors(image)
    return _of_hue((_hue(colors) + read_scalar(delta, "delta")) % 1, colors.min(0), colors.max(0))


@TF.kernel("AdjustSaturation")
@inexact
def adjust_saturation(image: Array, scale: Array) -> Array:
    require_least_rank(image, "the image", 3)
    hue, saturation, top = _colors(to_hsv(image))
    return _of_hue(hue, top * (1 - (saturation * read_scalar(scale, "the scale")).clip(0, 1)), top)


@TF.kernel("AdjustContrastv2")
@inexact
def adjust_contrast(image: Array, factor: Array) -> Any:
    require_least_rank(image, "the image", 3)
    numbers = _as_floats(image)
    mean = numbers.sum((-3, -2), keepdims=True) / (image.shape[-3] * image.shape[-2])
    return (numbers - mean) * read_scalar(factor, "contrast_factor") + mean


@TF.kernel(
    "NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4 NonMaxSuppressionV5"
)
@inexact
def non_max_suppression(
    op: OpView,
    boxes: Array,
    scores: Array,
    size: Array,
    *thresholds: Array,
    iou_threshold: float = 0,
    pad_to_max_output_size: bool = False,
) -> list[Any]:
    """Each version has one more threshold or result than the last."""
    require_rank(scores, "the scores", 1)
    require_shape(boxes, "the boxes", (len(scores), 4))
    most = read_scalar(size, "max_output_size")
    require(most >= 0, f"requires max_output_size not to be negative, but got {most}")
    require_certain(lambda: not is_narrow_float(boxes), "16 bits")
    given = [read_scalar(each, "a threshold") for each in thresholds]
    limits = given + [iou_threshold, -math.inf, 0][len(given) :]
    kept, kept_scores = suppress(boxes, scores, most, *limits)
    [count] = allowed_shape([most if pad_to_max_output_size else len(kept)])
    indices, best = (np.pad(np.array(each), (0, count - len(kept))) for each in (kept, kept_scores))
    return [indices, best, len(kept)] if len(op.results) == 3 else [indices, len(kept)][: len(op.results)]


@TF.kernel("CombinedNonMaxSuppression")
def suppress_by_class(
    boxes: Array, scores: Array, *limits: Array, pad_per_class: bool, clip_boxes: bool
) -> list[Array]:
    """Each class of each image by itself, and then the best of an image's classes."""
    require_rank(scores, "the scores", 3)
    batch, count, classes = scores.shape
    require_shape(boxes, "the boxes", (batch, count, 1, 4), (batch, count, classes, 4))
    require_certain(lambda: False, "scores that may tie")
    per_class, most, overlap, least_score = (read_scalar(each, "a limit") for each in limits)
    require(per_class > 0 and most > 0, "requires sizes that are positive")
    most = min(most, per_class * classes) if pad_per_class else most
    boxes = np.broadcast_to(boxes, (*scores.shape, 4))
    table, counts = np.zeros(allowed_shape([batch, most, 6]), np.float32), np.zeros(batch)
    for image in range(batch):
        found = [
            (*boxes[image, at, label], scores[image, at, label], label)
            for label in range(classes)
            for at in suppress(
                boxes[image, :, label], scores[image, :, label], per_class, overlap, least_score
            )[0]
        ]
        best = sorted(found, key=lambda row: -row[4])[:most]
        table[image, : len(best)] = np.reshape(best, (-1, 6))
        counts[image] = len(best)
    return [table[..., :4].clip(0, 1) if clip_boxes else table[..., :4], table[..., 4], table[..., 5], counts]
