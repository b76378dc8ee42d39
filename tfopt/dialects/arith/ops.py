"""Constants."""

from tfopt.dialects.arith import ARITH
from tfopt.ir import FloatAttr, IntegerAttr, IntegerType, ShapedType
from tfopt.opdefs import OpView, Refusal
from tfopt.opdefs.verifier.messages import unproven


@ARITH.verifier("constant")
def verify_constant(op: OpView) -> None:
    value = op.find("value")
    type = op.result.type
    if getattr(value, "type", None) is not type:
        raise unproven(op.operation, "all of {value, result} have same type")
    if isinstance(type, IntegerType) and type.sign:
        raise Refusal("integer return type must be signless")
    if not isinstance(value, IntegerAttr | FloatAttr) and not isinstance(type, ShapedType):
        raise Refusal("value must be an integer, float, or elements attribute")
