"""Control edges that give an op back the guards and effects that it lost with its data edges.

    %s = island wraps "tf.Shape"(%switch#1)   =>   %_, %c = island wraps "tf.Identity"(%switch#1)
                                                   %s = island(%c) wraps "tf.Const"

Folds and rules see only the inside of an island, and may drop any use of a value from outside it. So they
run within `keeping_prerequisites`, and need not know about graphs.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from tfopt import quirks
from tfopt.dialects.tf.boundaries import is_lowered
from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION, is_in_model
from tfopt.dialects.tf_executor import ISLAND, SOURCE, unwrapped
from tfopt.dialects.tf_executor.islands import control_of, first_op, new_island
from tfopt.dialects.tf_executor.prerequisites import SWITCHES, Prerequisites, edges_into
from tfopt.ir import CONTROL, NameLoc, Operation, Value
from tfopt.opdefs.type_rules import drop_ref


class Anchors:
    """For one graph."""

    def __init__(self, graph: Operation) -> None:
        self.prerequisites = Prerequisites(graph)
        self._graph = graph
        self._identities: dict[Value, Operation] = {}

    def cover(self, missing: int, edges: Iterable[Value]) -> list[Value]:
        """Controls that stand for as many of the edges, taken in turn, as it takes to supply `missing`."""
        controls = []
        for edge in edges:
            if not missing:
                break
            if supplied := missing & self.prerequisites.of(edge):
                controls.append(self._control_for(edge))
                missing ^= supplied
        return controls

    def _control_for(self, edge: Value) -> Value:
        """The producer's own control will not do if it is alive more often, or waits for other things."""
        if edge.type is CONTROL:
            return edge
        if (producer := edge.op) is not None:
            op = unwrapped(producer)
            if op.name not in (*SWITCHES, SOURCE, ISLAND) and not is_lowered(op):
                return control_of(producer)
        if edge not in self._identities:
            island = self._identities[edge] = identity_island(edge, (), "anchor")
            if producer is None:
                island.move_before(first_op(self._graph))
            else:
                island.move_after(producer)
            self.prerequisites.add(island)
        return control_of(self._identities[edge])


def identity_island(value: Value, controls: Iterable[Value], name: str) -> Operation:
    """A new island, in no block yet, that passes on `value` once the `controls` are there."""
    op = Operation("tf.Identity", [value], [drop_ref(value.type)], where=NameLoc(name))
    return new_island([op], op.results, controls, op.where)


_Watched = dict[Operation, tuple[Anchors, Sequence[Value]]]
_watched: ContextVar[_Watched | None] = ContextVar("watched islands", default=None)


@contextmanager
def keeping_prerequisites(graphs: Iterable[Operation]) -> Iterator[None]:
    """Afterwards, each island that is still there has the guards and effects that it had before."""
    watched: _Watched = {}
    for graph in graphs:
        if (is_in_model(graph) or not quirks.enabled()) and not _has_only_free_edges(graph):
            anchors = Anchors(graph)
            if anchors.prerequisites.binding:
                watched |= {op: (anchors, edges_into(op)) for op in graph.body if op.name == ISLAND}
    token = _watched.set(watched)
    try:
        yield
    finally:
        _watched.reset(token)
    for island, (anchors, edges) in watched.items():
        if island.block is not None and (lost := _lost(island, anchors.prerequisites, edges)):
            island.add_operands(anchors.cover(lost, _surviving(edges, watched)))


def _has_only_free_edges(graph: Operation) -> bool:
    """A lone island has edges only from outside, and those bind only in a model's function."""
    first, function = first_op(graph), graph.parent
    is_lone = first.next is graph.body.last
    return is_lone and function is not None and not function.has_attr(LIBRARY_FUNCTION)


def has_lost_edges(island: Operation) -> bool:
    """Whether the island is due to get control edges, so that it must stay even if it is empty."""
    entry = (_watched.get() or {}).get(island)
    return entry is not None and bool(_lost(island, entry[0].prerequisites, entry[1]))


def _lost(island: Operation, found: Prerequisites, old_edges: Sequence[Value]) -> int:
    edges = edges_into(island)
    return 0 if edges == old_edges else found.of_all(old_edges) & found.binding & ~found.of_all(edges)


def _surviving(edges: Sequence[Value], watched: _Watched) -> Iterator[Value]:
    """The edges, with those from an island that is gone replaced by the edges into that."""
    pending, seen = list(edges), set(edges)
    for edge in pending:
        if edge.op is None or edge.op.block is not None:
            yield edge
        elif edge.op in watched:
            behind = [each for each in watched[edge.op][1] if each not in seen]
            seen.update(behind)
            pending += behind
