"""Parsing examples."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import Size, add, at_most, join, length, rank_of, size_at, with_rank
from tfopt.ir import Shape, TypeAttr
from tfopt.opdefs import OpView, require


def _sparse(op: ShapeView, types: str, rank: Size) -> list[Shape]:
    """The indices of each sparse feature, then the values, then the dense shapes."""
    features = len(op.items(types, TypeAttr))
    parts: list[Shape] = [(None, rank), (None,), (rank,)]
    return [shape for shape in parts for _ in range(features)]


def _dense(op: ShapeView, batch: Shape) -> list[Shape]:
    shapes = op.shapes("dense_shapes")
    require(all(0 not in (shape or ()) for shape in shapes), "A dense feature has no elements")
    return [join(batch, shape) for shape in shapes]


@TF.shape("ParseExample")
def parse_example_shape(
    op: ShapeView, serialized: Shape, names: Shape, *keys_and_defaults: Shape
) -> list[Shape]:
    length(names)
    dense = _dense(op, with_rank(serialized, 1))
    return _sparse(op, "sparse_types", 2) + dense


@TF.shape("ParseExampleV2")
def parse_example_v2_shape(
    op: ShapeView, serialized: Shape, names: Shape, *keys_and_defaults: Shape
) -> list[Shape]:
    """Sparse features, dense ones, and the values and row splits of ragged ones."""
    at_most(names, 1)
    rank = rank_of(at_most(serialized, 1))
    dense = _dense(op, serialized)
    ragged = len(op.items("ragged_value_types", TypeAttr))
    values: list[Shape] = [(None,)] * ragged
    splits: list[Shape] = [(add(size_at(serialized, 0), 1) if rank else None,)] * ragged
    return _sparse(op, "sparse_types", add(rank, 1)) + dense + values + splits


@TF.verifier("ParseExampleV2")
def verify_parse_example(op: OpView) -> None:
    same = "should have same length as attribute"
    sparse = len(op.group("sparse_values"))
    if len(op.group("dense_values")) != len(op.group("dense_defaults")):
        raise op.error(f"output 'dense_values' {same} 'Tdense'")
    if op.integer("num_sparse") != sparse:
        raise op.error("attribute 'num_sparse' should be the same as the length of attribute 'sparse_types'")
    for name in ("sparse_indices", "sparse_shapes"):
        if len(op.group(name)) != sparse:
            raise op.error(f"output '{name}' {same} 'sparse_types'")
    if len(op.group("ragged_values")) != len(op.group("ragged_row_splits")):
        raise op.error(f"attribute 'ragged_value_types' {same} 'ragged_split_types'")
