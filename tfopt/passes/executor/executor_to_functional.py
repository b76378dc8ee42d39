"""Dissolve every graph into the block around it. Program order takes the place of control edges.

    %0 = tf_executor.graph {
      %a, %c = island wraps "tf.Neg"(%x)      =>      %0 = "tf.Neg"(%x)
      fetch %a }

Only graphs of islands can be dissolved: Switch, Merge and their kin have no functional form. Nor has a graph
that would do something else in one order. That is an error, but in a model's library, where the graph stays.
"""

from tfopt import quirks
from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION, is_in_model
from tfopt.dialects.tf_executor import GRAPH, ISLAND, has_control_flow
from tfopt.dialects.tf_executor.islands import contents, control_of, outputs
from tfopt.dialects.tf_executor.one_order import obstacle_to_one_order
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    graphs = function.walk(GRAPH, post_order=True)
    for graph in graphs:
        is_checked = (is_in_model(graph) or not quirks.enabled()) and not has_control_flow(graph)
        obstacle = obstacle_to_one_order(graph) if is_checked else None
        if obstacle is None:
            dissolve(graph)
        elif not function.has_attr(LIBRARY_FUNCTION):
            raise function.error(
                f"the graph cannot be put in one order, because {obstacle}; "
                "-tf-output-arrays and -tf-prune-unused-nodes choose a part of a model"
            )
    return bool(graphs)


def dissolve(graph: Operation) -> None:
    """Replace a graph by the ops of its islands, or raise and leave it as it was."""
    islands = contents(graph)
    for island in islands:
        _check_liftable(island)
    for island in islands:
        for op in contents(island):
            op.move_before(graph)
        for result, value in outputs(island):
            result.replace_uses(value)
    graph.replace_with([value for _, value in outputs(graph)])


def _check_liftable(op: Operation) -> None:
    if op.name != ISLAND:
        raise op.op_error(f"is not supported for lifting out of {GRAPH}, expected {ISLAND}")
    for user in control_of(op).users():
        if user.block is not op.block:
            raise user.op_error(f"uses a control value, so it cannot be lifted out of {GRAPH}")
