"""Find the nodes that become a function's arguments and results, and put placeholders where feeds go."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from tfopt.dialects.tf.edge_names import CONTROL_PORT, split_input
from tfopt.dialects.tf.signatures import registered_signature
from tfopt.ir import DictAttr, IntegerAttr, TensorType, Type, TypeAttr
from tfopt.models.graph.edges import ancestors
from tfopt.models.graph.feeds import Boundary, Feed
from tfopt.models.graph.nodes import ARGUMENTS, RETURNS, Graph, Node, Port
from tfopt.nearest import nearest_hint
from tfopt.opdefs.type_rules import drop_ref
from tfopt.protos.status import StatusError

_FED_IN_PLACE = ("Placeholder", "_Arg")


class Outline(NamedTuple):
    """All that is needed to make a function, as nodes."""

    nodes: Sequence[Node]
    arguments: dict[Node, Type | None]
    """In order, each with its type, or None if that follows from the node."""
    results: Sequence[Port]
    targets: Sequence[Node]
    returns: Sequence[Node] = ()
    """The `_Retval` of each result, if it has one."""


def outline_function(graph: Graph, targets: Sequence[Node]) -> Outline:
    """Take `_Arg` and `_Retval` nodes as the boundary."""
    arguments, returns = _by_index(graph, ARGUMENTS), _by_index(graph, RETURNS)
    return Outline(
        list(graph.values()), dict.fromkeys(arguments), [each.inputs[0] for each in returns], targets, returns
    )


def _by_index(graph: Graph, ops: Sequence[str]) -> list[Node]:
    found: dict[int, Node] = {}
    for node in graph.values():
        if node.op in ops:
            index = node.attributes.get("index")
            if not isinstance(index, IntegerAttr):
                raise StatusError(f"{node.op} node '{node.name}' is missing attribute 'index'")
            if (other := found.setdefault(index.value, node)) is not node:
                raise StatusError(
                    f"{node.op} node '{node.name}' has attribute 'index' {index.value} that conflicts with "
                    f"node '{other.name}'"
                )
    for position in range(len(found)):
        if position not in found:
            raise StatusError(f"Graph missing {ops[0]} at index {position}")
    return [found[position] for position in range(len(found))]


def find_targets(graph: Graph, names: Sequence[str]) -> list[Node]:
    if len(set(names)) < len(names):
        raise StatusError("Control outputs must be unique")
    for name in names:
        if name not in graph:
            raise StatusError(f"Control output '{name}' is missing{nearest_hint(name, graph)}")
    return [graph[name] for name in names]


def outline_boundary(graph: Graph, boundary: Boundary, prune: bool) -> Outline:
    """Take feeds and fetches as the boundary. This changes the graph."""
    if prune:
        for text in (*boundary.fetches, *boundary.targets):
            if (name := split_input(text)[0]) not in graph:
                raise StatusError(f"Graph does not contain node: {name}{nearest_hint(name, graph)}")
    fed = _find_feeds(graph, boundary.feeds)
    fetched = [_find_fetch(graph, text) for text in boundary.fetches]
    stand_ins = {port: Port(_stand_in(graph, port), 0) for port in fed}
    _rewire(graph, stand_ins)
    arguments: dict[Node, Type | None] = {
        stand_ins[port].node: TensorType(feed.shape, feed.element or port.node.outputs[port.number])
        for port, feed in fed.items()
    }
    results = [stand_ins.get(port, port) for port in fetched]
    targets = find_targets(graph, boundary.targets)
    nodes = list(graph.values())
    if prune and (roots := [*arguments, *(port.node for port in results), *targets]):
        needed = ancestors(roots)
        nodes = [node for node in nodes if node in needed]
    return Outline(nodes, arguments, results, targets)


def _find_feeds(graph: Graph, feeds: Sequence[Feed]) -> dict[Port, Feed]:
    fed: dict[Port, Feed] = {}
    for feed in feeds:
        name, number = split_input(feed.name)
        if number == CONTROL_PORT:
            raise StatusError(
                f"Feed output tensor must be a data output '{feed.name}'", "FAILED_PRECONDITION"
            )
        if name not in graph:
            raise StatusError(
                f"Graph does not contain node: {name}{nearest_hint(name, graph)}", "FAILED_PRECONDITION"
            )
        port = _port(graph[name], number)
        if port in fed:
            raise StatusError(
                f"Multiple feeds for the same output tensor '{name}:{number}'", "FAILED_PRECONDITION"
            )
        fed[port] = feed
    return fed


def _find_fetch(graph: Graph, text: str) -> Port:
    name, number = split_input(text)
    if name not in graph:
        raise StatusError(f"Output {text} was not found in graph{nearest_hint(name, graph)}")
    return _port(graph[name], number)


def _port(node: Node, number: int) -> Port:
    if not 0 <= number < len(node.outputs):
        raise StatusError(f"Invalid output index {number} specified for node: {node.name}")
    return Port(node, number)


def _stand_in(graph: Graph, port: Port) -> Node:
    """A feed's node. A new one replaces the old in the graph, unless that has other outputs."""
    node, name = port.node, port.node.name
    if node.op in _FED_IN_PLACE:
        return node
    if len(node.outputs) > 1:
        name = base = f"{name}_{port.number}"
        suffixes = count()
        while name in graph:
            name = f"{base}_{next(suffixes)}"
    signature = registered_signature("Placeholder")
    assert signature is not None
    graph[name] = Node(
        name, "Placeholder", signature, DictAttr({"dtype": TypeAttr(drop_ref(node.outputs[port.number]))})
    )
    return graph[name]


def _rewire(graph: Graph, stand_ins: dict[Port, Port]) -> None:
    """Move the edges of fed tensors, and of nodes that are gone, to the stand-ins."""
    moved = {old: new for old, new in stand_ins.items() if old != new}
    if not moved:
        return
    fresh = {port.node for port in moved.values()}
    for node in graph.values():
        node.inputs = [moved.get(port, port) for port in node.inputs]
        node.controls = [graph[source.name] for source in node.controls]
        for source in fresh.intersection(node.sources()):
            source.is_leaf = False
