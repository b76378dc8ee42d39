"""The order that side effects impose on the ops of each region.

    order = Ordering(SideEffects(module), function)
    earlier = order.predecessors(op)

The edges are direct ones: enough to keep the order, though not always the fewest. They ignore data
dependencies, and never leave a region: an op stands for all that is in it.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from tfopt.analysis.access_history import Branches, History, ParallelIds
from tfopt.analysis.side_effects import SideEffects
from tfopt.ir import Operation
from tfopt.ir.block import ops_in
from tfopt.opdefs import Trait, has_trait


class Ordering:
    """The edges in the regions of `scope` and, if `nested`, in all regions below. Lists are in program order.

    Ops that `parallel_ids` puts in different branches of a group get no edges between them.
    """

    def __init__(
        self,
        effects: SideEffects,
        scope: Operation,
        *,
        nested: bool = True,
        parallel_ids: Mapping[Operation, ParallelIds] = MappingProxyType({}),
    ) -> None:
        self._effects = effects
        self._predecessors: dict[Operation, list[Operation]] = {}
        self._successors: dict[Operation, list[Operation]] = {}
        for op in scope.walk() if nested else [scope]:
            for region in op.regions:
                self._order(ops_in([region]), parallel_ids)
        self.sinks = [op for op in ops_in(scope.regions) if self._is_sink(op) and op.block is scope.body]
        """The ops of the entry block that have effects and no successor."""

    def predecessors(self, op: Operation) -> Sequence[Operation]:
        """As in TensorFlow, an op that reads an unknown resource and writes a known one is among its own."""
        return self._predecessors.get(op, ())

    def successors(self, op: Operation) -> Sequence[Operation]:
        return self._successors.get(op, ())

    def _is_sink(self, op: Operation) -> bool:
        return self._effects.has_effects(op) and op not in self._successors

    def _order(self, ops: list[Operation], parallel_ids: Mapping[Operation, ParallelIds]) -> None:
        history = History(self._effects.isolated)
        branches = Branches(history)
        for position, op in enumerate(ops):
            if parallel_ids:
                branches.advance(parallel_ids.get(op, {}))
            if not self._effects.has_effects(op):
                continue
            blockers: set[int] = set()
            for resource, is_write in self._effects.accesses(op):
                blockers.update(
                    history.blockers(resource, is_write, is_fetch=has_trait(op, Trait.AwaitsEffects))
                )
                history.add(position, resource, is_write)
            if blockers:
                self._predecessors[op] = [ops[blocker] for blocker in sorted(blockers)]
                for predecessor in self._predecessors[op]:
                    self._successors.setdefault(predecessor, []).append(op)
