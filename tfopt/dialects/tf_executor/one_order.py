"""Whether a graph may run as a plain sequence of its ops, with no edges."""

from functools import reduce
from operator import and_

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf_executor import (
    GRAPH,
    has_control_flow,
)
from tfopt.dialects.tf_executor.prerequisites import Prerequisites, edges_into, named_inner_nodes
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import CONTROL, Operation, functions
from tfopt.ir.symbols import symbol_uses
from tfopt.opdefs import is_terminator

_SEPARATE = "its outputs are run separately, and do not all have the same effects"


def obstacle_to_one_order(graph: Operation) -> str | None:
    """Why the graph would do something else if each run ran all its ops in turn, or None if it would not."""
    state = Statefulness(graph)
    if obstacle := _own_obstacle(graph, state):
        return obstacle
    if not model_marks.is_in_model(graph):
        return None
    if graph.parent is not None and graph.parent.has_attr(model_marks.CARRIES_EFFECTS):
        return "a caller orders its effects through the function's results"
    # One edge out of a call stands for any other only if all the callee's outputs have the same effects.
    pending, seen = [graph], set()
    for scope in pending:
        for user, name in symbol_uses(scope):
            callee = state.symbols.function(name)
            if callee is None or callee in seen or not state.is_observable(user):
                continue
            seen.add(callee)
            pending.append(callee)
            if any(_own_obstacle(inner, state) for inner in callee.walk(GRAPH)):
                return f"the outputs of '{functions.name_of(callee)}' may differ in their effects"
    return None


def _own_obstacle(graph: Operation, state: Statefulness) -> str | None:
    if has_control_flow(graph):
        return "it has v1 control flow"
    function = graph.parent
    assert function is not None
    ops = graph.regions[0].walk()
    alike = {op._signature or op.signature: op for op in ops}
    undeclared = [op for op in alike.values() if not is_terminator(op) and state.is_undeclared(op)]
    if undeclared and not _only_read(undeclared, graph):
        return "only its control edges order its reference variables or its calls"
    is_entry = functions.is_entry(function)
    if not is_entry and not function.has_attr(model_marks.LIBRARY_FUNCTION):
        return None
    if function.has_attr(model_marks.FETCHED_SEPARATELY):
        return _SEPARATE
    if named_inner_nodes(graph):
        return "the SavedModel may feed some of its inner nodes"
    if not is_entry and _waits_for_arguments(graph, state):
        return "some of its nodes wait for arguments that they do not use"
    telling = {signature for signature, op in alike.items() if state.is_observable(op)}
    observable = [island for op in ops if op._signature in telling and (island := graph.body.ancestor_of(op))]
    if not observable:
        return None
    found = Prerequisites(graph, state)
    fetched = [value for value in graph.body.terminator.operands if value.op is not None]
    runs = [found.of(value) for value in fetched if value.type is not CONTROL]
    if not (is_entry and runs):  # a caller may wait for any one result, or for all the control outputs
        runs.append(found.of_all(value for value in fetched if value.type is CONTROL))
    always_run = reduce(and_, runs)
    return None if all(found.own(island) & always_run for island in observable) else _SEPARATE


def _only_read(undeclared: list[Operation], graph: Operation) -> bool:
    """Whether nothing can write the references while the graph runs. A model's other outputs may."""
    are_reads = all(op.name == "tf.Identity" for op in undeclared)
    return are_reads and not model_marks.is_in_model(graph) and not any(symbol_uses(graph))


def _waits_for_arguments(graph: Operation, state: Statefulness) -> bool:
    """Whether a control edge from a stateless op is all that makes some op wait for an argument."""
    used: dict[Operation, int] = {}
    through_state: dict[Operation, int] = {}
    for island in graph.body.ops()[:-1]:
        uses = inherited = awaited = 0
        for edge in edges_into(island):
            if edge.op is None:
                uses |= 1 << edge.index
                continue
            inherited |= through_state.get(edge.op, 0)
            if edge.type is CONTROL:
                awaited |= used.get(edge.op, 0)
            else:
                uses |= used.get(edge.op, 0)
        if awaited & ~(uses | inherited):
            return True
        used[island] = uses
        is_stateful = any(map(state.is_stateful, island.regions[0].walk()))
        through_state[island] = inherited | uses if is_stateful else inherited
    return False
