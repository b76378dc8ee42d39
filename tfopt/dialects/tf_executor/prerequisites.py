"""What must have happened for each value of a `tf_executor.graph` to be there and alive.

An edge, of data or of control, means more than order. The op at its end
  - is dead if the edge is, and runs in the edge's loop frame: it inherits the edge's *guards*;
  - makes a run include the stateful ops behind the edge: it inherits their *effects*;
    (in a model's function each argument counts as one, since it arrives with the caller's effects)
  - cannot run unless the *inputs* behind the edge are fed.
An island inherits these from all that it waits for or uses, and passes them on to all its results.

The rule for every pass: **what is fetched, and each stateful op, keeps its guards and effects, and gains no
prerequisite.** So islands with equal prerequisites may merge, and an edge may go only if it adds none.

A set of prerequisites is an int with a bit for each. Equal sets imply the same liveness and frame.
"""

from collections.abc import Hashable, Iterable
from functools import reduce
from operator import and_

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.boundaries import forwards_separately, is_lowered
from tfopt.dialects.tf.edge_names import node_in
from tfopt.dialects.tf.identities import IDENTITIES
from tfopt.dialects.tf_executor import (
    FETCH,
    ISLAND,
    SINK,
    SOURCE,
    data_operands,
    unwrapped,
)
from tfopt.dialects.tf_executor.islands import all_ops_in
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import Operation, Signature, Value, functions
from tfopt.opdefs import Trait, has_trait

SWITCHES = ("tf_executor.Switch", "tf_executor._SwitchN")

_DEPTH_CHANGES = {"tf_executor.Enter": 1, SOURCE: 1, "tf_executor.Exit": -1}


def edges_into(op: Operation) -> list[Value]:
    """The operands of an op of a graph, and then the values from outside that its regions use."""
    if not op.regions:
        return list(op.operands)
    body = op.body
    inner = body.first
    if inner is not None and inner.next is body.last and not inner.regions:
        used = [*op.operands, *inner.operands, *body.terminator.operands]
        return [value for value in dict.fromkeys(used) if value.op is not inner]
    return list(dict.fromkeys([*op.operands, *op.regions[0].captured_values()]))


