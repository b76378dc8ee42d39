"""Ops that join tensors, split one, or pad it."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.ir import Type, Value
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank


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


@TF.verifier("Concat ConcatV2")
def verify_concat(op: OpView) -> None:
    values = list(op.operand_types)
    axis = values.pop(0 if op.name == "tf.Concat" else -1)
    require(
        may_have_rank(axis, 0, 1),
        "requires axis to be of scalar type (or vector type for older versions)",
    )
    _check_alike(op, values, is_one_axis_free=True)


@TF.verifier("Pack")
def verify_pack(op: OpView) -> None:
    _check_alike(op, op.operand_types, is_one_axis_free=False)
    rank = next((type.rank for type in op.operand_types if type.rank is not None), None)
    axis = op.integer("axis")
    if rank is not None and not -rank - 1 <= axis <= rank:
        raise op.error(
            f"attribute 'axis' should be within range [{-rank - 1}, {rank + 1}); actual value: {axis}"
        )


@TF.verifier("Unpack")
def verify_unpack(op: OpView) -> None:
    shape = op.operands[0].type.shape
    axis = op.integer("axis")
    if shape is not None:
        rank = len(shape)
        require(-rank <= axis < rank, f"axis attribute must be in the range of [-{rank}, {rank})")
        require(not differ(shape[axis], len(op.results)), f"result count must be equal to {shape[axis]}")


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
