"""Gathering and scattering by indices."""

from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    at_least,
    count,
    join,
    part,
    rank_of,
    replace,
    same_shape,
    scalars,
    size_at,
    unknown,
)
from tfopt.inference.hooks import TRACE_ELEMENT, ElementSource
from tfopt.inference.vectors import element_at, literal_integers, vector_length
from tfopt.ir import Operation, Shape, TensorType
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import (
    cast_compatible,
    is_rank_below,
    may_have_rank,
    merge_shapes,
    shapes_compatible,
)
from tfopt.opdefs.verifier.messages import listed_sizes

if TYPE_CHECKING:
    from tfopt.inference.facts import Facts


@TF.shape("Where")
def where_shape(op: ShapeView, x: Shape) -> Shape:
    return None, rank_of(x)


@TF.shape("Gather")
def gather_shape(op: ShapeView, params: Shape, indices: Shape) -> Shape:
    return join(indices, part(at_least(params, 1), 1))


@TF.verifier("GatherV2")
def verify_gather(op: OpView) -> None:
    params, indices, axis_type = op.operand_types
    batch_dims = op.integer("batch_dims")
    if indices.rank is not None:
        bounds = f"must be in range [{-indices.rank}, {indices.rank + 1})"
        require(abs(batch_dims) <= indices.rank, f"batch_dims ({batch_dims}) {bounds}")
        batch_dims += indices.rank if batch_dims < 0 else 0
    require(may_have_rank(axis_type, 0, 1), "requires axis to have rank at most 1")
    axis = next(iter(op.numbers(2) or ()), None)
    if axis is None:
        return
    if params.rank is not None:
        bounds = f"must be in range [{-params.rank}, {params.rank})"
        require(-params.rank <= axis < params.rank, f"axis ({axis}) {bounds}")
        axis %= params.rank
    order = f"requires axis ({axis}) to be greater than or equal to batch_dims ({batch_dims})"
    require(not 0 <= axis < batch_dims, order)


@TF.shape("GatherV2")
def gather_v2_shape(op: ShapeView, params: Shape, indices: Shape, dim: Shape) -> Shape:
    """params[:axis] + indices[batch_dims:] + params[axis + 1:]"""
    at_least(params, 1)
    scalars(dim)
    axis = op.number(2)
    batch_dims = op.integer("batch_dims")
    if params is None or indices is None:
        return None
    if axis is None:
        return unknown(len(params) + len(indices[batch_dims:]) - 1)
    at_least(indices, abs(batch_dims))
    at_least(params, abs(batch_dims))
    return replace(params, axis, *indices[batch_dims:])


@TF.on(TRACE_ELEMENT, "GatherV2")
def gathered_element(facts: "Facts", op: Operation, index: int) -> ElementSource:
    params, indices, axis = op.operands
    if op.integer("batch_dims", 0) or literal_integers(axis) != [0] or indices.type.rank != 1:
        return None
    position = element_at(literal_integers(indices), index)
    return (
        (params, position) if position is not None and 0 <= position < (vector_length(params) or 0) else None
    )


def gathered_nd(params: Shape, indices: Shape) -> Shape:
    depth = size_at(indices, -1)
    return None if depth is None else join(part(indices, 0, -1), part(at_least(params, depth), depth))


@TF.shape("GatherNd")
def gather_nd_shape(op: ShapeView, params: Shape, indices: Shape) -> Shape:
    return gathered_nd(params, indices)


def _scattered(target: Shape, indices: Shape, updates: Shape) -> Shape:
    depth = size_at(indices, -1)
    is_given = (count(indices) or 0) > 0 or (count(updates) or 0) > 0
    require(count(target) != 0 or not is_given, "Indices and updates specified for empty input")
    if indices is not None and updates and depth is not None:
        outer = len(indices) - 1
        same_shape(indices[:outer], updates[:outer])
        same_shape(part(target, depth), updates[outer:])
    return target


@TF.shape("ScatterNd")
def scatter_nd_shape(op: ShapeView, indices: Shape, updates: Shape, shape: Shape) -> Shape:
    return _scattered(op.as_shape(2), indices, at_least(updates, 1))


@TF.verifier("TensorScatterUpdate")
def verify_tensor_scatter_update(op: OpView) -> None:
    tensor, indices, _ = op.operand_types
    require(tensor.rank != 0, "requires tensor operand to have at least 1 dimension")
    require(indices.rank != 0, "requires indices operand to have at least 1 dimension")
    depth = indices.shape[-1] if indices.shape else None
    message = (
        "requires tensor operand with rank greater than or equal to the indices operand's last dimensions"
    )
    require(depth is None or not is_rank_below(tensor, depth), message)


@TF.shape("TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub TensorScatterUpdate")
def tensor_scatter_shape(op: ShapeView, x: Shape, indices: Shape, updates: Shape) -> Shape:
    return _scattered(x, indices, updates)


@TF.shape("DynamicPartition")
def dynamic_partition_shape(op: ShapeView, data: Shape, partitions: Shape) -> list[Shape]:
    if partitions is None:
        return [None] * len(op.results)
    same_shape(part(data, 0, len(partitions)), partitions)
    return [join((None,), part(data, len(partitions)))] * len(op.results)


@TF.shape("DynamicStitch ParallelDynamicStitch")
def dynamic_stitch_shape(op: ShapeView, *inputs: Shape) -> Shape:
    """There is a row for each index up to the largest."""
    half = len(inputs) // 2
    positions = [op.numbers(index) for index in range(half)]
    row: Shape = None
    for indices, data in zip(inputs[:half], inputs[half:], strict=False):
        if indices is not None:
            same_shape(part(data, 0, len(indices)), indices)
            row = same_shape(row, part(data, len(indices)))
    largest = max((position for each in positions for position in each or ()), default=-1)
    return join((None if None in positions else max(largest, -1) + 1,), row)


@TF.verifier("DynamicStitch")
def verify_dynamic_stitch(op: OpView) -> None:
    require(op.operands, "requires attribute N with value >= 1")
    require(op.result.type.rank != 0, "requires non scalar output")
    positions: set[int] = set()
    are_all_known = True
    item: Shape = None
    for number, (index, data) in enumerate(zip(op.group("indices"), op.group("data"), strict=True)):
        values = op.numbers(number)
        are_all_known &= values is not None
        positions.update(values or ())
        if (negative := next((value for value in values or () if value < 0), None)) is not None:
            raise Refusal(f"requires non-negative index values; found {negative}")
        prefix, shape = index.type.shape, data.type.shape
        if prefix is None or shape is None:
            continue
        require(
            shapes_compatible(shape[: len(prefix)], prefix),
            f"requires shape of data with type '{data.type}' to have prefix matching with shape of the "
            f"corresponding index type '{index.type}'",
        )
        own = shape[len(prefix) :]
        shapes = f"inferred item shapes [{listed_sizes(item)}] and [{listed_sizes(own)}] don't match"
        require(shapes_compatible(item, own), f"has inconsistent shaped data and index pairs; {shapes}")
        item = merge_shapes(own, item)
    if not are_all_known:
        return
    missing = min(set(range(len(positions))) - positions, default=None)
    require(missing is None, f"missing index {missing}")
    if item is not None:
        inferred = TensorType((len(positions), *item), op.result.type.element)
        message = f"has invalid output type; should be compatible with inferred type '{inferred}'"
        require(cast_compatible(inferred, op.result.type), message)
