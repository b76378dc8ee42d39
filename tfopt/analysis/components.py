"""The strongly connected components of a graph, such as the groups of functions that call each other."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def strongly_connected(
    nodes: Iterable[_Node], edges: Mapping[_Node, Iterable[_Node]]
) -> Iterator[list[_Node]]:
    """Yield each component after those that it leads to, its nodes last found first (Tarjan's algorithm)."""
    number: dict[_Node, int] = {}
    lowest: dict[_Node, int] = {}  # of the nodes that are in no component yet, in the order found
    path: list[tuple[_Node, Iterator[_Node]]] = []

    def enter(node: _Node) -> None:
        number[node] = lowest[node] = len(number)
        path.append((node, iter(edges[node])))

    for start in nodes:
        if start not in number:
            enter(start)
        while path:
            node, targets = path[-1]
            target = next((each for each in targets if each not in number), None)
            if target is not None:
                enter(target)
                continue
            path.pop()
            lowest[node] = min(lowest[each] for each in (node, *edges[node]) if each in lowest)
            if lowest[node] == number[node]:
                component = [lowest.popitem()[0]]
                while component[-1] != node:
                    component.append(lowest.popitem()[0])
                yield component
