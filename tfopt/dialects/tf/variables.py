"""Resource and reference variables."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, require


@TF.verifier("VarHandleOp")
def verify_variable_handle(op: OpView) -> None:
    require(len(op.result.type.subtypes) == 1, "must have exactly one subtype in the result resource type")
