"""Sparse and ragged tensors."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    SCALAR,
    add,
    at_least,
    at_most,
    count,
    join,
    length,
    part,
    rank_of,
    same_shape,
    same_size,
    scalars,
    size_at,
    subtract,
    unknown,
    with_rank,
)
from tfopt.ir import Shape, StringAttr, TypeAttr


@TF.shape("RaggedTensorToTensor")
def ragged_to_dense_shape(
    op: ShapeView, shape: Shape, values: Shape, default: Shape, *partitions: Shape
) -> Shape:
    """The shape asked for, with its inner sizes completed from the values."""
    kinds = [kind.value for kind in op.items("row_partition_types", StringAttr)]
    ragged_rank = len(kinds) - (kinds[:1] == ["FIRST_DIM_SIZE"])
    return same_shape(op.as_any_shape(0), join(unknown(ragged_rank + 1), part(at_least(values, 1), 1)))


def _row_splits(ragged_rank: int) -> list[Shape]:
    return [(None,)] * ragged_rank


def _vectors(*shapes: Shape) -> None:
    for shape in shapes:
        with_rank(shape, 1)


@TF.shape("RaggedRange")
def ragged_range_shape(op: ShapeView, *bounds: Shape) -> list[Shape]:
    """There is a row for each element of the operands that are vectors."""
    lengths = [size_at(at_most(shape, 1), 0) for shape in bounds if shape != SCALAR]
    return [(add(same_size(*lengths) if lengths else 1, 1),), (None,)]


@TF.shape("RaggedGather")
def ragged_gather_shape(op: ShapeView, first: Shape, *others: Shape) -> list[Shape]:
    *splits, values, indices = first, *others
    _vectors(*splits)
    ragged_rank = len(op.results) - 1
    with_rank(indices, ragged_rank - len(splits) + 1)
    return [*_row_splits(ragged_rank), join((None,), part(at_least(values, 1), 1))]


@TF.shape("RaggedTensorToSparse")
def ragged_to_sparse_shape(op: ShapeView, first: Shape, *others: Shape) -> list[Shape]:
    *splits, values = first, *others
    _vectors(*splits)
    elements, rank = count(at_least(values, 1)), add(rank_of(values), len(splits))
    return [(elements, rank), (elements,), (rank,)]


@TF.shape("RaggedTensorToVariant")
def ragged_to_variant_shape(op: ShapeView, first: Shape, *others: Shape) -> Shape:
    """A batch has a variant for each row. Without splits, TensorFlow's rule counts one too few."""
    *splits, values = first, *others
    op.needs("Tvalues")
    _vectors(*splits)
    if not op.flag("batched_input"):
        return SCALAR
    return (subtract(length(splits[0]), 1) if splits else size_at(values, 0),)


@TF.shape("RaggedTensorFromVariant")
def ragged_from_variant_shape(op: ShapeView, encoded: Shape) -> list[Shape]:
    before, after = op.integer("input_ragged_rank"), op.integer("output_ragged_rank")
    if before != -1 and encoded is not None:
        with_rank(encoded, after - before)
    return [*_row_splits(len(op.results) - 1), None]


@TF.shape("RaggedTensorToVariantGradient")
def ragged_to_variant_gradient_shape(op: ShapeView, gradient: Shape, splits: Shape, shape: Shape) -> Shape:
    return op.as_any_shape(2)


@TF.shape("RaggedCross")
def ragged_cross_shape(op: ShapeView, *inputs: Shape) -> list[Shape]:
    """The ragged inputs' values come first, then their splits; the dense inputs come last."""
    ragged, dense = (len(op.items(key, TypeAttr)) for key in ("ragged_values_types", "dense_types"))
    rows = [subtract(length(splits), 1) for splits in inputs[ragged : 2 * ragged]]
    rows += [with_rank(shape, 2)[0] for shape in inputs[len(inputs) - dense :]]
    return [(None,), (add(same_size(None, *rows), 1),)]


@TF.shape("RaggedCountSparseOutput")
def ragged_count_shape(op: ShapeView, splits: Shape, values: Shape, weights: Shape) -> list[Shape]:
    rank = add(rank_of(values), 1)
    return [(None, rank), (None,), (rank,)]


@TF.shape("RaggedFillEmptyRows")
def fill_empty_rows_shape(
    op: ShapeView, row_ids: Shape, values: Shape, rows: Shape, default: Shape
) -> list[Shape]:
    scalars(rows, default)
    return [(None,), (None,), (None,), (same_size(length(row_ids), length(values)),)]


@TF.shape("RaggedFillEmptyRowsGrad")
def fill_empty_rows_gradient_shape(op: ShapeView, index_map: Shape, gradient: Shape) -> list[Shape]:
    _vectors(gradient)
    return [with_rank(index_map, 1), SCALAR]


@TF.shape("SparseToDense")
def sparse_to_dense_shape(op: ShapeView, indices: Shape, shape: Shape, *values: Shape) -> Shape:
    return op.as_shape(1)
