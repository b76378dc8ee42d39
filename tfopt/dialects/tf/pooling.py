"""Pooling and its gradients."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank


@TF.verifier("MaxPoolGrad")
def verify_max_pool_grad(op: OpView) -> None:
    for name, type in zip(("orig_input", "orig_output", "grad"), op.operand_types, strict=True):
        require(may_have_rank(type, 4), f"requires {name} to be rank 4")
