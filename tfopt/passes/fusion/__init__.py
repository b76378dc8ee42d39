"""Passes that merge neighbouring ops into one."""

from tfopt.passes.definition import FUNCTION, Pass

TITLE = "Fusion"

PASSES = [
    Pass(
        "tf-broadcast-fold",
        "fusion.broadcast_fold",
        "Let ops broadcast their operands themselves",
        on=FUNCTION,
    ),
    Pass(
        "tf-fused-kernel-matcher",
        "fusion.fused_kernel_matcher",
        "Fuse a convolution or a product with its bias and activation",
        on=FUNCTION,
    ),
    Pass(
        "tf-gpu-op-fusion", "fusion.gpu_op_fusion", "Fuse a batch norm with its sum and tf.Relu", on=FUNCTION
    ),
    Pass(
        "tf-data-optimization",
        "fusion.data_optimization",
        "Fuse the map and the batch of a dataset",
        on=FUNCTION,
    ),
]
