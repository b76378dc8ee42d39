"""Ops that take parts of a tensor, or put them back."""

from itertools import islice

from tfopt.fold.slices import MASKS
from tfopt.ir import Shape
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    ShapeError,
    Size,
    at_least,
    count,
    join,
    length,
    part,
    rank_of,
    replace,
    require,
    same_shape,
    same_size,
    scalars,
    size_at,
    subtract,
    unknown,
    with_rank,
)
from tfopt.shapes.node import Handle, Node, Outcome, RuleTable

SHAPES = RuleTable()


@SHAPES.on("tf.Slice")
def slice_(op: Node, x: Shape, begin: Shape, size: Shape) -> Shape:
    """A size of -1 reaches to the end."""
    rank = same_size(length(begin), length(size), rank_of(x))
    starts = op.as_shape(1)
    sizes = op.numbers(2)
    if sizes is None:
        return same_shape(op.as_shape(2), unknown(rank))
    rests = zip(with_rank(x, len(sizes)), with_rank(starts, len(sizes)), strict=True)
    return tuple(subtract(*rest) if size == -1 else size for size, rest in zip(sizes, rests, strict=True))


@SHAPES.on("tf.StridedSlice")
def strided_slice(op: Node, x: Shape, begin: Shape, end: Shape, strides: Shape) -> Outcome:
    """Python's `x[a:b:c, i, ..., None]`: each item has an entry in the vectors and a bit in the masks."""
    items = same_size(length(begin), length(end), length(strides))
    steps = op.numbers(3)
    if x is None or items is None or steps is None:
        return None
    begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_mask = map(op.integer, MASKS)
    starts, stops = op.numbers(1), op.numbers(2)
    same_size(items, *(len(vector) for vector in (starts, stops, steps) if vector is not None))
    require(ellipsis_mask & ellipsis_mask - 1 == 0, "Multiple ellipses in slice spec not allowed")
    indexed = sum(not (ellipsis_mask | new_axis_mask) >> item & 1 for item in range(items))
    require(indexed <= len(x), f"Index out of range using input dim {len(x)}; input has only {len(x)} dims")

    sizes: list[Size] = []
    remaining = iter(x)
    for item, step in enumerate(steps):
        bit = 1 << item
        bounds = (starts[item], stops[item]) if starts and stops else None
        if ellipsis_mask & bit:
            sizes += islice(remaining, len(x) - indexed)
        elif new_axis_mask & bit:
            sizes.append(1)
        elif step == 0:
            raise ShapeError(f"strides[{item}] must be non-zero")
        elif shrink_mask & bit:
            _check_index(next(remaining), bounds and bounds[0], step)
        else:
            sizes.append(_slice_size(next(remaining), bounds, step, begin_mask & bit, end_mask & bit))
    return Handle((*sizes, *remaining), *op.held(0))


def _check_index(size: Size, index: int | None, step: int) -> None:
    if size is not None:
        require(step > 0, "only stride 1 allowed on non-range indexing.")
        require(index is None or -size <= index < size, f"slice index {index} out of bounds.")


def _slice_size(size: Size, bounds: tuple[int, int] | None, step: int, from_start: int, to_end: int) -> Size:
    if size is None or (bounds is None and not (from_start and to_end)):
        return None
    start, stop = bounds or (None, None)
    return len(range(size)[None if from_start else start : None if to_end else stop : step])


@SHAPES.on("tf.StridedSliceGrad")
def strided_slice_grad(op: Node, shape: Shape, begin: Shape, end: Shape, strides: Shape, dy: Shape) -> Shape:
    return op.as_shape(0)


@SHAPES.on("tf.TensorStridedSliceUpdate", "tf.XlaDynamicUpdateSlice")
def slice_update(op: Node, x: Shape, *update: Shape) -> Shape:
    return x


@SHAPES.on("tf.Gather")
def gather(op: Node, params: Shape, indices: Shape) -> Shape:
    return join(indices, part(at_least(params, 1), 1))


@SHAPES.on("tf.GatherV2")
def gather_v2(op: Node, params: Shape, indices: Shape, dim: Shape) -> Shape:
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


@SHAPES.on("tf.GatherNd")
def gather_nd(op: Node, params: Shape, indices: Shape) -> Shape:
    return gathered_nd(params, indices)


def gathered_nd(params: Shape, indices: Shape) -> Shape:
    depth = size_at(indices, -1)
    return None if depth is None else join(part(indices, 0, -1), part(at_least(params, depth), depth))


@SHAPES.on("tf.ScatterNd")
def scatter_nd(op: Node, indices: Shape, updates: Shape, shape: Shape) -> Shape:
    return _scattered(op.as_shape(2), indices, at_least(updates, 1))


@SHAPES.on(*tf_ops("TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub TensorScatterUpdate"))
def tensor_scatter(op: Node, x: Shape, indices: Shape, updates: Shape) -> Shape:
    return _scattered(x, indices, updates)


def _scattered(target: Shape, indices: Shape, updates: Shape) -> Shape:
    depth = size_at(indices, -1)
    is_given = (count(indices) or 0) > 0 or (count(updates) or 0) > 0
    require(count(target) != 0 or not is_given, "Indices and updates specified for empty input")
    if indices is not None and updates and depth is not None:
        outer = len(indices) - 1
        same_shape(indices[:outer], updates[:outer])
        same_shape(part(target, depth), updates[outer:])
    return target


@SHAPES.on("tf.DynamicPartition")
def dynamic_partition(op: Node, data: Shape, partitions: Shape) -> list[Shape]:
    if partitions is None:
        return [None] * op.result_count
    same_shape(part(data, 0, len(partitions)), partitions)
    return [join((None,), part(data, len(partitions)))] * op.result_count


@SHAPES.on("tf.DynamicStitch", "tf.ParallelDynamicStitch")
def dynamic_stitch(op: Node, *inputs: Shape) -> Shape:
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


@SHAPES.on("tf.TopKV2")
def top_k(op: Node, x: Shape, k: Shape) -> list[Shape]:
    kept = op.size(1)
    subtract(size_at(x, -1), kept)
    return [replace(x, -1, kept)] * 2
