"""Bring convolutions and products into the form that quantization expects: constant weights, and a bias.

    Conv2D(%x, %w) -> FusedBatchNormV3     =>     BiasAdd(Conv2D(%x, %scaled), %bias)

Einsums become batched products, unless the target is XLA. Numeric checks and `tf.StopGradient` go, and so do
the identities that only `tf` ops use. Ops with the channels first are left alone.
"""

from tfopt.dialects.tf.identities import bypass_among_tf_ops
from tfopt.ir import DenseAttr, Operation, TensorType
from tfopt.passes.lowering import einsum
from tfopt.passes.quantization.prepare_lifting import fusions
from tfopt.passes.quantization.prepare_lifting.weights import WeightFolder
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

CLEAN_UP = RuleSet()
CLEAN_UP.on("tf.Identity")(bypass_among_tf_ops)


def run(function: Operation, *, target_opset: str = "TF") -> bool:
    folder = WeightFolder()
    rules = RuleSet(
        CLEAN_UP, fusions.RULES, RuleSet() if target_opset == "XLA" else einsum.RULES, folder.rules
    )
    if not apply_greedily(function, rules, after_round=folder.forget):
        raise function.error("quant-prepare-lifting failed.")
    return True


@CLEAN_UP.on("arith.constant")
def to_tf_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    value = op.attr("value", DenseAttr)
    return rewriter.const(value) if value and isinstance(value.type, TensorType) else None


@CLEAN_UP.on("tf.CheckNumerics", "tf.StopGradient")
def forward(op: Operation, rewriter: Rewriter) -> Outcome:
    return op.operands[0]
