"""Link nodes into a graph, and check that their edges fit."""

import copy
import heapq
import re
from collections.abc import Iterable, Mapping, Sequence

from tfopt.dialects.tf.edge_names import CONTROL_PORT, split_input
from tfopt.ir import Type
from tfopt.ir.traversal import post_order
from tfopt.models.graph.nodes import MERGES, Graph, Node, Port
from tfopt.opdefs.type_rules import drop_ref
from tfopt.protos.dtypes import dtype_of, short_name
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

_is_node_name = re.compile(r"[A-Za-z0-9._][A-Za-z0-9._/>-]*").fullmatch


def connect(nodes: Sequence[Node]) -> Graph:
    """Check nodes that are in file order, and link them."""
    graph: Graph = {}
    for node in nodes:
        if not _is_node_name(node.name):
            raise StatusError(f"Node '{node.name}': Node name contains invalid characters")
        if graph.setdefault(node.name, node) is not node:
            raise StatusError(f"Node '{node.name}' is not unique")
    for node in nodes:
        _link(node, graph)
    _number(nodes)
    for node in nodes:
        _check_inputs(node)
        node.controls.sort(key=lambda source: source.sequence)
    return graph


def _link(node: Node, graph: Graph) -> None:
    controls: dict[Node, None] = {}
    for reference in node.references:
        name, number = split_input(reference)
        if name not in graph:
            raise StatusError(f"Node '{node.name}': Unknown input node '{reference}'")
        graph[name].is_leaf = False
        if number == CONTROL_PORT:
            controls[graph[name]] = None
        elif controls:
            raise StatusError(
                f"Node '{node.name}': Control dependencies must come after regular dependencies"
            )
        else:
            node.inputs.append(Port(graph[name], number))
    node.controls = list(controls)


def _number(nodes: Sequence[Node]) -> None:
    """Give out sequence numbers. A Merge in a loop waits for its controls and the loop's first value."""
    consumers: dict[Node, list[int]] = {node: [] for node in nodes}
    awaited = []
    for index, node in enumerate(nodes):
        sources = node.sources()
        awaited.append(len(node.controls) + 1 if any(map(node.is_back_edge, sources)) else len(sources))
        if node.op in MERGES and not all(node.is_back_edge(port.node) for port in node.inputs):
            sources = [port.node for port in node.inputs if not node.is_back_edge(port.node)] + node.controls
        for source in sources:
            consumers[source].append(index)
    ready = [index for index, count in enumerate(awaited) if not count]
    taken = 0
    while ready:
        node = nodes[heapq.heappop(ready)]
        node.sequence = taken
        taken += 1
        for index in consumers[node]:
            awaited[index] -= 1
            if not awaited[index]:
                heapq.heappush(ready, index)
    if taken < len(nodes):
        raise cycle_error([node for node, count in zip(nodes, awaited, strict=True) if count > 0])


def cycle_error(stuck: Sequence[Node]) -> StatusError:
    """The error for nodes that all wait for one another, naming one that is really on a cycle."""
    members = set(stuck)
    seen = set()
    node = stuck[0]
    while node not in seen:
        seen.add(node)
        node = next((source for source in node.sources() if source in members), node)
    return StatusError(f"{len(stuck)} nodes in a cycle, which goes through '{node.name}'")


def _check_inputs(node: Node) -> None:
    expected = [element for group in node.input_groups for element in group]
    if len(expected) != len(node.inputs):
        raise StatusError(
            f"Node '{node.name}': {node.op} takes {len(expected)} inputs, but has {len(node.inputs)}"
        )
    for index, ((source, number), wanted) in enumerate(zip(node.inputs, expected, strict=True)):
        if number >= len(source.outputs):
            raise StatusError(
                f"Node '{node.name}': Connecting to invalid output {number} of source node {source.name} "
                f"which has {len(source.outputs)} outputs.",
                "OUT_OF_RANGE",
            )
        given = source.outputs[number]
        if given is not wanted and drop_ref(given) is not wanted:
            raise StatusError(
                f"Input {index} of node {node.name} was passed {_spell(given)} from {source.name}:{number} "
                f"incompatible with expected {_spell(wanted)}."
            )


def _spell(element: Type) -> str:
    return short_name(dtype_of(element, keep_ref=True))


def copy_graph(graph: Graph) -> Graph:
    twins = {node: copy.copy(node) for node in graph.values()}
    for twin in twins.values():
        twin.inputs = [Port(twins[source], number) for source, number in twin.inputs]
        twin.controls = [twins[source] for source in twin.controls]
    return {twin.name: twin for twin in twins.values()}


def ancestors(roots: Iterable[Node]) -> set[Node]:
    """The roots and all that they depend on, by way of back edges too."""
    return set(post_order(roots, Node.sources))


def needed_nodes(nodes: Mapping[str, Message], edges: Iterable[str]) -> set[str]:
    """The names of the nodes that give these edges, and of all that those depend on."""
    needed: set[str] = set()
    pending = list(edges)
    while pending:
        name, _ = split_input(pending.pop())
        if name in nodes and name not in needed:
            needed.add(name)
            pending += nodes[name].input
    return needed
