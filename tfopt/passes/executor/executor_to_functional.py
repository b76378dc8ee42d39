"""Dissolve every graph into the block around it. Program order takes the place of control edges.

Only graphs of islands can be dissolved: Switch, Merge and their kin have no functional form.
"""

from tfopt.dialects.tf.model_marks import refuse_separate_fetches
from tfopt.dialects.tf_executor import GRAPH, ISLAND
from tfopt.ir import Operation
from tfopt.rewrite.islands import contents, control_of, outputs


def run(function: Operation) -> None:
    refuse_separate_fetches(function)
    for graph in function.walk(GRAPH, post_order=True):
        dissolve(graph)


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
