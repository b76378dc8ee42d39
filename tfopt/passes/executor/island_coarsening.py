"""Merge connected islands, whatever their side effects and devices.

    %a, %c0 = island wraps "tf.A"()             %b, %c = island { %a = "tf.A"()
    %b, %c1 = island wraps "tf.B"(%a)     =>                      %b = "tf.B"(%a) ... }

An island joins its earliest consumer or its latest producer. Nothing between the two needs it or is needed
by it, so no cycle can form. If that op is a Switch, a Merge or the like, the island stays where it is.

That is all there is to it if the graph may run in one order. Otherwise, as `prerequisites.py` demands,
stateful islands stay as they are, and the others merge only where no result gains or loses a prerequisite.
"""

from collections.abc import Callable, Iterable, Sequence

from tfopt import quirks
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import GRAPH, ISLAND, control_operands, data_operands, unwrapped
from tfopt.dialects.tf_executor.anchors import Anchors
from tfopt.dialects.tf_executor.islands import control_of, merge_islands, new_island, producers
from tfopt.dialects.tf_executor.one_order import obstacle_to_one_order
from tfopt.dialects.tf_executor.prerequisites import Prerequisites, edges_into
from tfopt.ir import Operation
from tfopt.passes.executor.ordered_groups import OrderedGroups


def run(function: Operation) -> bool:
    graphs = function.walk(GRAPH, post_order=True)
    for graph in graphs:
        is_free = (quirks.enabled() and not is_in_model(graph)) or obstacle_to_one_order(graph) is None
        if is_free:
            _collect_fetches(graph.body.terminator)
        anchors = None if is_free else Anchors(graph)
        grouping = _Grouping(graph.body.ops(), anchors.prerequisites if anchors else None)
        for leader, members in grouping.solve():
            if anchors:
                _merge_with_prerequisites(members, leader, anchors)
            else:
                _merge(members, leader)
    return bool(graphs)


def _merge(members: list[Operation], leader: Operation) -> Operation:
    controls = [control for member in members for control in member.operands]
    return merge_islands(members, dict.fromkeys(controls), at=leader)


def _merge_with_prerequisites(members: list[Operation], leader: Operation, anchors: Anchors) -> None:
    """A value that a member only yields, and nothing then uses, is no edge of the merged island."""
    found, inside = anchors.prerequisites, set(members)
    edges = [edge for member in members for edge in edges_into(member) if edge.op not in inside]
    merged = _merge(members, leader)
    lost = found.of_all(edges) & found.binding & ~found.of_all(edges_into(merged))
    merged.add_operands(anchors.cover(lost, edges))
    found.add(merged)


def _collect_fetches(fetch: Operation) -> None:
    """Route all that is fetched through one island, which connects the islands that feed only the fetch."""
    controls = control_operands(fetch)
    data = data_operands(fetch)
    routed = [index for index, value in enumerate(data) if value.op is not None or not is_in_model(fetch)]
    island = new_island((), [data[index] for index in routed], controls, fetch.where)
    island.move_before(fetch)
    for index, result in zip(routed, island.results, strict=False):
        data[index] = result
    fetch.set_operands([*data, control_of(island)] if controls else data)


class _Grouping:
    """Decides what to merge. Ops are known by their positions, and a group stands where its leader does."""

    def __init__(self, ops: list[Operation], prerequisites: Prerequisites | None) -> None:
        self._prerequisites = prerequisites
        self._ops = ops
        self._groups: OrderedGroups[int] = OrderedGroups()
        positions = {op: position for position, op in enumerate(ops)}
        self._producers = [list(map(positions.__getitem__, producers(op))) for op in ops]
        self._consumers: list[list[int]] = [[] for _ in ops]
        for position, needed in enumerate(self._producers):
            for producer in needed:
                self._consumers[producer].append(position)

    def solve(self) -> list[tuple[Operation, list[Operation]]]:
        """The leader and the members of each group of several islands."""
        leaders = [position for position, op in enumerate(self._ops) if op.name == ISLAND]
        count = None
        while count != len(leaders):
            count = len(leaders)
            leaders = self._sweep(leaders[::-1], self._consumers, min)[::-1]
            leaders = self._sweep(leaders, self._producers, max)
        groups = [(leader, self._groups.members(leader)) for leader in leaders]
        ops = self._ops
        return [(ops[leader], [ops[each] for each in group]) for leader, group in groups if len(group) > 1]

    def _sweep(
        self, leaders: list[int], edges: Sequence[list[int]], nearest: Callable[[Iterable[int]], int]
    ) -> list[int]:
        """Move each group into its nearest neighbour, if that is an island. Returns the groups left."""
        groups = self._groups
        if len(leaders) == 1:
            return leaders
        for leader in leaders:
            neighbours: set[int] = set()
            for member in groups.members(leader):
                neighbours.update(map(groups.leader, edges[member]))
            neighbours.discard(leader)
            if not neighbours:
                continue
            target = nearest(neighbours)
            is_only_user = leader < target and len(neighbours) == 1
            if self._may_join(self._ops[leader], self._ops[target], is_only_user):
                groups.join(target, leader, at_front=leader < target)
        return [leader for leader in leaders if groups.is_leader(leader)]

    def _may_join(self, island: Operation, target: Operation, is_only_user: bool) -> bool:
        """A group has the prerequisites of its leader, and no other member is waited for."""
        found = self._prerequisites
        if target.name != ISLAND or found is None:
            return target.name == ISLAND
        if island in found.fixed or target in found.fixed or control_of(island).has_uses():
            return False
        different = found.of(control_of(island)) ^ found.of(control_of(target))
        if is_only_user:  # nothing else sees what it gains
            return not different & found.guards or unwrapped(island).name == "tf.Const"
        return not different and not control_of(target).has_uses()
