"""Separate the TPU computations of a TensorFlow 1 graph from the rest, which may have v1 control flow.

    island wraps "tf.TPUReplicateMetadata"()               island wraps "tf.PartitionedCall"(%x)
    island wraps "tf.Relu"(%x) {_tpu_replicate}     =>       {f = @_tpu_v1_compat_outlined::@...}

No cluster is formed yet: the nested module is an input for the passes of the v2 bridge.
"""

from tfopt.passes.definition import Stage


def run() -> list[Stage]:
    return [
        "tf-tpu-validate-session-inputs",
        "tf-canonicalize-compile-and-replicate-attributes",
        "tf-guarantee-all-funcs-one-use",
        "tf-shape-inference",
        "tf-executor-tpu-v1-island-coarsening",
        "tf-executor-tpu-v1-island-outlining",
    ]
