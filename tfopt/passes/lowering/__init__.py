"""Passes that express `tf` ops by other `tf` ops."""

from tfopt.passes.definition import FUNCTION, Option, Pass

TITLE = "Lowering"

PASSES = [
    Pass(
        "tf-lower-quantized", "lowering.lower_quantized", "Express tf.Dequantize by arithmetic", on=FUNCTION
    ),
    Pass(
        "tf-einsum", "lowering.einsum", "Express tf.Einsum by transposes and a batched product", on=FUNCTION
    ),
    Pass(
        "tf-batch-matmul-to-tf-einsum",
        "lowering.batch_matmul_to_einsum",
        "Express batched products by tf.Einsum",
        on=FUNCTION,
    ),
    Pass(
        "tf-unroll-batch-matmul",
        "lowering.unroll_batch_matmul",
        "Express batched products by one tf.MatMul for each matrix",
        on=FUNCTION,
    ),
    Pass(
        "test-tf-lower-tf",
        "lowering.lower_tf",
        "Express tf ops by simpler ones",
        Option("default-patterns", True, "Use the rules that precede the lowering to TFLite"),
        Option("pre-hlo-patterns", True, "Use the rules that precede the lowering to HLO"),
        on=FUNCTION,
        for_tests=True,
    ),
]
