"""Ops that combine or compare elements by a region, and batch normalization.

`execution.py` plans the regions, and hands each to its function here.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce as fold_left
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.kernels.arrays import along, checked_shape, padded, windows_of
from tfopt.dialects.stablehlo.kernels.regions import Combine
from tfopt.dialects.stablehlo.ops import for_each_axis, padding_of
from tfopt.dialects.stablehlo.settings import setting
from tfopt.dialects.tf.kernels.numbers import widened, working
from tfopt.interpreter.kernels import inexact
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView

_SHORT_WINDOW = 16
"""Up to this length, a numpy call for each place in a window is faster than one call for all."""


def _reduce_rows(rows: Sequence[Array], combine: Combine) -> Sequence[Array]:
    """Along the first axis, which is not empty. Neighbours are combined, so their order is kept."""
    while (count := len(rows[0])) > 1:
        pairs = combine([*[x[: count - 1 : 2] for x in rows], *[x[1::2] for x in rows]])
        rows = [np.concatenate([new, x[count - count % 2 :]]) for new, x in zip(pairs, rows, strict=True)]
    return [x[0] for x in rows]


def reduce(op: OpView, operands: Sequence[Array], combine: Combine, ufunc: np.ufunc | None) -> Sequence[Any]:
    shape, axes = checked_shape(op, *operands), tuple(sorted(setting(op, "dimensions")))
    inputs, initials = operands[: len(op.results)], operands[len(op.results) :]
    if not inputs[0].size:
        return [np.broadcast_to(each, shape) for each in initials]
    if ufunc:
        x = widened(inputs[0])
        return [ufunc(widened(initials[0]), ufunc.reduce(x, axes, x.dtype))]
    rows = [np.moveaxis(x, axes, range(len(axes))).reshape((-1, *shape)) for x in inputs]
    return combine([*initials, *_reduce_rows(rows, combine)])


def reduce_window(
    op: OpView, operands: Sequence[Array], combine: Combine, ufunc: np.ufunc | None
) -> Sequence[Any]:
    """One axis at a time, which gives the same for any body that is associative and commutative."""
    shape = checked_shape(op, *operands)
    rank, initials = len(shape), operands[len(op.results) :]
    if 0 in shape:
        return [np.broadcast_to(each, shape) for each in initials]
    keys = "window_dimensions", "window_strides", "window_dilations", "base_dilations"
    *window, spacing = [for_each_axis(op, key, rank) for key in keys]
    inputs = [
        padded(x, value, padding_of(op, rank), spacing) for x, value in zip(operands, initials, strict=False)
    ]
    for axis in range(rank):
        on_axis = [[each[axis] if at == axis else 1 for at in range(rank)] for each in window]
        views = [windows_of(x, *on_axis) for x in inputs]
        rows = [np.moveaxis(x.reshape((*x.shape[:rank], -1)), -1, 0) for x in views]
        if ufunc is None:
            inputs = list(_reduce_rows(rows, combine))
        elif len(rows[0]) <= _SHORT_WINDOW:
            inputs = [fold_left(ufunc, map(widened, rows[0]))]
        else:
            inputs = [ufunc.reduce(rows[0], 0, widened(initials[0]).dtype)]
    return combine([*initials, *inputs])


def select_and_scatter(
    op: OpView, operands: Sequence[Array], select: Combine, scatter: Combine
) -> list[Array]:
    """Padding is never selected. Of the elements in a window, an earlier one stays while `select` is true."""
    x, source, initial = operands
    rank, ones = len(checked_shape(op, *operands)), [1] * x.ndim
    edges, window = padding_of(op, rank), for_each_axis(op, "window_dimensions", rank)
    result = np.array(padded(np.broadcast_to(initial, x.shape), initial, edges, ones))
    values, is_real, targets = [
        windows_of(each, window, for_each_axis(op, "window_strides", rank), ones)
        for each in (padded(x, 0, edges, ones), padded(np.ones(x.shape, bool), False, edges, ones), result)
    ]
    places = [(..., *place) for place in np.ndindex(*window)]
    best, chosen = values[places[0]], np.full(source.shape, -1)
    for number, place in enumerate(places):
        takes_over = is_real[place] & ((chosen < 0) | ~select([best, values[place]])[0])
        best, chosen = np.where(takes_over, values[place], best), np.where(takes_over, number, chosen)
    for number, place in reversed(list(enumerate(places))):
        np.copyto(targets[place], scatter([targets[place], source])[0], where=chosen == number)
    return [padded(result, initial, [(-low, -high) for low, high in edges], ones)]


def _exchanges(count: int) -> Iterator[tuple[Array, Array]]:
    """The rounds of Batcher's merge exchange: pairs of places to put in order, which sort any list."""
    places, top = np.arange(count), 1 << max(count - 1, 0).bit_length() >> 1
    bit = top
    while bit:
        limit, side, distance = top, 0, bit
        while distance:
            lower = np.flatnonzero(places[: count - distance] & bit == side)
            yield lower, lower + distance
            limit, side, distance = limit >> 1, bit, limit - bit
        bit >>= 1


