"""Lists that can be joined end to end in constant time, and that know which list an item is in."""

from collections.abc import Hashable
from typing import Generic, TypeVar

_Item = TypeVar("_Item", bound=Hashable)


class OrderedGroups(Generic[_Item]):
    """Each item starts as the leader of a group of its own. One that takes in another keeps its leader."""

    def __init__(self) -> None:
        self._joined: dict[_Item, _Item] = {}
        self._next: dict[_Item, _Item] = {}
        self._ends: dict[_Item, tuple[_Item, _Item]] = {}

    def is_leader(self, item: _Item) -> bool:
        return item not in self._joined

    def leader(self, item: _Item) -> _Item:
        joined, leader = self._joined, item
        while leader in joined:
            leader = joined[leader]
        while item in joined:
            joined[item], item = leader, joined[item]
        return leader

    def members(self, leader: _Item) -> list[_Item]:
        if leader not in self._ends:
            return [leader]
        members = [self._ends[leader][0]]
        while members[-1] in self._next:
            members.append(self._next[members[-1]])
        return members

    def join(self, leader: _Item, other: _Item, at_front: bool = False) -> None:
        """Put the group that `other` leads at the end, or the front, of the one that `leader` leads."""
        ends = self._ends.pop(leader, (leader, leader)), self._ends.pop(other, (other, other))
        (first, left), (right, last) = ends[::-1] if at_front else ends
        self._next[left] = right
        self._ends[leader] = first, last
        self._joined[other] = leader
