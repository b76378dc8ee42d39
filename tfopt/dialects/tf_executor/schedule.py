"""What is worked out once about a graph: which nodes run, in which frames, and in which orders."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from tfopt.dialects.tf_executor import ISLAND, SINK, SOURCE, sink_of, source_of, unwrapped
from tfopt.dialects.tf_executor.prerequisites import edges_into
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.interpreter.machine import AS_WRITTEN, LAST_FIRST, ProgramFailure
from tfopt.interpreter.planning import NOTHING, WHOLE, Action, Demand, Planner
from tfopt.ir import Operation, Value

ENTER = "tf_executor.Enter"
EXIT = "tf_executor.Exit"
MERGE = "tf_executor.Merge"

FramePath = tuple[str, ...]
"""The names of the loop frames around a node, from the outside in."""


class ScheduledNode:
    """An op of the graph. A `Sink` stands for its `Source` too, and gives that one's results."""

    __slots__ = ("action", "frame", "inputs", "op", "outputs", "position")

    def __init__(self, op: Operation, position: int, inputs: Sequence[Value]) -> None:
        self.op = op
        self.position = position
        self.inputs = inputs
        self.outputs: Sequence[Value] = source_of(op).results if op.name == SINK else op.results
        self.frame: FramePath = ()
        self.action: Action | None = None


def needed_ops(
    graph: Operation, wanted: Iterable[Value], fed: Collection[Value]
) -> dict[Operation, list[Value]]:
    """The ops that the wanted values depend on, in the graph's order, each with the values it waits for."""
    needed: dict[Operation, list[Value]] = {}
    pending = list(wanted)
    while pending:
        value = pending.pop()
        op = value.op
        if op is None or op.block is not graph.body or value in fed:
            continue
        op = sink_of(op) if op.name == SOURCE else op
        if op not in needed:
            needed[op] = list(dict.fromkeys(op.operands[1:])) if op.name == SINK else _distinct_edges(op)
            pending += needed[op]
    return {op: needed[op] for op in graph.body if op in needed}


def _distinct_edges(op: Operation) -> list[Value]:
    return list(dict.fromkeys(edges_into(op)))


class Schedule:
    """Only what `wanted` depends on runs. `fed` values are given, as are those from outside the graph.

    An op that gives one of the values in `whole` runs as a whole, as a node does that a session fetches.
    """

    def __init__(
        self,
        graph: Operation,
        planner: Planner,
        wanted: Sequence[Value],
        fed: Collection[Value] = (),
        whole: Collection[Value] = (),
    ) -> None:
        self.graph = graph
        self.wanted = wanted
        needed = needed_ops(graph, wanted, fed)
        self.nodes = [ScheduledNode(op, position, needed[op]) for position, op in enumerate(needed)]
        self.consumers: dict[Value, list[ScheduledNode]] = {value: [] for value in wanted}
        for node in self.nodes:
            for value in node.inputs:
                self.consumers.setdefault(value, []).append(node)
        self._producers = {value: node for node in self.nodes for value in node.outputs if value not in fed}
        self.given = [value for value in self.consumers if value not in self._producers]
        self.fed = fed
        self._assign_frames()
        self.enters = Counter(output_frame(node) for node in self.nodes if node.op.name == ENTER)
        self.exits = Counter(node.frame for node in self.nodes if node.op.name == EXIT)
        for node in self.nodes:
            if node.op.name == ISLAND:
                demand = self._demand_on(node) if set(whole).isdisjoint(node.outputs) else WHOLE
                node.action = _plan_island(node.op, planner.wanting(demand))
        self.has_choice = self._order_matters()
        self._ranks: dict[int, Sequence[int]] = {AS_WRITTEN: range(len(self.nodes))}

    def _demand_on(self, island: ScheduledNode) -> Demand:
        *results, control = island.outputs
        used = frozenset(result.index for result in results if result in self.consumers)
        return Demand(None if len(used) == len(results) else used, control in self.consumers)

    def _assign_frames(self) -> None:
        """All edges into a node must come from one frame, which is then its own."""
        for node in self.nodes:
            forward = [value for value in node.inputs if not value.defined_by(SOURCE)]
            node.frame = self._frame_of(forward[0]) if forward else ()
        for node in self.nodes:
            frames = sorted({self._frame_of(value) for value in node.inputs})
            if len(frames) > 1:
                shown = " and ".join(f"'{'/'.join(frame)}'" for frame in frames)
                raise ProgramFailure(unwrapped(node.op), f"has inputs from different frames: {shown}")
            if node.op.name in (EXIT, SINK) and not node.frame:
                raise ProgramFailure(node.op, "is in no loop")
        for value in self.wanted:
            if self._frame_of(value) and value.op:
                raise ProgramFailure(unwrapped(value.op), "is fetched from inside a loop")

    def _frame_of(self, value: Value) -> FramePath:
        producer = self._producers.get(value)
        return output_frame(producer) if producer else ()

    def _order_matters(self) -> bool:
        state = Statefulness(self.graph)
        islands = (node.op for node in self.nodes if node.op.name == ISLAND)
        stateful = sum(any(map(state.is_stateful, op.regions[0].walk())) for op in islands)
        return stateful > 1 or any(node.op.name == MERGE for node in self.nodes)

    def ranks(self, order: int) -> Sequence[int]:
        """For each node, its rank among those that are ready. The lowest runs first."""
        if order not in self._ranks:
            self._ranks[order] = self._depth_first(order)
        return self._ranks[order]

    def _depth_first(self, order: int) -> list[int]:
        """Take the nodes from last to first or at random, and put before each just what it waits for."""
        priorities = list(range(len(self.nodes)))
        if order != LAST_FIRST:
            random.Random(order).shuffle(priorities)

        def by_priority(nodes: Iterable[ScheduledNode]) -> list[tuple[ScheduledNode, bool]]:
            return [(node, False) for node in sorted(nodes, key=lambda node: priorities[node.position])]

        ranks, count, seen = [0] * len(self.nodes), 0, set()
        pending = by_priority(self.nodes)
        while pending:
            node, is_ready = pending.pop()
            if is_ready:
                ranks[node.position] = count = count + 1
            elif node not in seen:
                seen.add(node)
                pending += [(node, True), *by_priority(filter(None, map(self._producers.get, node.inputs)))]
        return ranks


def output_frame(node: ScheduledNode) -> FramePath:
    if node.op.name == ENTER:
        return (*node.frame, node.op.string("frame_name", ""))
    return node.frame[:-1] if node.op.name == EXIT else node.frame


def _plan_island(island: Operation, planner: Planner) -> Action:
    """The action takes no operands, and the island's inputs as captured values."""
    op = unwrapped(island)
    if op is island or op.regions or not op.results:
        return planner.region(island.regions[0])
    action, operands = planner.op(op), op.operands
    return lambda _, inputs: action([inputs[operand] for operand in operands], NOTHING)
