"""Constants, and their comparison."""

from tfopt.dialects.tfr import TFR
from tfopt.dialects.tfr.types import is_tensor
from tfopt.dialects.tfr.values import is_tfr_constant
from tfopt.ir import Attribute, bool_attr
from tfopt.ir.types import VectorType
from tfopt.opdefs import OpView, constant_of, require


@TFR.verifier("constant")
def verify_constant(op: OpView) -> None:
    constraint = "type attribute or string attribute or array attribute or flat symbol reference attribute"
    require(
        is_tfr_constant(op.operation.attributes["value"]),
        f"attribute 'value' failed to satisfy constraint: {constraint}",
    )


@TFR.verifier("constant_tensor")
def verify_constant_tensor(op: OpView) -> None:
    given, wanted = op["arg"].type, op.result.type
    if is_tensor(wanted):
        return
    if wanted.static_shape is None:
        raise op.operation.error("output type should be static and ranked.")
    if wanted.rank == 0:
        if given is not wanted.element:
            raise op.operation.error("input and output should have the same scalar types.")
    elif not isinstance(given, VectorType):
        raise op.operation.error("input can not be converted to an output tensor.")
    elif (given.shape, given.element) != (wanted.shape, wanted.element):
        raise op.operation.error("input and output should have same shape and element type.")


@TFR.fold("equal")
def fold_equal(op: OpView) -> Attribute | None:
    left, right = map(constant_of, op.operands)
    return None if left is None or right is None else bool_attr(left is right)
