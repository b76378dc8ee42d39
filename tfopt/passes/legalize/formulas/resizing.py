"""Resizing images. Which pixels each result reads, and their weights, are those of the ops' own kernels."""

import numpy as np

from tfopt.dialects.tf.kernels.resampling import Taps, filter_taps, taps_of
from tfopt.ir import F32, I32
from tfopt.ir.arrays import to_array
from tfopt.opdefs import OpView, Refusal, require
from tfopt.passes.legalize.formulas.table import formula, known_numbers, widened
from tfopt.passes.legalize.formulas.traced import Traced


def _size(op: OpView, image: Traced) -> list[int]:
    size = known_numbers(op, 1, "size")
    require(
        image.rank == 4 and len(size) == 2 and min(*size, *image.shape[1:3]) > 0, "requires positive sizes"
    )
    return size


def _resampled(image: Traced, axis: int, taps: Taps) -> Traced:
    """The sum over the taps of weight * image[position]"""
    gathered = image.take(image.constant(taps.positions, I32), axis)
    return (gathered * image.constant(taps.weights).broadcast(gathered.shape, [axis, axis + 1])).sum(axis)


def _transposed(taps: Taps, size: int) -> Taps:
    """For each of the source's positions, the results that read it. Spare taps weigh nothing."""
    readers: list[list[tuple[int, float]]] = [[] for _ in range(size)]
    for (_, result), position, weight in zip(
        np.ndindex(taps.positions.shape), taps.positions.flat, taps.weights.flat, strict=True
    ):
        readers[position].append((result, weight))
    most = max(map(len, readers))
    table = np.array([each + [(each[0][0] if each else 0, 0)] * (most - len(each)) for each in readers]).T
    return Taps(table[0].astype(np.int64), table[1])


@formula("ResizeBilinear ResizeBicubic ResizeArea")
def resize(op: OpView, image: Traced, _: Traced) -> Traced:
    height, width = _size(op, image)
    wide = _resampled(image.astype(F32), 2, taps_of(op, image.shape[2], width))
    return _resampled(wide, 1, taps_of(op, image.shape[1], height))


@formula("ResizeNearestNeighbor")
def resize_by_nearest(op: OpView, image: Traced, _: Traced) -> Traced:
    for axis, count in enumerate(_size(op, image), 1):
        image = image.take(image.constant(taps_of(op, image.shape[axis], count).positions[0], I32), axis)
    return image


@formula("ResizeBilinearGrad ResizeBicubicGrad ResizeNearestNeighborGrad")
def resize_gradient(op: OpView, gradient: Traced, original: Traced) -> Traced:
    """One of them is told only the size of the original image."""
    sizes = _size(op, gradient) if op.name == "tf.ResizeNearestNeighborGrad" else original.shape[1:3]
    total = widened(gradient)
    for axis, size in enumerate(sizes, 1):
        total = _resampled(total, axis, _transposed(taps_of(op, size, gradient.shape[axis]), size))
    return total.astype(op.result.type.element)


@formula("ScaleAndTranslate")
def scale_and_translate(op: OpView, image: Traced, *_: Traced) -> Traced:
    scales, shifts = op.dense(2), op.dense(3)
    if scales is None or shifts is None:
        raise Refusal("requires constant scale and translation")
    settings = zip(_size(op, image), to_array(scales), to_array(shifts), strict=True)
    for axis, (count, scale, shift) in enumerate(settings, 1):
        taps = filter_taps(
            op.string("kernel_type"), image.shape[axis], count, scale, shift, op.flag("antialias")
        )
        image = _resampled(image.astype(F32), axis, taps)
    return image
