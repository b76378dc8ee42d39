"""Depth-first search without recursion, for chains of any length."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def post_order(roots: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """The roots and all that they lead to, each after its successors as far as cycles allow."""
    order: list[_Node] = []
    seen: set[_Node] = set()
    path: list[_Node] = []
    pending = [iter(roots)]
    while pending:
        for node in pending[-1]:
            if node not in seen:
                seen.add(node)
                path.append(node)
                pending.append(iter(successors(node)))
                break
        else:
            pending.pop()
            if path:
                order.append(path.pop())
    return order
