"""Ops that read or write at computed positions. HLO cannot report an index that is out of range."""

import math
from collections.abc import Sequence

from tfopt.dialects.stablehlo.builder import Computation
from tfopt.ir import I1, I32, I64, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import (
    constant_axis,
    constant_list,
    constant_number,
    finite_limits,
    known_size,
    rank,
    static_shape,
)
from tfopt.passes.legalize.tables import NATIVE, PORTABLE

_COMBINERS = {
    "Add": "add",
    "Sum": "add",
    "Sub": "subtract",
    "Prod": "multiply",
    "Min": "minimum",
    "Max": "maximum",
}


def _gather_axes(op: OpView) -> tuple[int, int]:
    """The axis, and the number of batch axes."""
    axis, batch = constant_axis(op, "axis", of=op["params"]), op.integer("batch_dims")
    batch += rank(op["indices"]) if batch < 0 else 0
    require(0 <= batch <= min(axis, rank(op["indices"])), "requires batch axes in front of its axis")
    return axis, batch


@NATIVE.on("tf.GatherV2")
def index_select(op: OpView, hlo: TargetBuilder) -> Value:
    """gather(x, indices, axis)  =>  torch_index_select(x, indices)"""
    axis, batch = _gather_axes(op)
    return hlo.torch_index_select(op["params"], op["indices"], dim=axis, batch_dims=batch)


def _gather(hlo: TargetBuilder, x: Value, indices: Value, axes: Sequence[int], leading: int = 0) -> Value:
    """The last axis of `indices` has a position on each of `axes`. `leading` of x's other axes come first."""
    window = [1 if axis in axes else hlo.extent(x, axis) for axis in range(rank(x))]
    batch = rank(indices) - 1
    offsets = [at if at < leading else at + batch for at in range(rank(x) - len(axes))]
    numbers = {
        "offset_dims": offsets,
        "collapsed_slice_dims": axes,
        "start_index_map": axes,
        "index_vector_dim": batch,
    }
    if all(isinstance(size, int) for size in window):
        return hlo.gather(x, indices, dimension_numbers=numbers, slice_sizes=window)
    return hlo.dynamic_gather(x, indices, hlo.as_vector(window), dimension_numbers=numbers)


@PORTABLE.on("tf.GatherV2")
def gather(op: OpView, hlo: TargetBuilder) -> Value:
    """gather(x, indices, axis)  =>  the same, with an iota as the index on each batch axis"""
    x, indices, (axis, batch) = op["params"], op["indices"], _gather_axes(op)
    if indices.type.element is not I64:
        indices = hlo.to(indices, I32)
    extents = [*hlo.extents(indices), 1]
    rows = [hlo.counting(extents, indices.type.element, each) for each in range(batch)]
    positions = hlo.joined([*rows, hlo.reshaped(indices, extents)], rank(indices))
    if batch == 0:
        return _gather(hlo, x, positions, [axis], leading=axis)
    gathered = _gather(hlo, x, positions, [*range(batch), axis])
    start, end = rank(indices), rank(indices) + axis - batch
    return hlo.permuted(
        gathered, [*range(batch), *range(start, end), *range(batch, start), *range(end, rank(gathered))]
    )


def _require_good_indices(op: OpView) -> None:
    require(op.string("bad_indices_policy", "") != "IGNORE", "cannot ignore bad indices")


@NATIVE.on("tf.GatherNd")
def gather_nd(op: OpView, hlo: TargetBuilder) -> Value:
    """gather_nd(x, indices)  =>  a gather on the first k axes, where k is the last size of the indices"""
    _require_good_indices(op)
    x, indices = op.operands
    if depth := known_size(indices, -1):
        return _gather(hlo, x, indices, range(depth))
    return hlo.expanded(x, [*hlo.extents(indices)[:-1], *hlo.extents(x)])


def _scatter(hlo: TargetBuilder, x: Value, indices: Value, updates: Value, combine: Computation) -> Value:
    """The last axis of `indices` has a position on x's first axes."""
    depth, batch = known_size(indices, -1), rank(indices) - 1
    require(depth > 0, "requires indices that are not empty")
    if updates.type.size == 0:
        return x
    count = hlo.product(hlo.extents(indices)[:-1])
    indices = hlo.reshaped(indices, [count, depth])
    updates = hlo.reshaped(updates, [count, *hlo.extents(updates)[batch:]])
    numbers = {
        "update_window_dims": range(1, rank(updates)),
        "inserted_window_dims": range(depth),
        "scatter_dims_to_operand_dims": range(depth),
        "index_vector_dim": 1,
    }
    return hlo.scatter(x, indices, updates, combine, scatter_dimension_numbers=numbers)


@NATIVE.on(*[f"tf.TensorScatter{kind}" for kind in ("Update", "Add", "Sub", "Min", "Max")])
def tensor_scatter(op: OpView, hlo: TargetBuilder) -> Value:
    """scatter(x, indices, updates)  =>  the same, with a region that keeps the update or combines the two"""
    _require_good_indices(op)
    x, indices, updates = op.operands
    if rank(updates) == 0:
        extents = [*hlo.extents(indices)[:-1], *hlo.extents(x)[known_size(indices, -1) :]]
        updates = hlo.expanded(updates, extents)
    combine = _COMBINERS.get(op.name.removeprefix("tf.TensorScatter"))
    return _scatter(hlo, x, indices, updates, combine or (lambda inner, old, new: new))


