"""Delete the ops of a graph that its fetch does not depend on, by data or by control.

    %a, %c0 = island wraps "tf.Neg"(%x)               %a, %c0 = island wraps "tf.Neg"(%x)
    %b, %c1 = island wraps "tf.Abs"(%x)       =>      fetch %a
    fetch %a

An island also stays if it holds an op that must execute, or one named in `ops_to_preserve`. Other side
effects keep it only in a model's library, since TensorFlow runs the stateful nodes of a called function.
A `main` without `tf.entry_function` is a whole graph with no fetches chosen yet, so all of it stays.
"""

from collections.abc import Collection

from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION
from tfopt.dialects.tf_executor import GRAPH, ISLAND, SOURCE, sink_of
from tfopt.dialects.tf_executor.islands import all_ops_in, contents, producers
from tfopt.dialects.tf_executor.statefulness import Statefulness, must_execute
from tfopt.ir import DictAttr, Operation, functions


def run(function: Operation, *, ops_to_preserve: Collection[str] = ()) -> bool:
    if functions.name_of(function) == "main" and function.attr("tf.entry_function", DictAttr) is None:
        return False
    changed = False
    for graph in function.walk(GRAPH, post_order=True):
        changed |= prune(graph, ops_to_preserve)
    return changed


def prune(graph: Operation, ops_to_preserve: Collection[str] = ()) -> bool:
    """Prune one graph, but not those nested in it. Return whether anything went."""
    ops = contents(graph)
    state = Statefulness(graph) if graph.parent and graph.parent.has_attr(LIBRARY_FUNCTION) else None
    needed: set[Operation] = set()
    _add_with_needs([graph.body.terminator], needed)
    _add_with_needs([op for op in ops if op not in needed and _is_pinned(op, ops_to_preserve, state)], needed)
    unneeded = [op for op in ops if op not in needed]
    for op in reversed(unneeded):
        op.erase()
    return bool(unneeded)


def _add_with_needs(pending: list[Operation], needed: set[Operation]) -> None:
    needed.update(pending)
    for user in pending:
        for op in [sink_of(user)] if user.name == SOURCE else producers(user):
            if op not in needed:
                needed.add(op)
                pending.append(op)


def _is_pinned(op: Operation, names: Collection[str], state: Statefulness | None) -> bool:
    return op.name == ISLAND and any(
        each.name in names or must_execute(each.name) or (state is not None and state.is_observable(each))
        for each in all_ops_in(op)
    )
