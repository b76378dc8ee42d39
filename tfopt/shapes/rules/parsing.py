"""Ops that parse examples, and that make dense tensors from ragged ones."""

from tfopt.ir import Shape, StringAttr, TypeAttr
from tfopt.shapes.algebra import (
    Size,
    add,
    at_least,
    at_most,
    join,
    length,
    part,
    rank_of,
    require,
    same_shape,
    size_at,
    unknown,
    with_rank,
)
from tfopt.shapes.node import Node, RuleTable

SHAPES = RuleTable()


def _sparse(op: Node, types: str, rank: Size) -> list[Shape]:
    """The indices of each sparse feature, then the values, then the dense shapes."""
    features = len(op.items(types, TypeAttr))
    parts: list[Shape] = [(None, rank), (None,), (rank,)]
    return [shape for shape in parts for _ in range(features)]


def _dense(op: Node, batch: Shape) -> list[Shape]:
    shapes = op.shapes("dense_shapes")
    require(all(0 not in (shape or ()) for shape in shapes), "A dense feature has no elements")
    return [join(batch, shape) for shape in shapes]


@SHAPES.on("tf.ParseExample")
def parse_example(op: Node, serialized: Shape, names: Shape, *keys_and_defaults: Shape) -> list[Shape]:
    length(names)
    dense = _dense(op, with_rank(serialized, 1))
    return _sparse(op, "sparse_types", 2) + dense


@SHAPES.on("tf.ParseExampleV2")
def parse_example_v2(op: Node, serialized: Shape, names: Shape, *keys_and_defaults: Shape) -> list[Shape]:
    """Sparse features, dense ones, and the values and row splits of ragged ones."""
    at_most(names, 1)
    rank = rank_of(at_most(serialized, 1))
    dense = _dense(op, serialized)
    ragged = len(op.items("ragged_value_types", TypeAttr))
    values: list[Shape] = [(None,)] * ragged
    splits: list[Shape] = [(add(size_at(serialized, 0), 1) if rank else None,)] * ragged
    return _sparse(op, "sparse_types", add(rank, 1)) + dense + values + splits


@SHAPES.on("tf.RaggedTensorToTensor")
def ragged_to_dense(op: Node, shape: Shape, values: Shape, default: Shape, *partitions: Shape) -> Shape:
    """The shape asked for, with its inner sizes completed from the values."""
    kinds = [kind.value for kind in op.items("row_partition_types", StringAttr)]
    ragged_rank = len(kinds) - (kinds[:1] == ["FIRST_DIM_SIZE"])
    return same_shape(op.as_any_shape(0), join(unknown(ragged_rank + 1), part(at_least(values, 1), 1)))
