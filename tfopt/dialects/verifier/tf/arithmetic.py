"""Comparisons, reductions and linear algebra."""

from tfopt.dialects.type_rules import broadcast_shapes, can_broadcast, cast_compatible
from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import (
    differ,
    integer,
    integers,
    is_rank_below,
    may_have_rank,
    require,
)
from tfopt.dialects.verifier.traits import check_broadcast, inference_error
from tfopt.ir import I1, Operation, Shape, TensorType

RULES = Rules()


@RULES.on_signature("tf.Equal", "tf.NotEqual")
def equality(op: Operation) -> None:
    if op.flag("incompatible_shape_error", default=True):
        check_broadcast(op)


@RULES.on_signature("tf.ToBool")
def to_bool(op: Operation) -> None:
    if not cast_compatible(TensorType((), I1), op.result.type):
        raise inference_error(op, TensorType((), I1))


@RULES.on_constants("tf.All", "tf.Any")
def logical_reduction(op: Operation) -> None:
    input, axes = op.operands
    if not may_have_rank(axes.type, 0, 1):
        raise op.error("dimensions can only be 0D or 1D tensor")
    rank = input.type.rank
    for index, axis in enumerate(integers(axes) or ()):
        if rank is not None and axes.type.rank is not None and not -rank <= axis < rank:
            raise op.error(f"{index}-th dimension should be in the range of [-{rank}, {rank})")


@RULES.on_constants("tf.Cumprod", "tf.Cumsum", "tf.CumulativeLogsumexp")
def scan(op: Operation) -> None:
    x, axis_value = op.operands
    require(op, may_have_rank(axis_value.type, 0), "requires scalar axis operand")
    rank = x.type.rank
    axis = integer(axis_value)
    if rank is not None and axis is not None and not -rank <= axis < rank:
        raise op.error(f"axis operand should be within range [{-rank}, {rank}); actual value: {axis}")


@RULES.on_signature("tf.BatchMatMul", "tf.BatchMatMulV2")
def batch_matmul(op: Operation) -> None:
    (x, y), output = op.operand_types, op.result.type.shape
    require(op, not is_rank_below(x, 2), "requires lhs operand to have rank at least two")
    require(op, not is_rank_below(y, 2), "requires rhs operand to have rank at least two")
    if x.shape is None or y.shape is None:
        return
    shapes = f"batch dimensions for lhs shape '{x}' and rhs shape '{y}'"
    if op.name == "tf.BatchMatMul":
        require(op, not any(map(differ, x.shape[:-2], y.shape[:-2])), f"found mismatching {shapes}")
        batch: Shape = ()
    else:
        require(op, can_broadcast(x.shape[:-2], y.shape[:-2]), f"found incompatible broadcast {shapes}")
        batch = broadcast_shapes(x.shape[:-2], y.shape[:-2])
    if output is None:
        return
    rank = max(len(x.shape), len(y.shape))
    require(op, len(output) == rank, f"found invalid output rank, expected {rank} but got {len(output)}")
    for size, found in zip(batch or (), output, strict=False):
        if differ(size, found):
            raise op.op_error(
                f"has mismatching input batch dimension {size} and output batch dimension {found}"
            )
    rows = x.shape[-1 if op.flag("adj_x") else -2]
    columns = y.shape[-2 if op.flag("adj_y") else -1]
    for name, size, found in ("row", rows, output[-2]), ("col", columns, output[-1]):
        if differ(size, found):
            raise op.op_error(f"found invalid output dimension on {name}, expected {size} but got {found}")


@RULES.on_signature("tf.Einsum")
def einsum(op: Operation) -> None:
    require(op, len(op.operands) in (1, 2), "must have 1 or 2 operands")


@RULES.on_signature("tf.Qr")
def qr(op: Operation) -> None:
    require(
        op, not is_rank_below(op.operands[0].type, 2), "requires ranked input tensor to be of rank 2 or more"
    )
