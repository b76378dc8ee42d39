"""Passes between the HLO dialects."""

from tfopt.passes.definition import Pass

TITLE = "HLO dialects"

PASSES = [
    Pass(
        "hlo-legalize-to-stablehlo",
        "hlo.hlo_to_stablehlo",
        "Rename MHLO ops to StableHLO",
        takes_models=False,
    ),
    Pass(
        "stablehlo-legalize-to-hlo",
        "hlo.stablehlo_to_hlo",
        "Rename StableHLO ops to MHLO",
        takes_models=False,
    ),
    Pass(
        "tf-xla-callmodule-op-to-stablehlo-pass",
        "hlo.xla_call_module",
        "Replace each tf.XlaCallModule by the ops of its module",
        takes_models=False,
    ),
]
