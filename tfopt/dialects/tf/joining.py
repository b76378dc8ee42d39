"""Ops that join tensors, split one, or pad it."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.strided_slices import MASKS
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    SCALAR,
    add,
    divide,
    insert,
    rank_of,
    replace,
    same_shape,
    same_size,
    scalars,
    size_at,
    subtract,
    unknown,
    with_rank,
)
from tfopt.inference.hooks import TRACE_ELEMENT, ElementSource
from tfopt.inference.vectors import element_at, few_integers_of, vector_length
from tfopt.inference.windows import pair_sums
from tfopt.interpreter.folds import Folded
from tfopt.ir import DenseAttr, Operation, Result, Shape, Type, Value
from tfopt.opdefs import OpView, Refusal, constant_of, require
from tfopt.opdefs.type_rules import differ, may_have_rank
from tfopt.opdefs.view import integers_of

if TYPE_CHECKING:
    from tfopt.inference.facts import Facts


def _check_alike(op: OpView, types: Sequence[Type], is_one_axis_free: bool) -> None:
    """The ranked types must have one shape, perhaps but for the first axis on which they differ."""
    common: list[int | None] | None = None
    free_axis = None
    for type in types:
        if type.shape is None:
            continue
        common = list(type.shape) if common is None else common
        if len(common) != type.rank:
            rule = f"is not compatible with preceding operands; expected rank: {len(common)}"
            raise op.error(f"operand type '{type}' {rule}")
        for axis, size in enumerate(type.shape):
            if axis != free_axis and differ(size, common[axis]):
                if not is_one_axis_free or free_axis is not None:
                    rule = f"is not compatible with preceding operands; expected dimension at index {axis}"
                    raise op.error(f"operand type '{type}' {rule}: {common[axis]}")
                free_axis = axis
            elif common[axis] is None:
                common[axis] = size


@TF.verifier("Pack")
def verify_pack(op: OpView) -> None:
    _check_alike(op, op.operand_types, is_one_axis_free=False)
    rank = next((type.rank for type in op.operand_types if type.rank is not None), None)
    axis = op.integer("axis")
    if rank is not None and not -rank - 1 <= axis <= rank:
        raise op.error(
            f"attribute 'axis' should be within range [{-rank - 1}, {rank + 1}); actual value: {axis}"
        )


@TF.shape("Pack")
def pack_shape(op: ShapeView, first: Shape, *others: Shape) -> Shape:
    item = same_shape(first, *others)
    return None if item is None else insert(item, op.integer("axis"), len(others) + 1)


@TF.on(TRACE_ELEMENT, "Pack")
def packed_element(facts: "Facts", op: Operation, index: int) -> ElementSource:
    if op.results[0].type.rank != 1 or index >= len(op.operands):
        return None
    return element_at(few_integers_of(facts.constant(op.operands[index])), 0)


def _tf_integer(value: Value, shape: tuple[int, ...]) -> int | None:
    """The one element of a `tf.Const` of this shape."""
    constant = constant_of(value) if value.defined_by("tf.Const") else None
    values = integers_of(constant) if isinstance(constant, DenseAttr) and constant.shape == shape else None
    return values[0] if values else None


def _takes_first_element(op: Operation) -> bool:
    bounds = [_tf_integer(bound, (1,)) for bound in op.operands[1:]]
    return bounds == [0, 1, 1] and [op.integer(mask, 0) for mask in MASKS] == [0, 0, 0, 0, 1]


@TF.fold("Pack")
def repacked_shape(op: OpView) -> Folded:
    """pack(shape(x)[0], c1, ..., ck)  =>  shape(x), when the type of x is ? x c1 x ... x ck"""
    match op.operands:
        case [Result("tf.StridedSlice", [Result("tf.Shape", [x]) as shape, *_]) as first, *rest] if rest:
            if op.integer("axis") or shape.type is not op.result.type or not _takes_first_element(first.op):
                return None
            sizes = [_tf_integer(size, ()) for size in rest]
            return shape if None not in sizes and x.type.shape == (None, *sizes) else None
    return None


@TF.verifier("Unpack")
def verify_unpack(op: OpView) -> None:
    shape = op.operands[0].type.shape
    axis = op.integer("axis")
    if shape is not None:
        rank = len(shape)
        require(-rank <= axis < rank, f"axis attribute must be in the range of [-{rank}, {rank})")
        require(not differ(shape[axis], len(op.results)), f"result count must be equal to {shape[axis]}")


@TF.shape("Unpack")
def unpack_shape(op: ShapeView, x: Shape) -> list[Shape]:
    if x is not None:
        same_size(size_at(x, op.integer("axis")), len(op.results))
        x = replace(x, op.integer("axis"))
    return [x] * len(op.results)


@TF.verifier("Concat ConcatV2")
def verify_concat(op: OpView) -> None:
    values = list(op.operand_types)
    axis = values.pop(0 if op.name == "tf.Concat" else -1)
    require(
        may_have_rank(axis, 0, 1),
        "requires axis to be of scalar type (or vector type for older versions)",
    )
    _check_alike(op, values, is_one_axis_free=True)


def _concatenate(pieces: Sequence[Shape], axis: int | None) -> Shape:
    rank = next((len(piece) for piece in pieces if piece is not None), None)
    require(rank != 0, "Can't concatenate scalars (use tf.stack instead)")
    if rank is None:
        return None
    ranked = [with_rank(piece, rank) for piece in pieces]
    if axis is None:
        return unknown(rank)
    total = reduce(add, [size_at(piece, axis) for piece in ranked])
    return replace(same_shape(*(replace(piece, axis, None) for piece in ranked)), axis, total)


@TF.shape("Concat")
def concat_shape(op: ShapeView, axis: Shape, *pieces: Shape) -> Shape:
    scalars(axis)
    return _concatenate(pieces, op.number(0))


@TF.shape("ConcatV2")
def concat_v2_shape(op: ShapeView, first: Shape, *rest: Shape) -> Shape:
    *pieces, axis = first, *rest
    scalars(axis)
    return _concatenate(pieces, op.number(len(pieces)))


@TF.on(TRACE_ELEMENT, "ConcatV2")
def concatenated_element(facts: "Facts", op: Operation, index: int) -> ElementSource:
    for piece in op.operands[:-1]:
        size = vector_length(piece)
        if size is None:
            break
        if index < size:
            return piece, index
        index -= size
    return None


def _size_to_split(op: OpView, value: Value, split_dim: Value) -> int | None:
    require(may_have_rank(split_dim.type, 0), "split dimension should be an integer scalar tensor")
    shape = value.type.shape
    axis = op.number("split_dim")
    require(shape != (), "cannot split scalar input tensor")
    if shape is None or axis is None:
        return None
    require(
        -len(shape) <= axis < len(shape),
        f"split dimension must be in range [-{len(shape)}, {len(shape)})",
    )
    return shape[axis]


@TF.verifier("Split")
def verify_split(op: OpView) -> None:
    split_dim, value = op.operands
    size = _size_to_split(op, value, split_dim)
    if size is not None and op.results and size % len(op.results):
        axis = (op.number("split_dim") or 0) % (value.type.rank or 1)
        raise Refusal(f"dimension #{axis} not divisible by the number of result tensors")


@TF.shape("Split")
def split_shape(op: ShapeView, dim: Shape, x: Shape) -> list[Shape]:
    axis = op.scalar(0)
    if axis is None:
        return [unknown(rank_of(x))] * len(op.results)
    return [replace(x, axis, divide(size_at(x, axis), len(op.results)))] * len(op.results)


@TF.verifier("SplitV")
def verify_split_v(op: OpView) -> None:
    value, size_splits, split_dim = op.operands
    shape = size_splits.type.shape
    if shape is None:
        return
    expected = f"split sizes should be a 1D tensor of {len(op.results)} elements"
    require(len(shape) == 1 and not differ(shape[0], len(op.results)), expected)
    size = _size_to_split(op, value, split_dim)
    parts = op.numbers("size_splits")
    if size is None or parts is None:
        return
    require(parts.count(-1) <= 1, "cannot have more than one dynamic dimension in split sizes")
    total = sum(part for part in parts if part != -1)
    if total > size or (total < size and -1 not in parts):
        rule = (
            "split sizes must sum up to be less than or equal to"
            if -1 in parts
            else "split sizes must sum up to"
        )
        raise Refusal(f"{rule} the dimension size along split dimension, found {total} vs {size}")


@TF.shape("SplitV")
def split_v_shape(op: ShapeView, x: Shape, size_splits: Shape, dim: Shape) -> list[Shape]:
    """One size may be -1, and takes what the others leave."""
    axis = op.scalar(2)
    sizes = op.numbers(1)
    require(x != SCALAR, "Can't split scalars")
    if x is None or axis is None:
        return [unknown(rank_of(x))] * len(op.results)
    whole = size_at(x, axis)
    if sizes is None:
        return [replace(x, axis, None)] * len(op.results)
    require(sizes.count(-1) < 2, "size_splits can only have one -1")
    given = sum(size for size in sizes if size != -1)
    rest = subtract(whole, given) if -1 in sizes else same_size(whole, given)
    return [replace(x, axis, rest if size == -1 else size) for size in sizes]


@TF.shape("Pad PadV2 MirrorPad MirrorPadGrad")
def pad_shape(op: ShapeView, x: Shape, paddings: Shape, *value: Shape) -> Shape:
    rows, columns = with_rank(paddings, 2)
    same_size(columns, 2)
    amounts = op.numbers(1)
    rank = same_size(rank_of(x), rows, None if amounts is None else len(amounts) // 2)
    if amounts is None or rank is None:
        return unknown(rank)
    change = subtract if op.name == "tf.MirrorPadGrad" else add
    return tuple(map(change, with_rank(x, rank), pair_sums(amounts)))
