"""Graphs, islands, launches, clusters and initializers that hold nothing worth the wrapping."""

from tfopt.analysis.prerequisites import obstacle_to_one_order
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import GRAPH, ISLAND, data_operands, is_empty
from tfopt.dialects.tf_saved_model import SESSION_INITIALIZER
from tfopt.ir import STRING, ArrayAttr, Operation, SymbolRefAttr, Value
from tfopt.ir.functions import is_declaration
from tfopt.rewrite.anchors import has_lost_edges
from tfopt.rewrite.islands import contents, outputs
from tfopt.rewrite.parts import drop_results, without
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()

_TRIGGER = "tf_executor.ControlTrigger"


@RULES.on(GRAPH)
def empty_graph(op: Operation, rewriter: Rewriter) -> Outcome:
    """graph { fetch x }  =>  x"""
    return data_operands(op.body.terminator) if is_empty(op) else None


@RULES.on(GRAPH)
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


@RULES.on(ISLAND, _TRIGGER)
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


@RULES.on(ISLAND)
def island_that_passes_on_a_value(op: Operation, rewriter: Rewriter) -> Outcome:
    """island { yield x }  =>  x, when it has no control edges"""
    if op.operands or len(op.results) != 2 or op.results[1].has_uses() or not is_empty(op):
        return None
    if has_lost_edges(op) or op.body.terminator.operands[0].type is not op.results[0].type:
        return None
    return [op.body.terminator.operands[0], op.results[1]]


@RULES.on("tf_device.launch")
def empty_launch(op: Operation, rewriter: Rewriter) -> Outcome:
    """launch { return x }  =>  x"""
    returned = op.body.terminator.operands
    return list(returned) if is_empty(op) and len(returned) == len(op.results) else None


@RULES.on("tf_device.cluster")
def strings_through_cluster(op: Operation, rewriter: Rewriter) -> Outcome:
    """Drop the results that are strings from outside, unless they are assigned to a variable."""
    terminator = op.body.terminator
    if len(terminator.operands) != len(op.results):
        return None
    outer: dict[int, Value] = {
        result.index: value
        for result, value in zip(op.results, terminator.operands, strict=True)
        if result.type.element is STRING
        and not op.regions[0].defines(value)
        and all(user.name != "tf.AssignVariableOp" for user in result.users())
    }
    if not outer:
        return None
    terminator.set_operands(without(terminator.operands, outer))
    terminator.attributes = {}
    return drop_results(op, rewriter, outer, ())


@RULES.on(SESSION_INITIALIZER)
def empty_initializers(op: Operation, rewriter: Rewriter) -> Outcome:
    """Delete the initializers that do nothing, and the list of them once it is empty."""
    names = op.items("initializers", SymbolRefAttr) or []
    functions = {name: rewriter.symbols.function(op, name) for name in names}
    idle = {name: function for name, function in functions.items() if function and _does_nothing(function)}
    if names and not idle:
        return None
    for function in idle.values():
        rewriter.erase(function)
    if len(idle) == len(functions):
        return ()
    op.set_attr("initializers", ArrayAttr(name for name in names if name not in idle))
    return EDITED


def _does_nothing(function: Operation) -> bool:
    if is_declaration(function):
        return False
    return [op.name for op in function.body] in (["func.return"], ["tf.NoOp", "func.return"])
