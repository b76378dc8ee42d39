"""Gathering some ops of a block in one place, and what must then move out of their way."""

from collections.abc import Iterable, Sequence
from functools import cmp_to_key

from tfopt.analysis.effect_order import Ordering
from tfopt.ir import Operation
from tfopt.ir.traversal import post_order


class Dependencies:
    """What must come after an op: its users, and its successors by side effects.

    The effects are those from before the pass. An op that is made of others inherits theirs.
    """

    def __init__(self, ordering: Ordering) -> None:
        self.ordering = ordering
        self._parts: dict[Operation, Sequence[Operation]] = {}
        self._wholes: dict[Operation, Operation] = {}

    def combine(self, parts: Sequence[Operation], whole: Operation) -> None:
        """Let a new op stand for old ones."""
        self._parts[whole] = parts
        self._wholes.update(dict.fromkeys(parts, whole))

    def successors(self, op: Operation) -> list[Operation]:
        """The ops of the same block whose effects come directly after those of `op`."""
        parts = self._parts.get(op, [op])
        return self._beside(op, (later for part in parts for later in self.ordering.successors(part)))

    def next_ops(self, op: Operation) -> list[Operation]:
        """The successors, and the ops of the same block that use a result of `op`, at any depth."""
        return [*self._beside(op, op.users()), *self.successors(op)]

    def dependents_between(self, members: Sequence[Operation]) -> list[Operation]:
        """The other ops before the last member that come after some member, however indirectly, in order."""
        inside, last = set(members), members[-1]

        def ahead(op: Operation) -> list[Operation]:
            return [later for later in self.next_ops(op) if later.is_before(last)]

        return in_block_order(op for op in post_order(members, ahead) if op not in inside)

    def lead_back(self, dependents: Sequence[Operation], members: Sequence[Operation]) -> bool:
        """Whether some member must come after one of the dependents, so that no order is left."""
        return not set(members).isdisjoint(later for op in dependents for later in self.next_ops(op))

    def _beside(self, op: Operation, others: Iterable[Operation]) -> list[Operation]:
        """The other ops of the block of `op` that are, hold or stand for these."""
        assert op.block is not None
        found = []
        for other in others:
            holder = op.block.ancestor_of(other)
            if holder is not None and (holder := self._wholes.get(holder, holder)) is not op:
                found.append(holder)
        return found


def in_block_order(ops: Iterable[Operation]) -> list[Operation]:
    """Sort distinct ops of one block."""
    return sorted(ops, key=cmp_to_key(_compare))


def _compare(a: Operation, b: Operation) -> int:
    return -1 if a.is_before(b) else 1


def move_after(ops: Sequence[Operation], anchor: Operation) -> None:
    """Put the ops just after `anchor`, in the order given."""
    for op in reversed(ops):
        op.move_after(anchor)
