"""The bridge for `jit_compile` functions on any one device: from a graph to outlined clusters.

    "tf.StatefulPartitionedCall"(%v)                   %old = "tf.ReadVariableOp"(%v)
      {f = @step, _XlaMustCompile = true}       =>     %new = "tf_device.cluster_func"(%old) {func = @step}
                                                       "tf.AssignVariableOp"(%v, %new)

TensorFlow runs these passes too, but has no flag for them.
"""

from tfopt.passes.definition import FUNCTION, OnEach, Stage, WithOptions


def run() -> list[Stage]:
    return [
        "tf-xla-validate-inputs",
        "tf-canonicalize-compile-and-replicate-attributes",
        "tf-executor-graph-pruning",
        "tf-executor-to-functional-conversion",
        "tf-guarantee-all-funcs-one-use",
        "tf-shape-inference",
        "tf-xla-cluster-formation",
        OnEach(FUNCTION, "canonicalize"),
        "tf-device-decompose-resource-ops-in-cluster",
        "tf-shape-inference",
        OnEach(FUNCTION, "canonicalize"),
        WithOptions("inline", default_pipeline=""),
        "tf-resource-op-lifting",
        "tf-device-cluster-outlining",
        "verify-clustering-pass",
    ]
