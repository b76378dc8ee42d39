"""Ops that order elements, or tell them apart."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank


@TF.verifier("TopKV2")
def verify_top_k(op: OpView) -> None:
    require(op.operands[0].type.rank != 0, "requires input operand to have at least 1 dimension")
    require(may_have_rank(op.operands[1].type, 0), "requires k operand to be 0D tensor")
