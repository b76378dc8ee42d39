"""The order in which nodes become ops. It depends on names, edges and devices, never on file order."""

from collections.abc import Sequence

from tfopt.ir.traversal import post_order
from tfopt.models.graph.edges import cycle_error
from tfopt.models.graph.nodes import Node


def emission_order(nodes: Sequence[Node], close_loose_ends: bool) -> list[Node]:
    """Sort nodes topologically, staying on one device for as long as possible.

    A source and a sink take part unseen. The sink follows the leaves of the graph as it was read, and with
    `close_loose_ends`, also the nodes that have lost their consumers since.
    """
    source = len(nodes)
    sink = len(nodes) + 1
    names = [*(node.name for node in nodes), "_SOURCE", "_SINK"]
    devices = [*(node.device for node in nodes), "", ""]
    numbers = {node: number for number, node in enumerate(nodes)}
    successors: list[list[int]] = [[] for _ in names]
    successors[source].append(sink)
    for node, number in numbers.items():
        for before in [numbers[each] for each in node.predecessors()] or [source]:
            successors[before].append(number)
    for node, number in numbers.items():
        if node.is_leaf or (close_loose_ends and not successors[number]):
            successors[number].append(sink)
    ranks = _ranks(source, successors, names)
    order = [nodes[number] for number in _emit(source, successors, ranks, devices) if number < source]
    if len(order) < len(nodes):
        emitted = set(order)
        raise cycle_error([node for node in nodes if node not in emitted])
    return order


def _ranks(source: int, successors: list[list[int]], names: list[str]) -> dict[int, int]:
    """Number nodes as a depth-first search, which tries the greatest name first, finishes with them."""
    order = post_order([source], lambda number: sorted(successors[number], key=names.__getitem__)[::-1])
    return {number: rank for rank, number in enumerate(order)}


def _emit(source: int, successors: list[list[int]], ranks: dict[int, int], devices: list[str]) -> list[int]:
    lanes: dict[str, list[int]] = {devices[number]: [] for number in ranks}  # by their lowest rank
    awaited = [0] * len(successors)
    for followers in successors:
        for number in followers:
            awaited[number] += 1
    order = []
    lane = lanes[devices[source]]
    lane.append(source)
    while lane:
        order.append(lane.pop())
        for number in sorted(successors[order[-1]], key=ranks.__getitem__):
            awaited[number] -= 1
            if not awaited[number]:
                lanes[devices[number]].append(number)
        lane = lane or next(filter(None, lanes.values()), [])
    return order
