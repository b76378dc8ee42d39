"""Ops that order or compare whole lists of elements."""

from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import require_finite, widened
from tfopt.dialects.tf.kernels.operands import (
    as_rows,
    read_scalar,
    read_vector,
    require_indices,
    require_least_rank,
    require_rank,
    require_shape,
)
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.policy import require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@TF.kernel("ListDiff")
def list_difference(x: Array, y: Array) -> list[Array]:
    require_rank(x, "x", 1)
    require_rank(y, "y", 1)
    kept = np.flatnonzero(np.isin(widened(x), widened(y), invert=True))
    return [x[kept], kept]


def descending_order(x: Array) -> Any:
    """Along the last axis. Of equal elements the first comes first."""
    return x.shape[-1] - 1 - np.argsort(widened(x)[..., ::-1], kind="stable")[..., ::-1]


def _require_ordered(*arrays: Array) -> None:
    require_certain(lambda: not any((each != each).any() for each in arrays), "NaN")


@TF.kernel("TopKV2")
def top_k(x: Array, count: Array, *, sorted: bool) -> list[Array]:
    k = read_scalar(count, "k")
    require_least_rank(x, "the input", 1)
    require(0 <= k <= x.shape[-1], f"requires k to be from 0 to {x.shape[-1]}, but got {k}")
    require_certain(lambda: sorted, "results in any order")
    _require_ordered(x)
    order = descending_order(x)[..., :k]
    return [np.take_along_axis(x, order, -1), order]


@TF.kernel("NthElement")
def nth_element(x: Array, position: Array, *, reverse: bool) -> Array:
    require_least_rank(x, "the input", 1)
    n = read_scalar(position, "n")
    require_indices(position, x.shape[-1])
    _require_ordered(x)
    return np.sort(widened(x))[..., ~n if reverse else n]


@TF.kernel("InTopK InTopKV2")
def in_top_k(predictions: Array, targets: Array, count: Array | None = None, *, k: int = 0) -> Any:
    """Ties are all in. A target out of range is not, nor any in a row that is not finite."""
    k = k if count is None else read_scalar(count, "k")
    require_rank(predictions, "the predictions", 2)
    require_shape(targets, "the targets", predictions.shape[:1])
    is_target = targets[:, None] == np.arange(predictions.shape[1])
    own = predictions.sum(1, where=is_target, keepdims=True)
    require_finite(predictions)
    return is_target.any(1) & np.isfinite(predictions).all(1) & ((predictions > own).sum(1) < k)


@TF.kernel("LowerBound UpperBound")
def search_sorted(op: OpView, rows: Array, values: Array) -> Array:
    require_rank(rows, "sorted_inputs", 2)
    require_rank(values, "the values", 2)
    require_shape(values, "the values", (len(rows), values.shape[1]))
    require_supported(rows.dtype.kind != "c", "complex operands")
    _require_ordered(rows, values)
    require_certain(lambda: (rows[:, :-1] <= rows[:, 1:]).all(), "rows that are not sorted")
    side: Any = "left" if op.name == "tf.LowerBound" else "right"
    found = [
        row.searchsorted(sought, side) for row, sought in zip(widened(rows), widened(values), strict=True)
    ]
    return np.reshape(found, values.shape)


@TF.kernel("Unique UniqueV2 UniqueWithCounts UniqueWithCountsV2")
def unique(op: OpView, x: Array, along: Array | None = None) -> list[Array]:
    """In the order of first appearance. No NaN equals another."""
    axes = [] if along is None else read_vector(along, "the axis")
    require(len(axes) == 1 or (not axes and x.ndim == 1), "requires a vector, or one axis")
    axis = axis_in(axes[0], x.ndim) if axes else 0
    require_certain(lambda: x.ndim == 1, "slices")
    _require_ordered(x)
    slices = map(tuple, as_rows(np.moveaxis(widened(x), axis, 0), 1).tolist())
    numbers: dict[object, int] = {}
    inverse = np.array([numbers.setdefault(each, len(numbers)) for each in slices], np.int64)
    _, firsts, counts = np.unique(inverse, return_index=True, return_counts=True)
    return [x.take(firsts, axis), inverse, counts][: len(op.results)]
