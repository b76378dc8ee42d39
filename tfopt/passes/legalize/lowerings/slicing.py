"""Ops that cut a part out of a tensor, or put one in."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from tfopt.dialects.tf.strided_slices import MASKS, Index, index_by_axis, strided_index
from tfopt.inference.algebra import axis_in
from tfopt.ir import Value
from tfopt.opdefs import OpView, Refusal, require
from tfopt.passes.legalize.builder import Extent, TargetBuilder
from tfopt.passes.legalize.operands import constant_axis, constant_list, known_size, rank, static_shape
from tfopt.passes.legalize.tables import NATIVE, PORTABLE


def _slice_sizes(op: OpView) -> list[int]:
    """With each -1 worked out."""
    x, sizes = op["input"], constant_list(op, "size")
    require(len(sizes) == rank(x), "requires a size for each axis")
    return [
        known_size(x, axis) - constant_list(op, "begin")[axis] if size == -1 else size
        for axis, size in enumerate(sizes)
    ]


@NATIVE.on("tf.Slice", "tf.XlaDynamicSlice")
def slice_of_known_size(op: OpView, hlo: TargetBuilder) -> Value:
    """slice(x, starts, sizes)  =>  dynamic_slice(x, starts[0], starts[1], ...)"""
    x, starts, _ = op.operands
    sizes = _slice_sizes(op) if op.name == "tf.Slice" else constant_list(op, "size_indices")
    return hlo.dynamic_slice(x, *hlo.items_of(starts, rank(x)), slice_sizes=sizes)


@NATIVE.on("tf.Slice")
def slice_of_any_size(op: OpView, hlo: TargetBuilder) -> Value:
    """slice(x, starts, sizes)  =>  real_dynamic_slice from starts to starts + sizes, or for -1 to the end"""
    x, starts, sizes = op.operands
    if (shape := op.result.type.static_shape) is not None:
        return hlo.dynamic_slice(x, *hlo.items_of(starts, rank(x)), slice_sizes=shape)
    whole = hlo.as_vector(hlo.extents(x), starts.type.element)
    ends = hlo.select(hlo.compare("EQ", sizes, -1), whole, hlo.add(starts, sizes))
    return hlo.real_dynamic_slice(x, starts, ends, hlo.like(1, whole))


@PORTABLE.on("tf.Slice")
def slice_at_known_place(op: OpView, hlo: TargetBuilder) -> Value | None:
    """slice(x, starts, sizes)  =>  the same, when both are constant"""
    starts = op.numbers("begin")
    if starts is None or op.result.type.size is None or op["input"].type.size is None:
        return None
    bounds = zip(starts, static_shape(op.result), strict=True)
    return hlo.sliced(op["input"], {axis: range(at, at + size) for axis, (at, size) in enumerate(bounds)})


@NATIVE.on("tf.XlaDynamicUpdateSlice")
def update_slice(op: OpView, hlo: TargetBuilder) -> Value:
    """update_slice(x, part, starts)  =>  dynamic_update_slice(x, part, starts[0], starts[1], ...)"""
    x, part, starts = op.operands
    return hlo.dynamic_update_slice(x, part, *hlo.items_of(starts, rank(x)))


@NATIVE.on("tf.InplaceUpdate")
def update_rows(op: OpView, hlo: TargetBuilder) -> Value:
    """inplace_update(x, i, v)  =>  for each j, a dynamic_update_slice of v[j] at i[j] mod the row count"""
    x, rows, updates = op.operands
    zeros = [hlo.scalar(0, like=rows)] * (rank(x) - 1)
    rows = hlo.tf.FloorMod(rows, hlo.as_scalar(hlo.extent(x, 0)))
    for at, row in enumerate(hlo.items_of(rows, known_size(rows, 0))):
        x = hlo.dynamic_update_slice(x, hlo.sliced(updates, {0: range(at, at + 1)}), row, *zeros)
    return x


def _pieces(hlo: TargetBuilder, x: Value, axis: int, sizes: Sequence[int]) -> list[Value]:
    return [hlo.sliced(x, {axis: range(*bounds)}) for bounds in pairwise(accumulate(sizes, initial=0))]


@NATIVE.on("tf.Split")
def split(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """split(axis, x)  =>  a slice of equal size for each result"""
    x, count = op["value"], len(op.results)
    axis = constant_axis(op, "split_dim", of=x)
    size = hlo.extent(x, axis)
    if isinstance(size, int):
        require(size % count == 0, f"cannot split {size} elements in {count} equal parts")
        return _pieces(hlo, x, axis, [size // count] * count)
    step, starts, ends = hlo.divide(size, count), list[Extent]([0] * rank(x)), hlo.extents(x)
    strides, pieces = hlo.as_vector([1] * rank(x)), list[Value]()
    for at in range(count):
        starts[axis], ends[axis] = hlo.multiply(step, at), hlo.multiply(step, at + 1)
        pieces.append(hlo.real_dynamic_slice(x, hlo.as_vector(starts), hlo.as_vector(ends), strides))
    return pieces


@NATIVE.on("tf.SplitV")
def split_by_sizes(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """split(x, sizes, axis)  =>  a slice for each size, where -1 is the rest"""
    x, sizes = op["value"], constant_list(op, "size_splits")
    axis = constant_axis(op, "split_dim", of=x)
    require(len(sizes) == len(op.results), "requires a size for each result")
    return _pieces(hlo, x, axis, [known_size(x, axis) - sum(sizes) - 1 if n == -1 else n for n in sizes])


@NATIVE.on("tf.Unpack")
def unpack(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """unpack(x, axis)  =>  reshape(slice(x)) for each result"""
    x = op["value"]
    axis = axis_in(op.integer("axis"), rank(x))
    extents = [hlo.extent(x, each) for each in range(rank(x)) if each != axis]
    return [hlo.reshaped(piece, extents) for piece in _pieces(hlo, x, axis, [1] * len(op.results))]


def _index_by_axis(op: OpView, begin: list[int], end: list[int], count: int) -> list[tuple[int, Index]]:
    """A strided slice of `count` axes, with no ellipsis. Each item comes with its position in `begin`."""
    index = strided_index(begin, end, constant_list(op, "strides"), list(map(op.integer, MASKS)))
    if index is None or index.count(...) > 1:
        raise Refusal("has an invalid index")
    items = index_by_axis(index, count)
    if items is None:
        raise Refusal("has more indices than axes")
    return items


def _constant_index(op: OpView, count: int) -> list[Index]:
    bounds = constant_list(op, "begin"), constant_list(op, "end")
    return [item for _, item in _index_by_axis(op, *bounds, count)]


def _positions(item: Index, size: int) -> range:
    if isinstance(item, slice):
        return range(size)[item]
    assert isinstance(item, int)
    require(-size <= item < size, f"has the index {item} on an axis of size {size}")
    return range(item % size, item % size + 1)


def _ascending(parts: dict[int, range]) -> tuple[dict[int, range], list[int]]:
    """The same positions in ascending order, and the axes where that reverses them."""
    turned = [axis for axis, part in parts.items() if part.step < 0]
    return parts | {axis: parts[axis][::-1] for axis in turned}, turned


@NATIVE.on("tf.StridedSlice")
def strided_slice(op: OpView, hlo: TargetBuilder) -> Value | None:
    """x[constant index]  =>  reshape(reverse(slice(x)))"""
    x = op["input"]
    if None in op.constants()[1:]:
        return None
    index = _constant_index(op, rank(x))
    cuts = dict(enumerate(item for item in index if item is not None))
    parts, turned = _ascending(
        {
            axis: _positions(item, known_size(x, axis))
            for axis, item in cuts.items()
            if item != slice(None, None, 1)
        }
    )
    cut = hlo.reversed(hlo.sliced(x, parts), turned)
    kept = (hlo.extent(cut, axis) for axis, item in cuts.items() if isinstance(item, slice))
    return hlo.reshaped(
        cut, [1 if item is None else next(kept) for item in index if not isinstance(item, int)]
    )


def _computed_window(
    op: OpView, hlo: TargetBuilder, whole: Sequence[int], part: Value
) -> tuple[list[Value], list[int], list[int]]:
    """Where `part` starts in a tensor of the shape `whole`, its size on each axis there, and its shape."""
    count = len(constant_list(op, "strides"))
    items = _index_by_axis(op, [0] * count, [0] * count, len(whole))
    begins, zero = hlo.items_of(op["begin"], count), hlo.scalar(0, like=op["begin"])
    starts, window, shape = list[Value](), list[int](), list[int]()
    for position, item in items:
        if item is None:
            shape.append(1)
            continue
        size = whole[len(window)]
        if isinstance(item, slice):
            require(item.step == 1, "requires constant bounds, or strides of 1")
            shape.append(size if item == slice(None, None, 1) else known_size(part, len(shape)))
        window.append(shape[-1] if isinstance(item, slice) else 1)
        if isinstance(item, slice) and item.start is None:
            starts.append(zero)
        else:
            begin = begins[position]
            starts.append(hlo.select(hlo.compare("LT", begin, zero), hlo.add(begin, size), begin))
    return starts, window, shape


@NATIVE.on("tf.StridedSlice")
def strided_slice_at_computed_place(op: OpView, hlo: TargetBuilder) -> Value:
    """x[:, i]  =>  reshape(dynamic_slice(x, 0, i)), where a negative i counts from the end"""
    starts, window, shape = _computed_window(op, hlo, static_shape(op["input"]), op.result)
    return hlo.reshaped(hlo.dynamic_slice(op["input"], *starts, slice_sizes=window), shape)


@NATIVE.on("tf.StridedSliceGrad")
def strided_slice_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """zeros with g at [index]  =>  pad(reverse(reshape(g))), or a dynamic_update_slice at a computed index"""
    gradient, shape = op["dy"], op.result.type.static_shape or constant_list(op, "shape")
    if op.numbers("begin") is None or op.numbers("end") is None:
        starts, window, _ = _computed_window(op, hlo, shape, gradient)
        zeros = hlo.full(0, shape, gradient.type.element)
        return hlo.dynamic_update_slice(zeros, hlo.reshaped(gradient, window), *starts)
    cuts = [item for item in _constant_index(op, len(shape)) if item is not None]
    parts, turned = _ascending(dict(enumerate(map(_positions, cuts, shape))))
    if not all(parts.values()):
        return hlo.full(0, shape, gradient.type.element)
    gradient = hlo.reversed(hlo.reshaped(gradient, list(map(len, parts.values()))), turned)
    margins = [(part[0], shape[axis] - part[-1] - 1) for axis, part in parts.items()]
    return hlo.padded(
        gradient, 0, margins, [part.step - 1 if len(part) > 1 else 0 for part in parts.values()]
    )
