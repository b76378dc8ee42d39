"""Comparison, logic, bits and selection."""

from tfopt.dialects.tf import TF
from tfopt.ir import I1, TensorType
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import cast_compatible, differ, merge_shapes
from tfopt.opdefs.verifier.messages import inference_error
from tfopt.opdefs.verifier.traits import check_broadcast


@TF.verifier("Equal NotEqual")
def verify_equality(op: OpView) -> None:
    if op.flag("incompatible_shape_error"):
        check_broadcast(op.operation)


@TF.verifier("ToBool")
def verify_to_bool(op: OpView) -> None:
    if not cast_compatible(TensorType((), I1), op.result.type):
        raise inference_error(op.operation, TensorType((), I1))


@TF.verifier("Select")
def verify_select(op: OpView) -> None:
    condition, then, otherwise = op.operand_types
    require(cast_compatible(then, otherwise), "requires t and e have compatible shapes")
    data = otherwise if then.shape is None else then
    if not condition.shape or data.shape is None or condition.rank == data.rank:
        return
    require(
        condition.rank == 1,
        "requires that pred is a scalar OR has the same rank as t and e OR is a vector",
    )
    require(data.shape, "requires that t and e are nonscalar when pred is a vector")
    first = (merge_shapes(then.shape, otherwise.shape) or (None,))[0]
    message = "requires that, when pred is a vector, the shape matches the first dimension of t and e"
    require(not differ(condition.shape[0], first), message)
