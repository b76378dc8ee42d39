"""Give each op an island of its own, with control edges that keep the order that the old islands gave.

    island { "tf.AssignVariableOp"(%v, %x)               %c = island wraps "tf.AssignVariableOp"(%v, %x)
             "tf.ReadVariableOp"(%v) ... }       =>      island(%c) wraps "tf.ReadVariableOp"(%v)

An op waits for the ops that its side effects must follow. What the old island waited for now holds up its
first ops, and what waited for it now waits for its last ops; a `tf.NoOp` gathers several controls into one.
Only the islands directly in a function's graph are split. Those of a model, or of a graph with v1 control
flow, are left to `exact_splitting`.
"""

from tfopt import quirks
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import ISLAND, has_control_flow, is_empty, wrapped_op
from tfopt.dialects.tf_executor.islands import contents, control_of, fill, outputs, wrap
from tfopt.ir import FALSE, Operation, Value
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.functions import functions_in
from tfopt.opdefs.interfaces import is_functional_control_flow
from tfopt.passes.executor.exact_splitting import split_exactly
from tfopt.passes.executor.preconditions import only_graph

_Owed = dict[Operation, list[Value]]
"""For each op of a graph, the exit controls of the split islands whose data it used, the latest first."""


def run(module: Operation) -> bool:
    effects = SideEffects(module)

    def break_up(function: Operation) -> None:
        graph = only_graph(function)
        if is_in_model(graph) or (has_control_flow(graph) and not quirks.enabled()):
            split_exactly(graph, effects)
        else:
            _break_up_graph(graph, effects)

    attempt_each(break_up, functions_in(module))
    return True


def _break_up_graph(graph: Operation, effects: SideEffects) -> None:
    owed: _Owed = {}

    def break_up_island(island: Operation) -> None:
        if is_empty(island):
            fill(island)
        elif wrapped_op(island) is None:
            _retire(island, _split(island, effects), owed)

    # Backwards, so that the users of an island are in their final islands by the time that it is split.
    attempt_each(break_up_island, reversed([op for op in graph.body if op.name == ISLAND]))
    for op, controls in owed.items():
        if op.block is graph.body:
            _add_controls(op, controls[::-1])
    _fetch_stateful_flow(graph)


def _is_stateful_flow(op: Operation | None) -> bool:
    return op is not None and is_functional_control_flow(op) and op.attr("is_stateless") is FALSE


def _split(island: Operation, effects: SideEffects) -> Value:
    """Move each op out into a new island, and return the control that stands for them all."""
    ops = contents(island)
    order = Ordering(effects, island, nested=False)
    inner_producers = {op: [each.op for each in op.operands if each.block is island.body] for op in ops}
    feeding = {producer for each in inner_producers.values() for producer in each}
    entry = _gathered(_entry_controls(island), island)
    controls: dict[Operation, Value] = {}
    awaited: set[Operation] = set()
    for op in ops:
        predecessors = [each for each in order.predecessors(op) if each is not op]
        awaited.update(predecessors)
        waits_for = [controls[each] for each in predecessors]
        if not predecessors and (_is_stateful_flow(op) or not inner_producers[op]):
            waits_for = entry
        controls[op] = control_of(wrap(op, before=island, controls=waits_for))
    final = [op for op in ops if op not in awaited and (_is_stateful_flow(op) or op not in feeding)]
    return _gathered([controls[op] for op in final], island)[0]


def _entry_controls(island: Operation) -> list[Value]:
    """What an island waits for: its operands, and the islands whose results it passes straight through."""
    controls = list(island.operands)
    for value in island.body.terminator.operands:
        if value.op is not None and value.block is not island.body:
            if value.op.name != ISLAND:
                raise value.op.error("fetching non-island as dependency")
            controls.append(control_of(value.op))
    return controls


def _gathered(controls: list[Value], island: Operation) -> list[Value]:
    """At most one control, which stands for all of these."""
    if len(controls) < 2:
        return controls
    return [control_of(wrap(Operation("tf.NoOp", where=island.where), before=island, controls=controls))]


def _retire(island: Operation, exit: Value, owed: _Owed) -> None:
    """Erase an island whose ops have moved out."""
    for result, _ in outputs(island):
        for user in result.users():
            owed.setdefault(user.enclosing(ISLAND) or user, []).append(exit)
    island.replace_with([*island.body.terminator.operands, exit])


def _add_controls(op: Operation, controls: list[Value]) -> None:
    """Append the controls of those islands that the op takes nothing from yet."""
    producers = {operand.op for operand in op.operands}
    op.add_operands([control for control in dict.fromkeys(controls) if control.op not in producers])


def _fetch_stateful_flow(graph: Operation) -> None:
    """Keep pruning from deleting control flow that has side effects."""
    fetch = graph.body.terminator
    fetched = set(fetch.operands)
    islands = [op for op in graph.body if op.name == ISLAND and _is_stateful_flow(wrapped_op(op))]
    fetch.add_operands([control for control in map(control_of, islands) if control not in fetched])