def sort(op: OpView, operands: Sequence[Array], is_before: Combine) -> list[Array]:
    """Always stable. A sorting network compares many pairs at once, so the comparator runs few times."""
    checked_shape(op, *operands)
    axis = setting(op, "dimension")
    rows = [np.moveaxis(x, axis, 0).copy() for x in operands]
    origins = np.broadcast_to(along(np.arange(len(rows[0])), 0, rows[0].ndim), rows[0].shape).copy()
    for lower, upper in _exchanges(len(origins)):
        pairs = [(x[lower], x[upper]) for x in (*rows, origins)]
        (in_order,) = is_before([each for pair in pairs[:-1] for each in pair])
        (out_of_order,) = is_before([each for pair in pairs[:-1] for each in pair[::-1]])
        swaps = np.where(in_order == out_of_order, np.greater(*pairs[-1]), out_of_order)
        for x, (first, second) in zip((*rows, origins), pairs, strict=True):
            x[lower], x[upper] = np.where(swaps, second, first), np.where(swaps, first, second)
    return [np.moveaxis(x, 0, axis) for x in rows]


def _by_feature(op: OpView, *operands: Array) -> tuple[tuple[int, ...], list[Array]]:
    """The axes to sum over, and the operands ready for arithmetic."""
    rank, axis = len(checked_shape(op, *operands)), setting(op, "feature_index")
    arrays = [working(x if x.ndim == rank else along(x, axis, rank)) for x in operands]
    return tuple(each for each in range(rank) if each != axis), arrays


def _mean(x: Array, axes: tuple[int, ...]) -> Any:
    return x.sum(axes, keepdims=True) / math.prod(x.shape[axis] for axis in axes)


@STABLEHLO.kernel("batch_norm_inference")
@inexact
def batch_norm_inference(op: OpView, *operands: Array, epsilon: float) -> Any:
    _, (x, scale, offset, mean, variance) = _by_feature(op, *operands)
    return (x - mean) * (scale / np.sqrt(variance + epsilon)) + offset


@STABLEHLO.kernel("batch_norm_training")
@inexact
def batch_norm_training(op: OpView, *operands: Array, epsilon: float) -> list[Any]:
    axes, (x, scale, offset) = _by_feature(op, *operands)
    mean = _mean(x, axes)
    variance = _mean(np.square(x - mean), axes)
    return [(x - mean) * (scale / np.sqrt(variance + epsilon)) + offset, mean.ravel(), variance.ravel()]


@STABLEHLO.kernel("batch_norm_grad")
@inexact
def batch_norm_grad(op: OpView, *operands: Array, epsilon: float) -> list[Any]:
    axes, (x, scale, mean, variance, gradient) = _by_feature(op, *operands)
    deviation = np.sqrt(variance + epsilon)
    normalized = (x - mean) / deviation
    centered = gradient - _mean(gradient, axes) - normalized * _mean(gradient * normalized, axes)
    return [centered * (scale / deviation), (gradient * normalized).sum(axes), gradient.sum(axes)]
