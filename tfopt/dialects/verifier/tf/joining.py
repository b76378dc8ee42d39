"""Ops that join tensors, or split one into several."""

from collections.abc import Sequence

from tfopt.dialects.type_rules import shapes_compatible
from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import differ, integer, integers, may_have_rank, require
from tfopt.ir import Operation, Type, Value

RULES = Rules()


def _check_alike(op: Operation, types: Sequence[Type], is_one_axis_free: bool) -> None:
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


@RULES.on_signature("tf.Concat", "tf.ConcatV2")
def concat(op: Operation) -> None:
    values = list(op.operand_types)
    axis = values.pop(0 if op.name == "tf.Concat" else -1)
    require(
        op,
        may_have_rank(axis, 0, 1),
        "requires axis to be of scalar type (or vector type for older versions)",
    )
    _check_alike(op, values, is_one_axis_free=True)


@RULES.on_signature("tf.ConcatOffset")
def concat_offset(op: Operation) -> None:
    axis, *shapes = op.operand_types
    require(op, len(shapes) >= 2, f"requires N to be at least 2, got {len(shapes)}")
    counts = f"got sizes {len(shapes)} and {len(op.results)}"
    require(
        op, len(shapes) == len(op.results), f"requires sizes of shapes and offsets to be the same, {counts}"
    )
    require(op, may_have_rank(axis, 0), f"requires concat_dim to be a scalar, got tensor of rank {axis.rank}")
    length = None
    for index, (shape, offset) in enumerate(zip(shapes, op.result_types, strict=True)):
        is_compatible = shapes_compatible(shape.shape, offset.shape)
        require(op, is_compatible, f"requires operand and result {index} to have compatible shapes")
        operand = f"requires shape tensor operand {index} to be of"
        require(op, may_have_rank(shape, 1), f"{operand} rank 1, got tensor of rank {shape.rank}")
        if differ(length, shape.size):
            found = f"length {length}, got tensor (rank 1) of length {shape.size}"
            raise op.op_error(f"requires shape tensor (rank 1) operand {index} to be of {found}")
        length = shape.size if length is None else length


@RULES.on_signature("tf.Pack")
def pack(op: Operation) -> None:
    _check_alike(op, op.operand_types, is_one_axis_free=False)
    rank = next((type.rank for type in op.operand_types if type.rank is not None), None)
    axis = op.integer("axis", 0)
    if rank is not None and not -rank - 1 <= axis <= rank:
        raise op.error(
            f"attribute 'axis' should be within range [{-rank - 1}, {rank + 1}); actual value: {axis}"
        )


@RULES.on_signature("tf.Unpack")
def unpack(op: Operation) -> None:
    shape = op.operands[0].type.shape
    axis = op.integer("axis", 0)
    if shape is not None:
        rank = len(shape)
        require(op, -rank <= axis < rank, f"axis attribute must be in the range of [-{rank}, {rank})")
        require(op, not differ(shape[axis], len(op.results)), f"result count must be equal to {shape[axis]}")


def _size_to_split(op: Operation, value: Value, split_dim: Value) -> int | None:
    require(op, may_have_rank(split_dim.type, 0), "split dimension should be an integer scalar tensor")
    shape = value.type.shape
    axis = integer(split_dim)
    require(op, shape != (), "cannot split scalar input tensor")
    if shape is None or axis is None:
        return None
    require(
        op,
        -len(shape) <= axis < len(shape),
        f"split dimension must be in range [-{len(shape)}, {len(shape)})",
    )
    return shape[axis]


@RULES.on_constants("tf.Split")
def split(op: Operation) -> None:
    split_dim, value = op.operands
    size = _size_to_split(op, value, split_dim)
    if size is not None and op.results and size % len(op.results):
        axis = (integer(split_dim) or 0) % (value.type.rank or 1)
        raise op.op_error(f"dimension #{axis} not divisible by the number of result tensors")


@RULES.on_constants("tf.SplitV")
def split_v(op: Operation) -> None:
    value, size_splits, split_dim = op.operands
    shape = size_splits.type.shape
    if shape is None:
        return
    expected = f"split sizes should be a 1D tensor of {len(op.results)} elements"
    require(op, len(shape) == 1 and not differ(shape[0], len(op.results)), expected)
    size = _size_to_split(op, value, split_dim)
    parts = integers(size_splits)
    if size is None or parts is None:
        return
    require(op, parts.count(-1) <= 1, "cannot have more than one dynamic dimension in split sizes")
    total = sum(part for part in parts if part != -1)
    if total > size or (total < size and -1 not in parts):
        rule = (
            "split sizes must sum up to be less than or equal to"
            if -1 in parts
            else "split sizes must sum up to"
        )
        raise op.op_error(f"{rule} the dimension size along split dimension, found {total} vs {size}")