class Prerequisites:
    """A snapshot of one graph. `add` takes in an op that was made since."""

    def __init__(self, graph: Operation, state: Statefulness | None = None) -> None:
        self.state = state or Statefulness(graph)
        self.guards = 0
        """All the guards of the graph."""
        self.binding = 0
        """All its guards and effects: what must not be lost."""
        self.bypassed = 0
        """The effects behind a node that may be fed. Grappler drops edges that seem to repeat those."""
        self.fixed: set[Operation] = set()
        """The ops that are prerequisites themselves."""
        self._summaries = 0
        """The guards that also stand for whatever effects lie behind their ops."""
        self._bits: dict[Hashable, int] = {}
        self._sets: dict[Value, int] = {}
        self._depths: dict[Value, int] = {}
        self._predicates: dict[Value, Value] = {}
        self._named = named_inner_nodes(graph)
        self._ordinary: dict[Signature | None, bool] = {}
        """The ops that pass on all that they inherit to all their results, and whether each is stateful."""
        self.arguments = 0
        """The effects that stand for the arguments of a model's function."""
        if graph.parent is not None and graph.parent.has_attr(model_marks.LIBRARY_FUNCTION):
            self._sets = {argument: self._effect(argument) for argument in graph.parent.body.arguments}
            self.arguments = self.binding
        for op in graph.body:
            if self.guards or not self._add_ordinary(op):
                self.add(op)

    def of(self, value: Value) -> int:
        found = self._sets.get(value)
        return self._bit(value) if found is None else found

    def of_all(self, values: Iterable[Value]) -> int:
        found = 0
        for value in values:
            found |= self.of(value)
        return found

    def own(self, island: Operation) -> int:
        """The prerequisite that a stateful island is."""
        return self._bit((island,))

    def in_loop(self, values: Iterable[Value]) -> bool:
        return any(self._depths.get(value) for value in values)

    def add(self, op: Operation) -> None:
        if op.name in (FETCH, SINK):
            return
        edges = edges_into(op)
        inherited = self.of_all(edges)
        depth_change = _DEPTH_CHANGES.get(op.name, 0)
        if op.name == ISLAND:
            depth_change = int(unwrapped(op).name == model_marks.OPAQUE and bool(op.results[1:]))
            self._add_island(op, inherited)
        else:
            self.fixed.add(op)
            self._add_flow(op, inherited)
        if self.guards:
            depth = max([self._depths.get(edge, 0) for edge in edges], default=0) + depth_change
            self._depths |= dict.fromkeys(op.results, max(depth, 0))

    def _add_ordinary(self, island: Operation) -> bool:
        """The short way, for an island like one that `_add_island` found ordinary. Say whether it is."""
        op = island.regions[0].blocks[0].wrapped_op() if island.name == ISLAND else None
        if op is None or op.regions or op._signature not in self._ordinary or island in self._named:
            return False
        sets, inherited = self._sets, 0
        for edge in (*island.operands, *op.operands):
            inherited |= sets[edge] if edge in sets else self._bit(edge)
        if self._ordinary[op._signature]:
            self.fixed.add(island)
            inherited |= self._effect(island)
        for result in island.results:
            sets[result] = inherited
        return True

    def _add_island(self, island: Operation, inherited: int) -> None:
        op, ops = unwrapped(island), all_ops_in(island)
        own = 0
        if not (op.regions or op.name in IDENTITIES or is_lowered(op) or has_trait(op, Trait.IsFed)):
            self._ordinary[op.signature] = self.state.is_stateful(op)
        if op.name == model_marks.OPAQUE:
            own = self._summary(island)
        elif any(map(self.state.is_stateful, ops)):
            own = self._effect(island)
        elif has_trait(op, Trait.IsFed) or island in self._named:  # feeding it cuts off what is behind it
            own = self._effect(island) if inherited & self.binding else self._bit(island)
            self.bypassed |= inherited & self.binding & ~self.guards
            inherited &= self.guards
        elif op.name == "tf.Identity":
            self._predicates[island.results[0]] = self._predicates.get(op.operands[0], op.operands[0])
        is_forked = forwards_separately(op)
        if is_forked or (is_lowered(op) and model_marks.is_in_model(op)):
            # A result may need only some of the operands.
            awaited = self.of_all(island.operands)
            if is_forked:
                awaited |= reduce(and_, map(self.of, op.operands))
            certain = inherited & (self.guards | ~self.binding) | awaited
            if certain != inherited or inherited & self._summaries & ~awaited:
                own |= self._effect(island)
            inherited = certain
        if own:
            self.fixed.add(island)
            inherited |= own
        self._sets |= dict.fromkeys(island.results, inherited)
        if own and (is_forked or is_lowered(op)):  # each result, and the control, may have effects of its own
            for result in island.results:
                self._sets[result] |= self._effect(island, result)

    def _add_flow(self, op: Operation, inherited: int) -> None:
        if op.name == "tf_executor.Merge":  # it needs only one of its inputs
            inherited = reduce(and_, map(self.of, data_operands(op))) | self._summary(op)
        elif op.name not in (*SWITCHES, "tf_executor.LoopCond"):
            inherited = self._summary(op)
        self._sets |= dict.fromkeys(op.results, inherited)
        if op.name in SWITCHES:
            predicate = self._predicates.get(op.operands[1], op.operands[1])
            for port in op.results[:-1]:
                self._sets[port] |= self._guard(predicate, port.index, len(op.results))

    def _bit(self, key: Hashable) -> int:
        return 1 << self._bits.setdefault(key, len(self._bits))

    def _effect(self, *key: Hashable) -> int:
        bit = self._bit(key)
        self.binding |= bit
        return bit

    def _guard(self, *key: Hashable) -> int:
        bit = self._effect(*key)
        self.guards |= bit
        return bit

    def _summary(self, op: Operation) -> int:
        bit = self._guard(op)
        self._summaries |= bit
        return bit


def named_inner_nodes(graph: Operation) -> set[Operation]:
    """The inner nodes that a SavedModel names. It may feed them, as a saver does its file name."""
    function = graph.parent
    if function is None or not (needed := model_marks.referrers(function)):
        return set()
    fetch = graph.body.terminator
    names = functions.entry_names(function, "outputs")
    named = {
        value.op
        for name, value in zip(names, fetch.operands, strict=False)
        if value.op is not None and node_in(name) in needed
    }
    return {op for op in named if any(user is not fetch for user in op.users())}
