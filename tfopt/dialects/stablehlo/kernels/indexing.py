"""Gathers and scatters. A gather clamps a start that is out of range, and a scatter skips its window."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.indexing import IndexLayout
from tfopt.dialects.stablehlo.kernels.arrays import along, checked_shape, windows_of
from tfopt.dialects.stablehlo.kernels.regions import Combine
from tfopt.dialects.stablehlo.settings import setting
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _as_positions(indices: Array) -> Array:
    """In 64 signed bits."""
    return (np.minimum(indices, (1 << 63) - 1) if indices.dtype == np.uint64 else indices).astype(np.int64)


def _starts(layout: IndexLayout, indices: Array, rank: int) -> tuple[tuple[int, ...], list[Array]]:
    """The shape of the batch of windows, and for each axis of the operand, where each window starts."""
    vectors = (
        indices[None] if layout.vector_axis == indices.ndim else np.moveaxis(indices, layout.vector_axis, 0)
    )
    batch = vectors.shape[1:]
    starts = dict(zip(layout.indexed_axes, _as_positions(vectors), strict=True))
    for ours, theirs in zip(layout.operand_batching_axes, layout.indices_batching_axes, strict=True):
        axis = theirs - (theirs > layout.vector_axis)
        starts[ours] = along(np.arange(batch[axis]), axis, len(batch))
    return batch, [np.broadcast_to(starts.get(axis, 0), batch) for axis in range(rank)]


@STABLEHLO.kernel("gather dynamic_gather")
def gather(op: OpView, x: Array, indices: Array, *sizes: Array) -> Any:
    shape = checked_shape(op, x, indices, *sizes)
    if 0 in shape or not x.ndim:
        return np.broadcast_to(x if x.ndim == 0 else np.zeros((), x.dtype), shape)
    require(x.size, "cannot gather from an empty tensor")
    layout = IndexLayout.of(setting(op, "dimension_numbers"))
    window = [max(size, 1) for size in (sizes[0].tolist() if sizes else setting(op, "slice_sizes"))]
    batch, starts = _starts(layout, indices, x.ndim)
    clamped = [
        np.clip(start, 0, whole - size) for start, whole, size in zip(starts, x.shape, window, strict=True)
    ]
    slices = windows_of(x, window, [1] * x.ndim, [1] * x.ndim)[tuple(clamped)]
    slices = slices.reshape((*batch, *[window[axis] for axis in layout.spanned_axes(x.ndim)]))
    return np.moveaxis(slices, range(len(batch), slices.ndim), layout.window_axes)


@STABLEHLO.kernel("torch_index_select")
def torch_index_select(op: OpView, x: Array, index: Array, *, dim: int, batch_dims: int) -> Any:
    shape = checked_shape(op, x, index)
    if 0 in shape:
        return np.zeros(shape, x.dtype)
    require(x.size, "cannot gather from an empty tensor")
    axis, count = (
        dim % x.ndim,
        math.prod(x.shape[: batch_dims % index.ndim if batch_dims < 0 else batch_dims]),
    )
    tables = x.reshape(count, -1, x.shape[axis], math.prod(x.shape[axis + 1 :]))
    positions = np.clip(_as_positions(index), 0, x.shape[axis] - 1).reshape(count, -1)
    return tables[np.arange(count)[:, None], :, positions].swapaxes(1, 2).reshape(shape)


def scatter(op: OpView, operands: Sequence[Array], combine: Combine, ufunc: np.ufunc | None) -> list[Array]:
    """Updates of one element are applied in the order of the indices."""
    shape, count = checked_shape(op, *operands), len(op.results)
    layout = IndexLayout.of(setting(op, "scatter_dimension_numbers"))
    places, updates = _flat_updates(layout, shape, operands[count], operands[count + 1 :])
    results = [x.flatten() for x in operands[:count]]
    if ufunc:
        ufunc.at(results[0], places, updates[0])
    else:
        for turn in _turns(places):
            combined = combine([*[x[places[turn]] for x in results], *[each[turn] for each in updates]])
            for result, new in zip(results, combined, strict=True):
                result[places[turn]] = new
    return [result.reshape(shape) for result in results]


def _flat_updates(
    layout: IndexLayout, shape: tuple[int, ...], indices: Array, updates: Sequence[Array]
) -> tuple[Array, list[Array]]:
    """The place in the flat operand of each element that is not skipped, and those elements."""
    batch, starts = _starts(layout, indices, len(shape))
    allowed_shape(updates[0].shape)
    extents = {
        axis: updates[0].shape[at]
        for axis, at in zip(layout.spanned_axes(len(shape)), layout.window_axes, strict=True)
    }
    fits, corners, offsets = np.ones(batch, bool), np.zeros(batch, np.int64), np.zeros(1, np.int64)
    for axis, (start, size) in enumerate(zip(starts, shape, strict=True)):
        extent = extents.get(axis, 1)
        fits &= (start >= 0) & (start <= size - extent)
        corners = corners * size + start
        offsets = np.add.outer(offsets * size, np.arange(extent)).ravel()
    last = range(len(batch), updates[0].ndim)
    flat = [np.moveaxis(each, layout.window_axes, last)[fits].ravel() for each in updates]
    return np.add.outer(np.asarray(corners)[fits], offsets).ravel(), flat


def _turns(places: Array) -> list[Array]:
    """The positions of each place's first update, then those of its second, and so on."""
    order = np.argsort(places, kind="stable")
    ranks = np.arange(len(places)) - np.searchsorted(places[order], places[order])
    return np.split(order[np.argsort(ranks, kind="stable")], np.cumsum(np.bincount(ranks))[:-1])
