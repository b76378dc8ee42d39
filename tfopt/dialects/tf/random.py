"""Random numbers."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank


@TF.verifier("RandomUniform")
def verify_random_uniform(op: OpView) -> None:
    require(may_have_rank(op.operands[0].type, 1), "shape must be 1D tensor")
