"""Ops that read or replace a box of a tensor."""

from itertools import islice

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.strided_slices import MASKS, strided_index
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import Size, length, rank_of, same_shape, same_size, subtract, unknown, with_rank
from tfopt.inference.view import Inferred
from tfopt.interpreter.constants import integer_constant
from tfopt.interpreter.folds import Folded
from tfopt.ir import ElementsAttr, Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank
from tfopt.opdefs.view import constant_integers


def _check_slice_bounds(op: OpView) -> None:
    starts, lengths = op.numbers(1), op.numbers(2)
    sizes = dict(enumerate(op.operands[0].type.shape or ()))
    if starts is None:
        for axis, extent in enumerate(lengths or ()):
            size = sizes.get(axis)
            message = "requires size[i] <= Di, even if begin[i] is unknown at compile time"
            require(size is None or extent <= size, message)
        return
    for axis, start in enumerate(starts):
        size = sizes.get(axis)
        extent = lengths[axis] if lengths and axis < len(lengths) else 0
        if extent == -1 and size is not None:
            extent = size - start
        found = dict(enumerate(op.result.type.shape or ())).get(axis)
        if lengths and extent != -1 and differ(found, extent):
            raise Refusal(
                f"requires output size to have the same size of slice, "
                f"got slice size {extent} and output size {found}"
            )
        is_inside = start >= 0 and (size is None or start + extent <= size)
        require(is_inside, "requires 0 <= begin[i] <= begin[i] + size[i] <= Di")


@TF.verifier("Slice")
def verify_slice(op: OpView) -> None:
    input, begin, size = op.operand_types
    output = op.result.type
    require(may_have_rank(begin, 1), "requires begin operand to be 1D tensor")
    require(may_have_rank(size, 1), "requires size operand to be 1D tensor")
    if begin.size is None or size.size is None:
        return
    require(begin.size == size.size, "requires begin and size operands to have the same number of elements")
    message = "requires number of elements in begin and size are equal to input rank"
    require(not differ(begin.size, input.rank), message)
    ranks = f"got input rank {input.rank} and output rank {output.rank}"
    require(
        not differ(input.rank, output.rank),
        f"requires output to have the same rank as input, but {ranks}",
    )
    _check_slice_bounds(op)


@TF.shape("Slice")
def slice_shape(op: ShapeView, x: Shape, begin: Shape, size: Shape) -> Shape:
    """A size of -1 reaches to the end."""
    rank = same_size(length(begin), length(size), rank_of(x))
    starts = op.as_shape(1)
    sizes = op.numbers(2)
    if sizes is None:
        return same_shape(op.as_shape(2), unknown(rank))
    rests = zip(with_rank(x, len(sizes)), with_rank(starts, len(sizes)), strict=True)
    return tuple(subtract(*rest) if size == -1 else size for size, rest in zip(sizes, rests, strict=True))


def _check_strides(op: OpView) -> None:
    expected = None
    for name in ("begin", "end", "strides"):
        type = op[name].type
        if type.size is None and isinstance(constant := op.constant(name), ElementsAttr):
            type = constant.type
        if type.size is not None:
            require(type.rank == 1, "requires begin, end and strides to be 1D tensors")
            message = "requires begin, end and strides to have the same number of elements"
            require(not differ(expected, type.size), message)
            require(
                type.size < 32,
                "requires begin, end and strides operands with less than 32 elements",
            )
            expected = type.size
    require(0 not in (op.numbers("strides") or ()), "requires non-zero strides")
    require((op.integer("ellipsis_mask") & 0xFFFFFFFF).bit_count() <= 1, "cannot have multiple ellipses")


@TF.verifier("StridedSlice")
def verify_strided_slice(op: OpView) -> None:
    _check_strides(op)


def _check_index(size: Size, index: int | None, step: int) -> None:
    if size is not None:
        require(step > 0, "only stride 1 allowed on non-range indexing.")
        require(index is None or -size <= index < size, f"slice index {index} out of bounds.")


def _slice_size(size: Size, bounds: tuple[int, int] | None, step: int, from_start: int, to_end: int) -> Size:
    if size is None or (bounds is None and not (from_start and to_end)):
        return None
    start, stop = bounds or (None, None)
    return len(range(size)[None if from_start else start : None if to_end else stop : step])


@TF.shape("StridedSlice")
def strided_slice_shape(op: ShapeView, x: Shape, begin: Shape, end: Shape, strides: Shape) -> Inferred:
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
            raise Refusal(f"strides[{item}] must be non-zero")
        elif shrink_mask & bit:
            _check_index(next(remaining), bounds and bounds[0], step)
        else:
            sizes.append(_slice_size(next(remaining), bounds, step, begin_mask & bit, end_mask & bit))
    return Handle((*sizes, *remaining), *op.held(0))


@TF.fold("StridedSlice")
def slice_of_shape(op: OpView) -> Folded:
    """shape(x)[i:j]  =>  those sizes, when they are static"""
    query = op.operands[0].defined_by("tf.Shape")
    shape = query.operands[0].type.shape if query else None
    if shape is None or op.integer("new_axis_mask"):
        return None
    begin, end, strides = (constant_integers(bound) or [] for bound in op.operands[1:])
    match strided_index(begin, end, strides, [op.integer(mask) for mask in MASKS]):
        case [int(axis)] if -len(shape) <= axis < len(shape):
            selected = [shape[axis]]
            is_scalar = True
        case [slice() as axes]:
            selected = list(shape[axes])
            is_scalar = False
        case [whole] if whole is ...:
            selected = list(shape)
            is_scalar = False
        case _:
            return None
    sizes = [size for size in selected if size is not None]
    if sizes != selected:
        return None
    type = op.result.type
    return integer_constant(sizes, type.element, () if type.size is None and is_scalar else type.static_shape)


@TF.verifier("StridedSliceGrad")
def verify_strided_slice_grad(op: OpView) -> None:
    shape = op.operands[0].type
    require(may_have_rank(shape, 1), f"'shape' operand must be 1D tensor, but got {shape.rank}D tensor")
    _check_strides(op)


@TF.shape("StridedSliceGrad")
def strided_slice_grad_shape(
    op: ShapeView, shape: Shape, begin: Shape, end: Shape, strides: Shape, dy: Shape
) -> Shape:
    return op.as_shape(0)


@TF.shape("XlaDynamicSlice")
def dynamic_slice_shape(op: ShapeView, x: Shape, starts: Shape, sizes: Shape) -> Shape:
    return op.as_shape(2)


@TF.shape("InplaceAdd InplaceSub InplaceUpdate TensorStridedSliceUpdate XlaDynamicUpdateSlice")
def slice_update_shape(op: ShapeView, x: Shape, *update: Shape) -> Shape:
    return x