@NATIVE.on(*[f"tf.UnsortedSegment{kind}" for kind in ("Sum", "Prod", "Min", "Max")])
def unsorted_segments(op: OpView, hlo: TargetBuilder) -> Value:
    """segment_sum(x, ids, n)  =>  a scatter of x into n rows of the neutral value

    A row with a negative id is dropped. It becomes a neutral update of row 0, since IREE would crash on it.
    """
    x, ids, count = op["data"], op["segment_ids"], constant_number(op, "num_segments")
    kind, element = op.name.removeprefix("tf.UnsortedSegment"), x.type.element
    require(count >= 0 and rank(ids) <= rank(x), "has segments that do not fit its data")
    neutral = finite_limits(element)[kind == "Min"] if kind in ("Min", "Max") else int(kind == "Prod")
    initial = hlo.full(neutral, [count, *hlo.extents(x)[rank(ids) :]], element)
    if count == 0:
        return initial
    ids = ids if ids.type.element is I64 else hlo.to(ids, I32)
    rows = hlo.clamp(0, ids, count - 1)
    is_kept = hlo.expanded(hlo.compare("EQ", rows, ids), hlo.extents(x), range(rank(ids)))
    positions = hlo.reshaped(rows, [*hlo.extents(ids), 1])
    return _scatter(hlo, initial, positions, hlo.select(is_kept, x, neutral), _COMBINERS[kind])


@NATIVE.on("tf.DiagPart")
def diagonal(op: OpView, hlo: TargetBuilder) -> Value:
    """diag_part(x)  =>  the sum of each column of x as a square matrix, with zeros off the diagonal"""
    x = op["input"]
    half = static_shape(x)[: rank(x) // 2]
    square = [math.prod(half)] * 2
    matrix = hlo.reshape(x, square)
    is_diagonal = hlo.compare("EQ", hlo.iota(square, I32, 0), hlo.iota(square, I32, 1))
    zero = hlo.scalar(0, like=x)
    kept = hlo.select(is_diagonal, matrix, hlo.repeated(zero, square))
    return hlo.reshape(hlo.reduce(kept, zero, [0], "add"), half)


@NATIVE.on("tf.MatrixDiagPartV3")
def matrix_diagonals(op: OpView, hlo: TargetBuilder) -> Value:
    """diag_part(x, k, filler)  =>  a gather at the row and the column of each place on each diagonal

    Place n of diagonal d is at row n + max(-d, 0) - offset and column n + max(d, 0) - offset. The offset is
    what a diagonal that is aligned to the right lacks in length. Places outside x get the filler.
    """
    x, band = op["input"], constant_list(op, "k")
    require(rank(x) >= 2 and len(band) in (1, 2) and band[0] <= band[-1], "requires matrices and a band")
    *batch, height, width = static_shape(x)
    longest = min(height + min(band[-1], 0), width - max(band[0], 0))
    require(longest >= 0, "has a band outside its matrices")
    shape = [1, band[-1] - band[0] + 1, longest]
    m, n = hlo.iota(shape, I32, 1), hlo.iota(shape, I32, 2)
    zero = hlo.repeated(hlo.scalar(0, I32), shape)
    never, always = (hlo.repeated(hlo.scalar(truth, I1), shape) for truth in (False, True))
    top, rows, columns, room = (
        hlo.repeated(hlo.scalar(each, I32), shape) for each in (band[-1], height, width, longest)
    )
    d = hlo.subtract(top, m)
    minus_d = hlo.negate(d)
    length = hlo.minimum(hlo.add(rows, hlo.minimum(d, zero)), hlo.subtract(columns, hlo.maximum(d, zero)))
    align = op.string("align")
    if direction := {"RIGHT_LEFT": "GE", "LEFT_RIGHT": "LE"}.get(align):
        is_right: Value = hlo.broadcasting(direction, d, zero)
    else:
        is_right = always if align == "RIGHT_RIGHT" else never
    offset = hlo.select(is_right, hlo.subtract(room, length), zero)
    shifts = [hlo.subtract(hlo.maximum(each, zero), offset) for each in (d, minus_d)]
    column, row = (hlo.add(n, shift) for shift in shifts)
    are_inside = [
        hlo.and_(hlo.broadcasting("GE", each, zero), hlo.broadcasting("LT", each, size))
        for each, size in ((column, columns), (row, rows))
    ]
    is_inside = hlo.reshape(hlo.and_(*are_inside), shape[1:])
    axes = [len(batch), len(batch) + 1]
    numbers = {"offset_dims": range(len(batch)), "collapsed_slice_dims": axes, "start_index_map": axes}
    found = hlo.gather(x, hlo.joined([row, column], 0), dimension_numbers=numbers, slice_sizes=[*batch, 1, 1])
    is_found = hlo.repeated(is_inside, batch)
    diagonals = hlo.select(is_found, found, hlo.repeated(op["padding_value"], static_shape(found)))
    return hlo.reshape(diagonals, [*batch, longest]) if shape[1] == 1 else diagonals
