"""A checked graph: nodes with their attributes converted, their dtypes known and their inputs connected."""

import copy
import heapq
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tfopt.dialects.tf.signatures import OpSignature
from tfopt.ir import TRUE, DictAttr, FuncAttr, Type
from tfopt.models.graph.edges import CONTROL_PORT, split_input
from tfopt.opdefs.type_rules import drop_ref
from tfopt.protos.attrs import to_attributes
from tfopt.protos.dtypes import dtype_of, short_name
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

MERGES = ("Merge", "RefMerge")
NEXT_ITERATIONS = ("NextIteration", "RefNextIteration")
ARGUMENTS = ("_Arg", "_DeviceArg")
RETURNS = ("_Retval", "_DeviceRetval")
CALLS = ("PartitionedCall", "StatefulPartitionedCall")

_is_node_name = re.compile(r"[A-Za-z0-9._][A-Za-z0-9._/>-]*").fullmatch


class Port(NamedTuple):
    node: "Node"
    number: int


class Node:
    """`references` are its inputs as text, which `connect` turns into `inputs` and `controls`."""

    def __init__(
        self, name: str, op: str, signature: OpSignature, attributes: DictAttr, device: str = ""
    ) -> None:
        self.name = name
        self.op = op
        self.device = device
        self.signature = signature
        self.attributes = signature.defaults | attributes
        try:
            self.input_groups = [each.elements(self.attributes) for each in signature.inputs]
            self.output_groups = [each.elements(self.attributes) for each in signature.outputs]
        except StatusError as error:
            raise StatusError(f"Node '{name}' ({op}): {error}", error.code) from None
        self.outputs = [element for group in self.output_groups for element in group]
        self.references: Sequence[str] = ()
        self.origins: Sequence[tuple[str, str]] = ()
        """The nodes that this one was made from, each with its function's name."""
        self.inputs: list[Port] = []
        self.controls: list[Node] = []
        self.sequence = 0
        """Its place when nodes are taken in file order, but each after its inputs."""
        self.is_leaf = True
        """Whether nothing consumed it in the graph as it was read."""

    def flag(self, name: str) -> bool:
        return self.attributes.get(name) is TRUE

    def callee(self) -> str:
        """The function that a call op names. For any other node it is the op, which may be a function too."""
        function = self.attributes.get("f") if self.op in CALLS else None
        return function.symbol.name if isinstance(function, FuncAttr) and function.symbol else self.op

    def is_back_edge(self, source: "Node") -> bool:
        return self.op in MERGES and source.op in NEXT_ITERATIONS

    def sources(self) -> list["Node"]:
        """The node at the other end of each edge that comes in."""
        return [port.node for port in self.inputs] + self.controls

    def predecessors(self) -> list["Node"]:
        """Likewise, but for back edges."""
        sources = self.sources()
        return [each for each in sources if not self.is_back_edge(each)] if self.op in MERGES else sources


Graph = dict[str, Node]


def read_node(
    proto: Message,
    signature_of: Callable[[str], OpSignature],
    adjust: Callable[[DictAttr], DictAttr] | None = None,
) -> Node:
    """Convert a NodeDef, whose attributes `adjust` may change first."""
    if not proto.op:
        raise StatusError(f"Node '{proto.name}' does not specify an operation")
    signature = signature_of(proto.op)
    try:
        attributes = to_attributes(proto.attr)
    except StatusError as error:
        raise StatusError(f"{error} (in node '{proto.name}')", error.code) from None
    node = Node(proto.name, proto.op, signature, adjust(attributes) if adjust else attributes, proto.device)
    node.references = list(proto.input)
    if proto.HasField("experimental_debug_info"):
        names = proto.experimental_debug_info.original_node_names
        functions = proto.experimental_debug_info.original_func_names
        node.origins = list(zip(names, [*functions, *[""] * len(names)], strict=False))
    return node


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
    """Give out sequence numbers. A Merge in a loop waits for its controls and one input."""
    consumers: dict[Node, list[int]] = {node: [] for node in nodes}
    awaited = []
    for index, node in enumerate(nodes):
        sources = node.sources()
        awaited.append(len(node.controls) + 1 if any(map(node.is_back_edge, sources)) else len(sources))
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
    found = set(roots)
    pending = list(found)
    while pending:
        fresh = set(pending.pop().sources()) - found
        found |= fresh
        pending += fresh
    return found
