"""Passes that turn a module with device regions into graphs that TensorFlow can export."""

from tfopt.passes.definition import FUNCTION, Option, Pass, Pipeline

TITLE = "Export to executor graphs"

_LEGACY = Option(
    "legacy-graph-export", True, "Keep islands whole, and their control edges; if false, one island an op"
)

PASSES = [
    Pipeline(
        "tf-dialect-to-executor-v1",
        "export.dialect_to_executor_v1",
        "Make each function a graph of single ops, for a TensorFlow 1 session",
        takes_models=False,
    ),
    Pipeline(
        "tf-dialect-to-executor-v2",
        "export.dialect_to_executor_v2",
        "Make each function a graph of single ops, with the control edges that side effects need",
        takes_models=False,
    ),
    Pass(
        "tf-replicate-to-island",
        "export.replicate_to_island",
        "Replace each replicate by an island for each replica",
        _LEGACY,
        on=FUNCTION,
        takes_models=False,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-parallel-execute-to-islands",
        "export.parallel_execute_to_islands",
        "Replace each parallel_execute by an island for each region",
        _LEGACY,
        on=FUNCTION,
        takes_models=False,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-launch-to-device-attribute",
        "export.launch_to_device_attribute",
        "Replace each launch by its ops, which get its device",
        _LEGACY,
        on=FUNCTION,
        takes_models=False,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-replica-id-to-device-ordinal",
        "export.replica_id_to_device_ordinal",
        "Tell each embedding enqueue op which TPU of its host it feeds",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-tpu-colocate-splits",
        "export.tpu_colocate_splits",
        "Place each split with the op that gives its input",
        on=FUNCTION,
        takes_models=False,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-convert-to-legacy-compile-and-replicate-attributes",
        "export.legacy_attributes",
        "Spell the replication attributes as _tpu_replicate",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-tpu-v1-island-inlining",
        "export.tpu_v1_island_inlining",
        "Inline the TPU islands that were outlined into a nested module",
        takes_models=False,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-device-convert-launch-func-to-tf-call",
        "export.launch_func_to_call",
        "Replace each launch_func by a partitioned call on its device",
        minds_graph_edges=True,
    ),
    Pass(
        "prepare-tpu-computation-for-tf-export",
        "export.prepare_tpu_computation",
        "Spell shardings and host transfers as TensorFlow's graph compiler reads them",
        takes_models=False,
    ),
    Pass(
        "verify-input-dialect-to-executor-pass",
        "export.verify_input",
        "Check that a function can be turned into a graph",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-verify-for-export",
        "export.verify_for_export",
        "Check that each function is one graph of single ops",
        minds_graph_edges=True,
    ),
]
