"""Graphs and islands that hold nothing worth the wrapping."""

from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import ISLAND, TF_EXECUTOR, data_operands, is_empty
from tfopt.dialects.tf_executor.anchors import has_lost_edges
from tfopt.dialects.tf_executor.islands import contents, outputs
from tfopt.dialects.tf_executor.one_order import obstacle_to_one_order
from tfopt.ir import Operation
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome

_TRIGGER = "tf_executor.ControlTrigger"


@TF_EXECUTOR.rewrite("graph")
def empty_graph(op: Operation, rewriter: Rewriter) -> Outcome:
    """graph { fetch x }  =>  x"""
    return data_operands(op.body.terminator) if is_empty(op) else None


@TF_EXECUTOR.rewrite("graph")
def graph_of_one_island(op: Operation, rewriter: Rewriter) -> Outcome:
    """graph { island { ops } }  =>  ops"""
    island, fetch = op.body.first, op.body.terminator
    if island is None or island.name != ISLAND or island.next is not fetch:
        return None
    if is_in_model(op) and obstacle_to_one_order(op):
        return None
    for inner in contents(island):
        inner.move_before(op)
    yielded = dict(outputs(island))
    return [yielded.get(value, value) for value in data_operands(fetch)]


@TF_EXECUTOR.rewrite("island ControlTrigger")
def control_that_waits_for_nothing(op: Operation, rewriter: Rewriter) -> Outcome:
    """Delete an empty island or a trigger that has no operands and no data, and the edges from it."""
    if not _is_idle(op):
        return None
    for user in op.users():  # edges from other idle ops go too, or a long fetch would be rebuilt for each
        user.set_operands([value for value in user.operands if value.op is None or not _is_idle(value.op)])
    rewriter.erase(op)
    return EDITED


def _is_idle(op: Operation) -> bool:
    if op.operands or len(op.results) != 1:
        return False
    return op.name == _TRIGGER or (op.name == ISLAND and is_empty(op) and not has_lost_edges(op))


@TF_EXECUTOR.rewrite("island")
def island_that_passes_on_a_value(op: Operation, rewriter: Rewriter) -> Outcome:
    """island { yield x }  =>  x, when it has no control edges"""
    if op.operands or len(op.results) != 2 or op.results[1].has_uses() or not is_empty(op):
        return None
    if has_lost_edges(op) or op.body.terminator.operands[0].type is not op.results[0].type:
        return None
    return [op.body.terminator.operands[0], op.results[1]]
