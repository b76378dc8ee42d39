"""Express `tf` ops by simpler ones, as the lowerings to HLO and to TFLite do first.

    Softmax(%x)     =>     %e = Exp(%x - Max(%x));  %e / Sum(%e)

New ops are lowered in turn. They get no `device`, and no attribute that starts with `_`. The default rules
are all but those of `tf.Softmax` and `tf.LogSoftmax`; those before HLO leave the ops that HLO expresses
better.
"""

from tfopt.ir import Operation
from tfopt.passes.lowering.lower_tf import (
    activations,
    arithmetic,
    blocks,
    dequantization,
    fake_quantization,
    filling,
    gradients,
    images,
    joining,
    log_gamma,
    scattering,
)
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rule_set import RuleSet

ALL_RULES = RuleSet(
    activations.RULES,
    arithmetic.RULES,
    blocks.RULES,
    dequantization.RULES,
    fake_quantization.RULES,
    filling.RULES,
    gradients.RULES,
    images.RULES,
    joining.RULES,
    log_gamma.RULES,
    scattering.RULES,
)
DEFAULT_RULES = ALL_RULES.without("tf.Softmax", "tf.LogSoftmax")
PRE_HLO_RULES = ALL_RULES.without(
    "tf.Dequantize",
    "tf.Expm1",
    "tf.IsFinite",
    "tf.IsInf",
    "tf.Lgamma",
    "tf.OnesLike",
    "tf.TensorScatterUpdate",
    "tf.ZerosLike",
)


def run(function: Operation, *, default_patterns: bool = True, pre_hlo_patterns: bool = True) -> bool:
    if default_patterns:
        apply_greedily(function, ALL_RULES if pre_hlo_patterns else DEFAULT_RULES)
    else:
        apply_greedily(function, PRE_HLO_RULES if pre_hlo_patterns else None)
    return True
