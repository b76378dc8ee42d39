"""Delete the ops of a graph that its fetch does not depend on, by data or by control.

An island also stays if it holds an op that must execute, or one named in `ops_to_preserve`; no other side
effect keeps it. A `main` without `tf.entry_function` is a whole graph with no fetches chosen yet, so all
of it stays.
"""

from collections.abc import Collection
from functools import cache

from tfopt.dialects.tf_executor import GRAPH, ISLAND, SOURCE, sink_of
from tfopt.ir import DictAttr, Operation, functions
from tfopt.opdefs import lookup
from tfopt.rewrite.islands import contents, producers


def run(function: Operation, *, ops_to_preserve: Collection[str] = ()) -> None:
    if functions.name_of(function) == "main" and function.attr("tf.entry_function", DictAttr) is None:
        return
    for graph in function.walk(GRAPH, post_order=True):
        prune(graph, ops_to_preserve)


def prune(graph: Operation, ops_to_preserve: Collection[str] = ()) -> None:
    """Prune one graph, but not those nested in it."""
    ops = contents(graph)
    pending = [graph.body.terminator, *(op for op in ops if _is_pinned(op, ops_to_preserve))]
    needed = set(pending)
    while pending:
        for op in _needs(pending.pop()):
            if op not in needed:
                needed.add(op)
                pending.append(op)
    for op in reversed(ops):
        if op not in needed:
            op.erase()


def _needs(op: Operation) -> list[Operation]:
    return [sink_of(op)] if op.name == SOURCE else producers(op)


def _is_pinned(op: Operation, names: Collection[str]) -> bool:
    return op.name == ISLAND and any(each.name in names or _must_execute(each.name) for each in op.walk())


@cache
def _must_execute(name: str) -> bool:
    info = lookup(name)
    return info is not None and any(kind == "MustExecute" for _, kind in info.effects)
