"""The nodes of a graph or of a function, checked and connected, whether or not their ops are known."""

from collections.abc import Mapping, Sequence

from tfopt.dialects.tf.edge_names import (
    CONTROL_PORT,
    spell_control,
    spell_port,
    split_function_input,
    split_input,
)
from tfopt.dialects.tf.signatures import (
    MAX_TENSORS,
    OpSignature,
)
from tfopt.ir import NO_ATTRIBUTES, VARIANT, Type
from tfopt.models.graph.edges import connect
from tfopt.models.graph.functions import Definitions, port_names
from tfopt.models.graph.nodes import Node
from tfopt.models.lossless.node_attributes import readable_attributes
from tfopt.opdefs.type_rules import drop_ref
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError

UNDEFINED = OpSignature((), (), (), NO_ATTRIBUTES)


class Body:
    """`boundary` are a function's arguments and results as nodes. A graph has none."""

    def __init__(
        self, protos: Sequence[Message], definitions: Definitions, boundary: Sequence[Node] | None = None
    ) -> None:
        self.protos = {_node(proto, definitions): proto for proto in protos}
        self.ports: dict[Node, list[str]] = {}
        nodes = [*(boundary or ()), *self.protos]
        by_name = {node.name: node for node in nodes}
        if boundary is not None:
            self.ports = {node: port_names(node.signature, node.attributes) for node in self.protos}
            self._numbers = {
                node: {name: n for n, name in enumerate(names)} for node, names in self.ports.items()
            }
            for node in nodes:
                node.references = [each for text in node.references for each in self._resolve(text, by_name)]
        _infer_undefined(nodes, by_name)
        self.graph = connect(nodes)
        self.nodes = sorted(self.protos, key=lambda node: node.sequence)

    def _resolve(self, text: str, by_name: Mapping[str, Node]) -> list[str]:
        """From a function's `node:output:0` or `node:output` to a graph's `node:0`."""
        name, output = split_function_input(text)
        source = by_name.get(name)
        if source is None or source not in self.ports:
            return [text]
        numbers = self._numbers[source]
        if source.signature is UNDEFINED:
            output = output if ":" in output else f"{output}:0"
            if output not in numbers:
                numbers[output] = len(numbers)
                self.ports[source].append(output)
        chosen = (
            [output] if output in numbers else [each for each in numbers if each.startswith(f"{output}:")]
        )
        return [f"{name}:{numbers[each]}" for each in chosen] or [f"{text} (no such output)"]

    def spelled_inputs(self, node: Node) -> list[str]:
        data = [spell_port(each.name, number, self.ports.get(each)) for each, number in node.inputs]
        return [*data, *(spell_control(each.name) for each in node.controls if each in self.protos)]


def _node(proto: Message, definitions: Definitions) -> Node:
    """A node that does not fit its op's definition, as one from a later TensorFlow, counts as having none."""
    if not proto.op:
        raise StatusError(f"Node '{proto.name}' does not specify an operation")
    attributes = readable_attributes(proto)
    try:
        node = Node(
            proto.name, proto.op, definitions.signature(proto.op) or UNDEFINED, attributes, proto.device
        )
    except StatusError:
        node = Node(proto.name, proto.op, UNDEFINED, attributes, proto.device)
    node.references = list(proto.input)
    return node


def _infer_undefined(nodes: Sequence[Node], by_name: Mapping[str, Node]) -> None:
    """An op with no definition has the outputs that its consumers expect, and the inputs that it is given."""
    undefined = [node for node in nodes if node.signature is UNDEFINED]
    if not undefined:
        return
    for node in nodes:
        expected = [element for group in node.input_groups for element in group]
        for index, (name, port) in enumerate(map(split_input, node.references)):
            source = by_name.get(name)
            if source and source.signature is UNDEFINED and 0 <= port < MAX_TENSORS:
                source.outputs += [VARIANT] * (port + 1 - len(source.outputs))
                if index < len(expected) and drop_ref(source.outputs[port]) is not expected[index]:
                    source.outputs[port] = expected[index]
    for node in undefined:
        inputs = [pair for pair in map(split_input, node.references) if pair[1] != CONTROL_PORT]
        node.input_groups = [[_element(by_name.get(name), port) for name, port in inputs]]


def _element(source: Node | None, port: int) -> Type:
    return source.outputs[port] if source and port < len(source.outputs) else VARIANT
