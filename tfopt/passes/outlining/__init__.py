"""Passes that move ops across the boundaries of clusters and replicates, and that outline regions."""

from tfopt.passes.definition import FUNCTION, Pass

TITLE = "Outlining clusters"

PASSES = [
    Pass(
        "tf-device-constant-sinking",
        "outlining.constant_sinking",
        "Copy into each cluster the constants that it uses",
        on=FUNCTION,
    ),
    Pass(
        "tf-hoist-broadcast-read",
        "outlining.hoist_broadcast_read",
        "Read the variables of the CPU once, before a replicate",
        on=FUNCTION,
    ),
    Pass(
        "tf-xla-broadcast",
        "outlining.xla_broadcast",
        "Feed a value that all replicas share to the first one only",
        on=FUNCTION,
    ),
    Pass(
        "tf-hoist-replicate-invariant-resource-writes",
        "outlining.hoist_invariant_writes",
        "Write a variable that all replicas share once, after the replicate",
        on=FUNCTION,
    ),
    Pass(
        "tf-device-cluster-outlining",
        "outlining.cluster_outlining",
        "Move the body of each cluster into a function",
    ),
    Pass(
        "tf-device-launch-outlining",
        "outlining.launch_outlining",
        "Move the body of each launch into a function",
    ),
    Pass(
        "tf-executor-tpu-v1-island-outlining",
        "outlining.island_outlining",
        "Move the islands that hold TPU computations into a nested module",
        takes_models=False,
        minds_graph_edges=True,
    ),
]
