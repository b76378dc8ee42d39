"""Lower TPU clusters to the ops that compile and execute them.

    %x = "tf.ReadVariableOp"(%v)                       %key = launch { "tf._TPUCompileMlir" }
    %y = "tf_device.cluster_func"(%x) {func = @f}  =>  launch { "tf.TPUExecuteAndUpdateVariables"(%v, %key) }
    "tf.AssignVariableOp"(%v, %y)

It takes what the replicated clustering bridge gives. All replicas share one compilation.
"""

from tfopt.passes.definition import Stage


def run(**_ignored: bool) -> list[Stage]:
    return [
        "tf-tpu-rewrite",
        "symbol-dce",
        "tf-replicate-invariant-op-hoisting",
        "tf-embedding-program-key",
        "tf-tpu-merge-variables-with-execute",
        "tf-extract-tpu-copy-with-dynamic-shape-op",
        "tf-tpu-colocate-composite-resource-ops",
        "tf-tpu-variable-runtime-reformatting",
    ]
