"""Sparse tensors, which are indices, values and a shape, and ragged ones, which are values and row splits."""

import math
from collections.abc import Sequence

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import is_integer, precise, require_any_order
from tfopt.dialects.tf.kernels.operands import (
    common_shape,
    read_scalar,
    read_vector,
    require_indices,
    require_least_rank,
    require_rank,
    require_shape,
)
from tfopt.dialects.tf.kernels.reductions import count_sorted_segments, reduce_segments
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, Refusal, require


def _read_sparse(indices: Array, values: Array | None, sizes: Array) -> list[int]:
    """The shape, which may be far too large for a dense tensor."""
    shape = read_vector(sizes, "the dense shape")
    require(min(shape, default=0) >= 0, f"requires sizes that are not negative, but got {shape}")
    require_rank(indices, "the indices", 2)
    require_shape(indices, "the indices", (len(indices), len(shape)))
    if values is not None:
        require_shape(values, "the values", (len(indices),))
    return shape


def _row_major_order(indices: Array) -> Array:
    return np.lexsort(indices.T[::-1]) if indices.size else np.arange(len(indices))


@TF.kernel("SparseToDense")
def to_dense(indices: Array, sizes: Array, values: Array, default: Array, *, validate_indices: bool) -> Array:
    indices = indices.reshape(-1, 1) if indices.ndim < 2 else indices
    shape = allowed_shape(_read_sparse(indices, None, sizes), values)
    require_shape(values, "the values", (), (len(indices),))
    require_rank(default, "the default value", 0)
    require_supported(shape, "a scalar result")
    require_indices(indices, sizes)
    result = np.full(shape, default, values.dtype)
    if len(indices):
        places = np.ravel_multi_index(tuple(indices.T), shape)
        require(
            not validate_indices or (np.diff(places) > 0).all(),
            "requires indices that are sorted and distinct",
        )
        result.reshape(-1)[places] = values
    return result


@TF.kernel("SparseReorder")
def reorder(indices: Array, values: Array, sizes: Array) -> list[Array]:
    _read_sparse(indices, values, sizes)
    require_certain(lambda: len(np.unique(indices, axis=0)) == len(indices), "repeated indices")
    order = _row_major_order(indices)
    return [indices[order], values[order]]


@TF.kernel("SparseReshape")
def reshape_sparse(indices: Array, sizes: Array, new_sizes: Array) -> list[Array]:
    shape, target = _read_sparse(indices, None, sizes), read_vector(new_sizes, "the new shape")
    misfit = f"cannot give the shape {target} to a tensor of shape {shape}"
    require(min(target, default=0) >= -1 and target.count(-1) <= 1, misfit)
    if -1 in target:
        require(all(target), misfit)
        target[target.index(-1)] = math.prod(shape) // -math.prod(target)
    require(math.prod(target) == math.prod(shape) < 1 << 63, misfit)
    require_supported(shape and target, "a scalar")
    require_indices(indices, sizes)
    if not len(indices):
        return [np.zeros((0, len(target))), np.array(target)]
    return [
        np.stack(np.unravel_index(np.ravel_multi_index(tuple(indices.T), shape), target), 1),
        np.array(target),
    ]


@TF.kernel("SparseFillEmptyRows")
def fill_empty_rows(indices: Array, values: Array, sizes: Array, default: Array) -> list[Array]:
    shape = _read_sparse(indices, values, sizes)
    require(shape, "requires a dense shape that is not empty")
    require_rank(default, "the default value", 0)
    rows, _ = allowed_shape([shape[0], len(shape)])
    require_indices(indices[:, 0], rows)
    is_empty = np.bincount(indices[:, 0], minlength=rows) == 0
    added = np.pad(np.argwhere(is_empty), [(0, 0), (0, len(shape) - 1)])
    filled = np.concatenate([indices, added])
    order = np.argsort(filled[:, 0], kind="stable")
    filling = np.concatenate([values, np.broadcast_to(default, len(added))])
    return [filled[order], filling[order], is_empty, np.argsort(order)[: len(indices)]]


