"""An order for guarded nodes, in which those of one predicate come together as far as their edges allow."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from tfopt.passes.variables.functionalize.guards import (
    BranchGuard,
    BranchPredicate,
    GuardedFrame,
    GuardedNode,
)


class BranchGroup(NamedTuple):
    """What becomes one `If` or `Case`: the nodes of its branches, and the Merges that join them."""

    predicate: BranchPredicate
    members: list[GuardedNode]
    joins: list[GuardedNode]


def schedule(
    frame: GuardedFrame, nodes: Sequence[GuardedNode], context: BranchGuard
) -> Iterator[GuardedNode | BranchGroup]:
    """Yield each node whose guard is just `context`, and the others in groups, after all that they need."""
    return _Scheduler(frame, nodes, context).run()


class _Scheduler:
    def __init__(self, frame: GuardedFrame, nodes: Sequence[GuardedNode], context: BranchGuard) -> None:
        self._frame = frame
        self._context = context
        self._followers: dict[GuardedNode, list[GuardedNode]] = {node: [] for node in nodes}
        self._missing: dict[GuardedNode, int] = {}
        self._plain: list[int] = []
        self._guarded: list[int] = []
        self._by_predicate: dict[tuple[BranchPredicate, int], deque[GuardedNode]] = defaultdict(deque)
        self._grouped: set[GuardedNode] = set()
        for node in nodes:
            needed = [each for each in frame.dependencies(node) if each in self._followers]
            for each in needed:
                self._followers[each].append(node)
            self._missing[node] = len(needed)
            if not needed:
                self._make_ready(node)

    def run(self) -> Iterator[GuardedNode | BranchGroup]:
        while self._plain or self._guarded:
            is_plain = bool(self._plain)
            node = self._frame.nodes[heappop(self._plain or self._guarded)]
            if is_plain:
                yield node
                self._release(node)
            elif node not in self._grouped:
                yield self._grow(self._outermost_predicate(node), node.needed_by)

    def _open_predicates(self, node: GuardedNode) -> list[BranchPredicate]:
        """Those that must be decided on before the node can be emitted."""
        in_guard = [predicate for predicate in node.guard if predicate not in self._context]
        return in_guard or ([node.joins] if node.joins else [])

    def _outermost_predicate(self, node: GuardedNode) -> BranchPredicate:
        """The first whose own value is sure to be live here."""
        frame = self._frame
        return next(
            predicate
            for predicate in self._open_predicates(node)
            if (frame.guard_of(frame.deciders[predicate]) or {}).items() <= self._context.items()
        )

    def _make_ready(self, node: GuardedNode) -> None:
        predicates = self._open_predicates(node)
        heappush(self._guarded if predicates else self._plain, node.number)
        for predicate in predicates:
            self._by_predicate[predicate, node.needed_by].append(node)

    def _release(self, node: GuardedNode) -> None:
        for follower in self._followers[node]:
            self._missing[follower] -= 1
            if not self._missing[follower]:
                self._make_ready(follower)

    def _grow(self, predicate: BranchPredicate, needed_by: int) -> BranchGroup:
        """What follows a join waits for a later group."""
        group = BranchGroup(predicate, [], [])
        ready = self._by_predicate[predicate, needed_by]
        while ready:
            node = ready.popleft()
            if node in self._grouped:
                continue
            self._grouped.add(node)
            if predicate in node.guard:
                group.members.append(node)
                self._release(node)
            else:
                group.joins.append(node)
        for join in group.joins:
            self._release(join)
        return group
