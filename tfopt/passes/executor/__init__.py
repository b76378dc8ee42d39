"""Passes over tf_executor graphs: their islands and their control dependencies."""

from tfopt.passes.definition import FUNCTION, Option, Pass

TITLE = "Executor graphs"

PASSES = [
    Pass(
        "tf-functional-to-executor-conversion",
        "executor.functional_to_executor",
        "Wrap a function's body in a graph with one island",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-to-functional-conversion",
        "executor.executor_to_functional",
        "Replace graphs by the ops in their islands",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-graph-pruning",
        "executor.graph_pruning",
        "Delete the graph ops that nothing needs",
        Option("ops-to-preserve", (), "Names of ops that stay even if unused"),
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-island-coarsening",
        "executor.island_coarsening",
        "Merge islands into as few as possible",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-tpu-v1-island-coarsening",
        "executor.tpu_v1_island_coarsening",
        "Merge the islands of each TPU cluster",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-break-up-islands",
        "executor.break_up_islands",
        "Give each op its own island, with control edges that keep the order of effects",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-split-into-island-per-op",
        "executor.split_into_island_per_op",
        "Give each op its own island, without control edges",
        on=FUNCTION,
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-update-control-dependencies",
        "executor.update_control_dependencies",
        "Replace the control edges by those that side effects require",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-check-control-dependencies",
        "executor.check_control_dependencies",
        "Warn of control edges that side effects do not justify",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-executor-convert-control-to-data-outputs",
        "executor.convert_control_to_data_outputs",
        "Turn the control outputs of loop bodies into loop-carried values",
        Option(
            "composite-tpuexecute-side-effects",
            False,
            "Chain TPU executions on composite devices by device too",
        ),
        minds_graph_edges=True,
    ),
    Pass(
        "tf-test-resource-alias-analysis",
        "executor.resource_alias_remarks",
        "Report which resources may alias, as remarks",
        minds_graph_edges=True,
        for_tests=True,
    ),
    Pass(
        "tf-test-side-effect-analysis",
        "executor.side_effect_remarks",
        "Report which ops side effects put in order, as remarks",
        minds_graph_edges=True,
        for_tests=True,
    ),
]
