"""Remove every identity that no result, order of effects, placement or name needs.

    %a, %done = island(%ready) wraps "tf.Identity"(%x)
    island wraps "tf.Neg"(%a)                     =>     island(%ready) wraps "tf.Neg"(%x)
    island(%done) wraps "tf.Work"()                      island(%ready, %x_done) wraps "tf.Work"()

It works on executor graphs and on plain ops, in every function. `reasons.py` has the identities that stay for
what they are, and `graphs.py` those that stay for their edges.
"""

import sys
from collections.abc import Collection

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.identities import GRADIENT, IDENTITIES, remove
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf_executor import GRAPH, unwrapped
from tfopt.errors import Error, printable
from tfopt.ir import Operation, functions
from tfopt.ir.locations import FileLoc
from tfopt.nearest import nearest_hint
from tfopt.passes.identity.remove_identities.graphs import GraphCleaner
from tfopt.passes.identity.remove_identities.reasons import Judge

_MOST_ROUNDS = 8
"""An identity that goes frees the one that it was colocated with, for the next round."""


def run(
    module: Operation, *, keep: Collection[str] = (), gradients: str = "auto", explain: bool = False
) -> bool:
    _check_names(module, keep)
    identities = module.walk(*IDENTITIES)
    overriding = [op for op in identities if op.has_attr(GRADIENT)]
    kept: dict[Operation, str] = {}
    for scope in module.body:
        for _ in range(_MOST_ROUNDS if scope.regions else 0):
            colocated = [op for op in scope.walk(*IDENTITIES) if op.has_attr("_class")]
            kept |= _clean(scope, Judge(scope, keep, gradients))
            if all(op.block for op in colocated):
                break
    kept = {op: kept.get(op, "it is outside any function") for op in identities if op.block}
    if explain:
        for op, reason in kept.items():
            print(printable(f"kept {_label(op)}: {reason}"), file=sys.stderr)
    if explain or module.has_attr(model_marks.MODEL):
        summary = f"tfopt: removed {len(identities) - len(kept):,} of {len(identities):,} identities"
        stayed = sum(op in kept for op in overriding)
        if overriding:
            summary += (
                f"; of those with a custom gradient, {len(overriding) - stayed:,} went and {stayed:,} stayed"
            )
        print(summary, file=sys.stderr)
    return bool(identities)


def _check_names(module: Operation, keep: Collection[str]) -> None:
    if not keep:
        return
    names = set()
    for function in module.walk("func.func"):
        names |= {*functions.entry_names(function, "inputs"), *map(name_in_location, function.walk())}
        names |= {
            f"{name_in_location(op)}@{functions.name_of(function)}" for op in function.walk(*IDENTITIES)
        }
    for name in keep:
        if name not in names:
            raise Error(f"keep names '{name}', but there is no such node{nearest_hint(name, sorted(names))}")


def _clean(scope: Operation, judge: Judge) -> dict[Operation, str]:
    """Return the identities that stay, each with the reason."""
    kept = {}
    for op in scope.walk(*IDENTITIES):
        if op.parent and unwrapped(op.parent) is op:
            continue
        if reason := judge.reason_to_keep(op, op.results):
            kept[op] = reason
        else:
            remove(op)
    for graph in scope.walk(GRAPH):
        kept |= GraphCleaner(graph, judge).clean()
    return kept


def _label(op: Operation) -> str:
    name = name_in_location(op)
    function = op.enclosing("func.func")
    place = op.location.position()
    if not name:
        return f"{place.file}:{place.line}:{place.column}" if isinstance(place, FileLoc) else op.name
    is_entry = function is None or functions.is_entry(function)
    return f"{name}@{functions.name_of(function)}" if function and not is_entry else name
