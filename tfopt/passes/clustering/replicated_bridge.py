"""The first half of the TPU bridge: from a graph with marked ops to outlined clusters.

    %in = "tf.TPUReplicatedInput"(%a, %b)                 tf_device.replicate([%a, %b] as %in) {
    %y = "tf.Relu"(%in) {_tpu_replicate = "c"}     =>       %y = "tf_device.cluster_func"(%in) {func = @_func}
    %out:2 = "tf.TPUReplicatedOutput"(%y)                   tf_device.return %y }

Variables are read before each cluster and written after it, and what the TPU cannot run moves to the host.
"""

from tfopt.dialects.tf.tpu_names import COMPILATION_RESULT, METADATA, REPLICATED_OUTPUT
from tfopt.passes.definition import FUNCTION, OnEach, Stage, WithOptions


def run() -> list[Stage]:
    preserved = (METADATA, COMPILATION_RESULT, REPLICATED_OUTPUT)
    return [
        # Leave the executor dialect.
        "tf-tpu-validate-inputs",
        "tf-canonicalize-compile-and-replicate-attributes",
        WithOptions("tf-executor-graph-pruning", ops_to_preserve=preserved),
        "tf-executor-to-functional-conversion",
        "tf-guarantee-all-funcs-one-use",
        "tf-shape-inference",
        # Form the clusters.
        "tf-tpu-partitioned-op-conversion",
        "tf-tpu-reorder-replicate-partitioned-inputs",
        "tf-decompose-reduce-dataset",
        "tf-embedding-pipelining",
        "tf-embedding-sequencing",
        "tf-tpu-cluster-formation",
        "tf-guarantee-all-funcs-one-use",
        "tf-tpu-cleanup-cluster-attributes",
        # Simplify them, while launches keep the devices of ops safe.
        "tf-device-attribute-to-launch",
        OnEach(FUNCTION, "canonicalize"),
        "tf-device-decompose-resource-ops-in-cluster",
        "tf-tpu-host-computation-expansion",
        "tf-tpu-update-embedding-enqueue-op-inputs",
        "tf-launch-to-device-attribute",
        # Bring all their code inside, and their variables outside.
        "tf-functional-control-flow-to-regions",
        "inline",
        "tf-drop-while-shape-invariant-in-device-cluster",
        "tf-shape-inference",
        OnEach(FUNCTION, "canonicalize"),
        "tf-tpu-cleanup-cluster-attributes",
        "tf-resource-op-lifting",
        OnEach(FUNCTION, "canonicalize", "cse"),
        "tf-merge-control-flow",
        # Move to the host what must run there.
        "tf-mark-ops-for-outside-compilation",
        "tf-extract-head-tail-outside-compilation",
        "tf-extract-outside-compilation",
        "verify-no-outside-compilation-markers",
        # Outline.
        "tf-device-constant-sinking",
        "tf-resource-device-inference",
        "tf-hoist-broadcast-read",
        "tf-xla-broadcast",
        "tf-device-cluster-outlining",
        # Tell the compiler about each parameter.
        "tf-tpu-resource-read-for-write",
        "tf-device-mark-input-output-aliases",
        "tf-tpu-sharding-identification",
        "tf-tpu-resource-partition",
        "tf-annotate-parameter-replication",
        "tf-rewrite-tpu-embedding-ops",
        "tf-tpu-annotate-dynamic-shape-inputs",
        "tf-hoist-replicate-invariant-resource-writes",
        "verify-clustering-pass",
    ]
