"""Passes that lower `tf` ops to HLO."""

from tfopt.passes.definition import FUNCTION, Option, Pass, Pipeline

TITLE = "Lowering to HLO"

PASSES = [
    Pass(
        "xla-legalize-tf",
        "legalize.xla_legalize_tf",
        "Lower tf ops to mhlo",
        Option("legalize-chlo", True, "Expand chlo ops too"),
        Option("use-tf2xla-fallback", False, "Also lower the ops for which TensorFlow runs XLA's kernels"),
        Option("device-type", "INVALID_DEVICE_TYPE", "Whose kernels: only XLA_CPU_JIT has any"),
        Option("prefer-tf2xla", False, "With the fallback, try it first"),
        takes_models=False,
    ),
    Pass(
        "tfxla-verify-legalization",
        "legalize.verify_legalization",
        "Report ops that are not lowered to mhlo",
        Option("legalize-chlo", True, "Report chlo ops too"),
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tfxla-device-specific-transforms",
        "legalize.device_specific_transforms",
        "Choose the device's random number algorithm",
        Option("device-type", "", "XLA_CPU_JIT or XLA_GPU_JIT"),
        on=FUNCTION,
        takes_models=False,
    ),
    Pipeline(
        "tf-to-hlo-pipeline",
        "legalize.to_hlo_pipeline",
        "Lower a function main, with its loops, lists and variables, to mhlo",
        takes_models=False,
    ),
    Pipeline(
        "tf-lower-to-mlprogram-and-hlo",
        "legalize.to_mlprogram_and_hlo",
        "Lower an imported SavedModel to stablehlo, with ml_program globals",
        takes_models=False,
    ),
]
