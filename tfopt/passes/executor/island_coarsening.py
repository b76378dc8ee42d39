"""Merge connected islands, whatever their side effects and devices.

    %a, %c0 = island wraps "tf.A"()             %b, %c = island { %a = "tf.A"()
    %b, %c1 = island wraps "tf.B"(%a)     =>                      %b = "tf.B"(%a) ... }

An island joins its earliest consumer or its latest producer. Nothing between the two needs it or is needed
by it, so no cycle can form. If that op is a Switch, a Merge or the like, the island stays where it is.
"""

from collections.abc import Callable, Iterable, Sequence

from tfopt.dialects.tf.model_marks import FETCHED_SEPARATELY
from tfopt.dialects.tf_executor import GRAPH, ISLAND, control_operands, data_operands
from tfopt.ir import Operation
from tfopt.passes.executor.ordered_groups import OrderedGroups
from tfopt.rewrite.islands import merge_islands, new_island, producers


def run(function: Operation) -> None:
    if function.has_attr(FETCHED_SEPARATELY):
        return
    for graph in function.walk(GRAPH, post_order=True):
        _collect_fetches(graph.body.terminator)
        for leader, members in _Grouping(graph.body.ops()).solve():
            controls = [control for member in members for control in member.operands]
            merge_islands(members, dict.fromkeys(controls), at=leader)


def _collect_fetches(fetch: Operation) -> None:
    """Route all that is fetched through one island, which connects the islands that feed only the fetch."""
    controls = control_operands(fetch)
    island = new_island((), data_operands(fetch), controls, fetch.where)
    island.move_before(fetch)
    fetch.set_operands(island.results if controls else island.results[:-1])


class _Grouping:
    """Decides what to merge. Ops are known by their positions, and a group stands where its leader does."""

    def __init__(self, ops: list[Operation]) -> None:
        self._ops = ops
        self._groups: OrderedGroups[int] = OrderedGroups()
        positions = {op: position for position, op in enumerate(ops)}
        self._producers = [[positions[producer] for producer in producers(op)] for op in ops]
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
        for leader in leaders:
            neighbours = {groups.leader(end) for member in groups.members(leader) for end in edges[member]}
            neighbours.discard(leader)
            if neighbours and self._ops[target := nearest(neighbours)].name == ISLAND:
                groups.join(target, leader, at_front=leader < target)
        return [leader for leader in leaders if groups.is_leader(leader)]
