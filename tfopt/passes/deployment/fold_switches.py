"""Take the TensorFlow 1 branches whose predicates are computed from constants.

    %f, %t, %c = tf_executor.Switch %x, %false
    %a = "tf.Neg"(%t)                                =>      %y = "tf.Identity"(%x)
    %y, %i, %d = tf_executor.Merge %f, %a

All that the other side leads to goes, assignments and loops too, and a `Merge` that is left with one input
becomes an identity. An output that could only be dead is an error. The predicates of loops are left alone.
"""

from tfopt.dialects.tf.graph_facts import GraphFacts
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.dialects.tf_executor import GRAPH, SINK, SOURCE, control_operands, data_operands, source_of
from tfopt.dialects.tf_executor.islands import contents, control_of, new_island, wrap
from tfopt.dialects.tf_executor.prerequisites import SWITCHES
from tfopt.ir import CONTROL, I32, DenseAttr, NameLoc, Operation, TensorType, Value
from tfopt.opdefs.type_rules import is_ref
from tfopt.opdefs.view import integers_of
from tfopt.passes.executor.graph_pruning import prune

_MERGE = "tf_executor.Merge"


def run(module: Operation) -> bool:
    graphs = [graph for graph in module.walk(GRAPH) if any(op.name in SWITCHES for op in graph.body)]
    changes = [_fold(graph) for graph in graphs]
    return any(changes)


def _fold(graph: Operation) -> bool:
    """The ops come in an order in which only a `NextIteration` is used before it is computed."""
    facts = GraphFacts(CURRENT_PRODUCER)
    dead: set[Value] = set()
    doomed: list[Operation] = []
    for op in contents(graph):
        if _is_dead(op, dead):
            gone = [source_of(op), op] if op.name == SINK else [op]
            dead.update(result for each in gone for result in each.results)
            doomed += gone
        elif op.name == _MERGE and not dead.isdisjoint(op.operands):
            _narrow_merge(op, dead)
        elif op.name in SWITCHES and (side := _side_taken(op, facts)) is not None:
            dead.update(result for result in op.results[:-1] if result.index != side)
            _pass_on(op, op.operands[0], op.results[side], _waiting_for(op.operands[1]))
            doomed.append(op)
    fetch = graph.body.terminator
    for value in data_operands(fetch):
        if value in dead and value.op:
            raise value.op.error("this output is in a branch that is never taken, so it has no value")
    fetch.set_operands(value for value in fetch.operands if value not in dead)
    for op in reversed(doomed):
        op.erase()
    if doomed:
        prune(graph)
    return bool(doomed)


def _is_dead(op: Operation, dead: set[Value]) -> bool:
    if not dead:
        return False
    if op.name == _MERGE:
        entering = [value for value in data_operands(op) if not value.defined_by(SOURCE)]
        return bool(entering) and dead.issuperset(entering)
    return any(not dead.isdisjoint(each.operands) for each in op.walk())


def _side_taken(switch: Operation, facts: GraphFacts) -> int | None:
    if switch.operands[1].defined_by("tf_executor.LoopCond"):
        return None
    numbers = integers_of(facts.constant(switch.operands[1]))
    if numbers is None or len(numbers) != 1:
        return None
    last = len(switch.results) - 2
    return numbers[0] if 0 <= numbers[0] < last else last


def _waiting_for(value: Value) -> list[Value]:
    """A constant predicate may itself be inside a branch."""
    return [value.op.results[-1]] if value.op else []


def _pass_on(op: Operation, value: Value, result: Value, controls: list[Value]) -> Operation:
    """Replace one result of a Switch or a Merge, and its control result, by those of an identity."""
    name = "tf.RefIdentity" if is_ref(result.type) else "tf.Identity"
    identity = Operation(name, [value], [result.type], where=NameLoc(name_in_location(op)))
    island = new_island([identity], identity.results, [*control_operands(op), *controls], identity.where)
    island.move_before(op)
    result.replace_uses(island.results[0])
    op.results[-1].replace_uses(control_of(island))
    return island


def _narrow_merge(merge: Operation, dead: set[Value]) -> None:
    inputs = data_operands(merge)
    live = [value for value in inputs if value not in dead]
    index = merge.results[1]
    if len(live) > 1:
        if index.has_uses() and len(live) < len(inputs):
            raise merge.error("cannot remove a branch of a Merge whose index is used")
        merge.set_operands(value for value in merge.operands if value not in dead)
        if merge.has_attr("N"):
            merge.set_attr("N", len(live))
        return
    merge.set_operands(value for value in merge.operands if value.type is not CONTROL or value not in dead)
    island = _pass_on(merge, live[0], merge.results[0], [])
    if index.has_uses():
        number = DenseAttr.of(TensorType((), I32), [inputs.index(live[0])])
        constant = Operation("tf.Const", (), [index.type], {"value": number}, NameLoc("branch"))
        index.replace_uses(wrap(constant, before=merge, controls=[control_of(island)]).results[0])
    merge.erase()
