"""Merge the `tf.IfRegion` ops of a cluster that have the same condition.

    %0 = "tf.IfRegion"(%p) ({ a }, { b })
    %1 = "tf.IfRegion"(%p) ({ c }, { d })      =>      %0:2 = "tf.IfRegion"(%p) ({ a c }, { b d })

Outside compilation then sends the condition to the host once. A later one may use an earlier one directly,
but not through a third op. Unused results are dropped, and so are all attributes but the names of the
branches.
"""

import heapq
from collections.abc import Sequence

from tfopt.analysis.dependencies import Dependencies, in_block_order, move_after
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Block, Builder, Operation, Region, Value, bool_attr

_IF = "tf.IfRegion"


def run(module: Operation) -> bool:
    effects: SideEffects | None = None
    changed = False
    for cluster in module.walk(CLUSTER, post_order=True):
        by_condition: dict[Value, list[Operation]] = {}
        for op in cluster.walk(_IF, post_order=True):
            by_condition.setdefault(op.operands[0], []).append(op)
        if groups := [group for group in by_condition.values() if len(group) > 1]:
            if effects is None or len(cluster.walk(CLUSTER)) > 1:  # an inner cluster may have new ops
                effects = SideEffects(module)
            changed |= _merge_in(cluster, groups, Ordering(effects, cluster))
    return changed


def _merge_in(cluster: Operation, groups: Sequence[Sequence[Operation]], ordering: Ordering) -> bool:
    positions = {op: position for position, op in enumerate(cluster.walk(post_order=True))}
    runs = [each for group in groups for each in _cut(group, ordering, positions) if len(each) > 1]
    dependencies = Dependencies(ordering)
    emptied: list[Operation] = []
    for ifs in runs:
        placed = in_block_order(ifs)  # an earlier merge may have moved some
        dependents = dependencies.dependents_between(placed)
        if not dependencies.lead_back(dependents, ifs):  # as they may through an earlier merge
            merged = _merge(ifs, placed[-1])
            dependencies.combine(ifs, merged)
            move_after(dependents, merged)
            emptied += ifs
    for op in emptied:
        op.erase()
    return bool(emptied)


def _cut(
    group: Sequence[Operation], ordering: Ordering, positions: dict[Operation, int]
) -> list[list[Operation]]:
    runs: list[_Run] = []
    for op in group:
        if not runs or not runs[-1].admits(op):
            runs.append(_Run(ordering, positions))
        runs[-1].add(op)
    return [each.ifs for each in runs]


class _Run:
    """Conditionals to merge, and a search for their dependents, which goes only as far as asked."""

    def __init__(self, ordering: Ordering, positions: dict[Operation, int]) -> None:
        self.ifs: list[Operation] = []
        self._ordering = ordering
        self._positions = positions
        self._frontier: list[tuple[int, bool, Operation]] = []
        self._queued: set[tuple[Operation, bool]] = set()
        self._searched: set[Operation] = set()

    def add(self, op: Operation) -> None:
        self.ifs.append(op)
        self._queue_next_ops(op, is_direct=True)

    def admits(self, candidate: Operation) -> bool:
        block = self.ifs[0].block
        if candidate.block is not block:
            return False
        while self._frontier and self._frontier[0][0] <= self._positions[candidate]:
            _, is_direct, op = heapq.heappop(self._frontier)
            if candidate not in (op, op.parent):
                self._search_from(op, block)
            elif not is_direct:
                return False
        return True

    def _search_from(self, op: Operation | None, block: Block | None) -> None:
        """What depends on an op that holds this one depends on this one too."""
        while op is not None and op not in self._searched:
            self._searched.add(op)
            self._queue_next_ops(op, is_direct=False)
            op = None if op.block is block else op.parent

    def _queue_next_ops(self, op: Operation, is_direct: bool) -> None:
        for later in [*op.users(), *self._ordering.successors(op)]:
            if later in self._positions and (later, is_direct) not in self._queued:
                self._queued.add((later, is_direct))
                heapq.heappush(self._frontier, (self._positions[later], is_direct, later))


def _merge(ifs: Sequence[Operation], anchor: Operation) -> Operation:
    """The old ops stay, with only their yields, which as in TensorFlow still count as users."""
    branch_of = {region: index for op in ifs for index, region in enumerate(op.regions)}
    results = [result for op in ifs for result in op.results]
    for result in results:
        for user, operand in result.uses():
            if (branch := _branch_around(user, branch_of)) is not None:
                user.set_operand(operand, _yielded(result, branch))
    kept = [result for result in results if result.has_uses()]
    first = ifs[0]
    attributes = first.attributes.only("_then_func_name", "_else_func_name")
    attributes |= {"is_stateless": bool_attr(all(op.flag("is_stateless") for op in ifs))}
    regions = [Region([Block()]), Region([Block()])]
    merged = Builder.before(anchor, first.where).op(
        _IF, first.operands, [result.type for result in kept], attributes, regions
    )
    for old, new in zip(kept, merged.results, strict=True):
        old.replace_uses(new)
    for branch, region in enumerate(merged.regions):
        builder = Builder(region.entry, where=first.regions[branch].entry.terminator.where)
        for op in ifs:
            for inner in op.regions[branch].entry.ops()[:-1]:
                builder.insert(inner)
        builder.op("tf.Yield", [_yielded(result, branch) for result in kept])
    return merged


def _yielded(result: Value, branch: int) -> Value:
    assert result.op is not None
    return result.op.regions[branch].entry.terminator.operands[result.index]


def _branch_around(op: Operation, branch_of: dict[Region, int]) -> int | None:
    regions = (each.block.region for each in (op, *op.ancestors()) if each.block)
    return next((branch_of[region] for region in regions if region in branch_of), None)