@TF.kernel("SparseTensorDenseMatMul")
@inexact
def product_with_dense(
    indices: Array, values: Array, sizes: Array, b: Array, *, adjoint_a: bool, adjoint_b: bool
) -> Array:
    require_shape(sizes, "a_shape", (2,))
    require_rank(b, "b", 2)
    require(b.dtype.kind not in "bO", "requires numbers")
    step = -1 if adjoint_a else 1
    rows, inner = _read_sparse(indices, values, sizes)[::step]
    dense = precise(b).conj().T if adjoint_b else precise(b)
    require(inner == len(dense), f"has inner dimensions that differ: {inner} and {len(dense)}")
    require_indices(indices, sizes)
    require_any_order(values, len(values))
    allowed_shape([len(values), dense.shape[1]])
    targets, sources = indices.T[::step]
    factors = precise(values).conj() if adjoint_a else precise(values)
    return reduce_segments("Sum", factors[:, None] * dense[sources], targets, rows)


@TF.kernel("SparseReduceSum")
@inexact
def sum_sparse(indices: Array, values: Array, sizes: Array, along: Array, *, keep_dims: bool) -> Array:
    shape = _read_sparse(indices, values, sizes)
    require_indices(indices, sizes)
    axes = tuple({axis_in(axis, len(shape)) for axis in along.ravel().tolist()})
    kept = allowed_shape(1 if axis in axes else size for axis, size in enumerate(shape))
    places = (
        np.ravel_multi_index(tuple(indices.T), kept, "clip")
        if indices.size
        else np.zeros(len(indices), np.int64)
    )
    totals = reduce_segments("Sum", values, places, math.prod(kept)).reshape(kept)
    return totals if keep_dims else totals.squeeze(axes)


def _how(op: OpView) -> str:
    return op.name.removeprefix("tf.SparseSegment").removesuffix("WithNumSegments").removesuffix("Grad")


@TF.kernel("SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN SparseSegmentSumWithNumSegments")
@TF.kernel("SparseSegmentMeanWithNumSegments SparseSegmentSqrtNWithNumSegments")
@inexact
def gathered_segments(
    op: OpView, x: Array, indices: Array, segments: Array, size: Array | None = None
) -> Array:
    require_least_rank(x, "the data", 1)
    count = count_sorted_segments(segments)
    require_shape(indices, "the indices", segments.shape)
    require_indices(indices, len(x))
    allowed_shape([len(indices), *x.shape[1:]])
    return reduce_segments(
        _how(op), x[indices], segments, count if size is None else read_scalar(size, "num_segments")
    )


@TF.kernel("SparseSegmentSumGrad SparseSegmentMeanGrad SparseSegmentSqrtNGrad")
@inexact
def gathered_segments_gradient(
    op: OpView, gradient: Array, indices: Array, segments: Array, size: Array
) -> Array:
    require_least_rank(gradient, "the gradient", 1)
    require_shape(indices, "the indices", (len(read_vector(segments, "segment_ids")),))
    rows = read_scalar(size, "output_dim0")
    require_indices(segments, len(gradient))
    require_indices(indices, rows)
    require_any_order(gradient, len(indices))
    require_certain(lambda: len(indices), "no indices")
    allowed_shape([len(indices), *gradient.shape[1:]])
    divisors = np.bincount(segments)[segments] ** {"Sum": 0, "Mean": 1, "SqrtN": 0.5}[_how(op)]
    return reduce_segments("Sum", (precise(gradient)[segments].T / divisors).T, indices, rows)


def _read_splits(splits: Array, count: int) -> Array:
    """The length of each row, where the rows have `count` items in all."""
    bounds = read_vector(splits, "the row splits")
    lengths = np.diff(splits)
    is_valid = bounds and bounds[0] == 0 and bounds[-1] == count and (lengths >= 0).all()
    require(is_valid, f"requires row splits that rise from 0 to {count}")
    return lengths


def ragged_indices(lengths: Array) -> Array:
    """The row and the column of each item, for rows of these lengths."""
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return np.stack([rows, np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]], 1)


def row_splits(lengths: Array) -> Array:
    return np.concatenate([[0], np.cumsum(lengths)])


@TF.kernel("RaggedRange")
@inexact
def ragged_range(*bounds: Array) -> list[Array]:
    require(
        len({each.shape for each in bounds} - {()}) <= 1 and max(each.ndim for each in bounds) <= 1,
        "requires scalars, or vectors of one size",
    )
    starts, limits, deltas = np.broadcast_arrays(*map(np.atleast_1d, bounds))
    require(deltas.all(), "requires deltas that are not 0")
    counts = np.ceil((limits - starts) / deltas).clip(0)
    require(np.isfinite(counts).all(), "requires ranges that end")
    require_certain(lambda: is_integer(starts), "steps that are added up in floats")
    allowed_shape([counts.sum(dtype=np.float64)])
    lengths = counts.astype(np.int64)
    rows, steps = ragged_indices(lengths).T
    return [row_splits(lengths), starts[rows] + steps * deltas[rows]]


