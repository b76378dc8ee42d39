"""Passes that check a graph for XLA and gather its marked ops into clusters, and the bridges."""

from tfopt.passes.definition import FUNCTION, Pass, Pipeline

TITLE = "Forming clusters"

PASSES = [
    Pipeline(
        "tf-replicated-clustering-bridge-v2",
        "clustering.replicated_bridge",
        "Turn the TPU computations of a graph into outlined clusters",
        takes_models=False,
    ),
    Pipeline(
        "tf-replicated-clustering-bridge-v1",
        "clustering.session_bridge",
        "Move the TPU computations of a TensorFlow 1 graph into a nested module",
        takes_models=False,
    ),
    Pipeline(
        "tf-non-replicated-clustering-bridge",
        "clustering.non_replicated_bridge",
        "Turn the calls that XLA must compile into outlined clusters",
        takes_models=False,
    ),
    Pass(
        "tf-tpu-validate-inputs",
        "clustering.tpu_validate_inputs",
        "Check the replicas, clusters and shardings of a TPU graph",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-tpu-validate-session-inputs",
        "clustering.tpu_validate_session_inputs",
        "Warn of what the bridge does not support in a TensorFlow 1 graph",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-xla-validate-inputs",
        "clustering.xla_validate_inputs",
        "Check that no entry function is called, or marked for compilation",
        minds_graph_edges=True,
    ),
    Pass(
        "verify-clustering-pass",
        "clustering.verify_clustering",
        "Check that clustering has left only functional ops without marks",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-canonicalize-compile-and-replicate-attributes",
        "clustering.canonicalize_attributes",
        "Rewrite _tpu_replicate and _XlaMustCompile as the bridge spells them",
        on=FUNCTION,
        takes_models=False,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-tpu-partitioned-op-conversion",
        "clustering.partitioned_op_conversion",
        "Replace partitioned inputs and outputs by their V2 ops",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-tpu-reorder-replicate-partitioned-inputs",
        "clustering.reorder_inputs",
        "Turn a replicated input of partitioned inputs inside out",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-tpu-cluster-formation",
        "clustering.tpu_cluster_formation",
        "Gather the ops of each TPU computation into a cluster, and replicate it",
        takes_models=False,
    ),
    Pass(
        "tf-xla-cluster-formation",
        "clustering.xla_cluster_formation",
        "Wrap the outermost calls that XLA must compile in clusters",
        takes_models=False,
    ),
    Pass(
        "tf-device-cluster-formation",
        "clustering.device_cluster_formation",
        "Gather the ops of each device into launches",
        takes_models=False,
    ),
    Pass(
        "tf-device-attribute-to-launch",
        "clustering.attribute_to_launch",
        "Wrap each op that has a device in a launch",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-tpu-cleanup-cluster-attributes",
        "clustering.cleanup_cluster_attributes",
        "Remove placement and replication attributes from the ops of clusters",
        takes_models=False,
    ),
    Pass(
        "tf-xla-inline-device-ops",
        "clustering.inline_clusters",
        "Replace each cluster by its ops",
    ),
]
