"""Putting the ops of a block in another order, in which each still follows those that it must."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import TypeVar

from tfopt.ir import Block, Operation
from tfopt.opdefs import is_terminator, lookup
from tfopt.opdefs.queries import needs_terminator

_Group = TypeVar("_Group", bound=Hashable)


def reorder(
    block: Block,
    leaders_of: Callable[[Operation], Iterable[Operation]],
    group_of: Callable[[Operation], _Group],
    next_group: Callable[[Mapping[_Group, int], _Group | None], _Group],
) -> None:
    """Place the first op that is ready in the group that `next_group` chooses, until all are placed.

    That gets the old position of each group's first ready op, and the group that it chose last. An op in a
    cycle, which a graph region allows, stays at the top, and so does all that must follow it.
    """
    ops = block.ops()
    terminator = ops.pop() if ops and (is_terminator(ops[-1]) or ops[-1].successors) else None
    positions = {op: position for position, op in enumerate(ops)}
    sorter = TopologicalSorter(
        {op: [each for each in leaders_of(op) if each is not op and each in positions] for op in ops}
    )
    with suppress(CycleError):
        sorter.prepare()
    ready: defaultdict[_Group, list[int]] = defaultdict(list)
    group = None
    while sorter.is_active():
        for op in sorter.get_ready():
            heappush(ready[group_of(op)], positions[op])
        group = next_group({each: heap[0] for each, heap in ready.items() if heap}, group)
        op = ops[heappop(ready[group])]
        block.insert(op, before=terminator)
        sorter.done(op)
    if terminator is None and block.last and lookup(block.last.name) and needs_terminator(block):
        block.append(ops[-1])  # an unknown op, which stood for the terminator
