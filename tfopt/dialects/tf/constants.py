"""Constants."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import broadcast_compatible
from tfopt.opdefs.verifier.messages import inference_error


@TF.verifier("Const")
def verify_const(op: OpView) -> None:
    inferred = getattr(op.find("value"), "type", op.result.type)
    if not broadcast_compatible(inferred, op.result.type):
        raise inference_error(op.operation, inferred)