def _nested(lengths: Sequence[Array]) -> tuple[Array, list[int]]:
    """The indices of the items of nested rows, and the least shape that holds them."""
    indices = np.arange(len(lengths[0]))[:, None]
    for each in lengths:
        rows, columns = ragged_indices(each).T
        indices = np.column_stack([indices[rows], columns])
    return indices, [len(lengths[0]), *(int(each.max(initial=0)) for each in lengths)]


@TF.kernel("RaggedTensorToSparse")
def ragged_to_sparse(*operands: Array) -> list[Array]:
    *splits, values = operands
    require_least_rank(values, "the values", 1)
    counts = [each.size - 1 for each in splits[1:]] + [len(values)]
    indices, shape = _nested(list(map(_read_splits, splits, counts)))
    allowed_shape([values.size, len(shape) + values.ndim])
    items, *inner = np.indices(values.shape).reshape(values.ndim, values.size)
    return [np.column_stack([indices[items], *inner]), values.ravel(), np.array([*shape, *values.shape[1:]])]


@TF.kernel("RaggedTensorToTensor")
def ragged_to_dense(
    sizes: Array, values: Array, default: Array, *partitions: Array, row_partition_types: list[str]
) -> Array:
    """A size of -1, or a shape of -1, is the least that holds the values. A smaller one crops them."""
    require_least_rank(values, "the values", 1)
    require(len(partitions) == len(row_partition_types), "requires a type for each row partition")
    levels = list(zip(row_partition_types, partitions, strict=True))
    count = None
    if row_partition_types[0] == "FIRST_DIM_SIZE":
        count = read_scalar(levels.pop(0)[1], "the number of rows")
    require(levels, "requires a row partition")
    lengths = []
    for kind, partition in levels:
        if kind == "ROW_SPLITS":
            lengths.append(_read_splits(partition, int(partition.max(initial=0))))
            require(count in (None, len(lengths[-1])), f"requires splits for {count} rows")
        elif kind == "VALUE_ROWIDS" and count is not None:
            require(count_sorted_segments(partition) <= count, f"requires row ids below {count}")
            lengths.append(np.bincount(partition, minlength=allowed_shape([count])[0]))
        else:
            raise Refusal(f"cannot read a row partition of type {kind}")
        [count] = allowed_shape([lengths[-1].sum()])
    require(count == len(values), f"requires {count} values, but got {len(values)}")
    indices, least = _nested(lengths)
    least += values.shape[1:]
    wanted = read_vector(sizes, "the shape", len(least)) if sizes.ndim else [-1] * len(least)
    shape = allowed_shape(
        (size if given < 0 else given for given, size in zip(wanted, least, strict=True)), values
    )
    outer, inner = shape[: indices.shape[1]], shape[indices.shape[1] :]
    require_shape(values, "the values", (len(values), *inner))
    require(
        common_shape(default.shape, inner) == inner, f"requires a default that broadcasts to {list(inner)}"
    )
    result = np.full(shape, default, values.dtype)
    is_kept = (indices < outer).all(1)
    result[tuple(indices[is_kept].T)] = values[is_kept]
    return result


@TF.kernel("RaggedGather")
def ragged_gather(*operands: Array) -> list[Array]:
    *splits, values, indices = operands
    require_least_rank(values, "the values", 1)
    counts = [each.size - 1 for each in splits[1:]] + [len(values)]
    lengths = list(map(_read_splits, splits, counts))
    require_indices(indices, len(lengths[0]))
    results = [
        np.arange(math.prod(indices.shape[:axis]) + 1) * indices.shape[axis]
        for axis in range(1, indices.ndim)
    ]
    chosen = indices.ravel()
    for starts, each in zip(splits, lengths, strict=True):
        allowed_shape([each[chosen].sum(), *values.shape[1:]])
        results.append(row_splits(each[chosen]))
        rows, columns = ragged_indices(each[chosen]).T
        chosen = starts[chosen][rows] + columns
    return [*results[not indices.ndim :], values[chosen]]
