"""A FunctionDef as a graph, with an `_Arg` for each input and a `_Retval` for each output."""

from collections.abc import Callable, Sequence

from tfopt.dialects.tf.edge_names import is_control, split_input
from tfopt.dialects.tf.signatures import (
    OpSignature,
    output_ports,
)
from tfopt.ir import (
    NO_ATTRIBUTES,
    Attribute,
    DictAttr,
    FuncAttr,
    IntegerAttr,
    OpaqueAttr,
    TensorType,
    Type,
    TypeAttr,
)
from tfopt.ir.term import quote
from tfopt.models.graph.edges import connect
from tfopt.models.graph.functions import control_outputs, returned_input
from tfopt.models.graph.nodes import Node, read_node
from tfopt.models.upstream.importing.boundary import Outline, outline_function
from tfopt.protos.attrs import to_attributes
from tfopt.protos.dtypes import shape_of
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError


class FunctionBody:
    def __init__(self, function: Message, signature_of: Callable[[str], OpSignature]) -> None:
        self._signature_of = signature_of
        self._function = function
        self._signature = signature_of(function.signature.name)
        defaults = self._signature.defaults
        for name in self._signature.attribute_names:
            if name not in defaults:
                raise StatusError(
                    f"Attr {name} is not found: a function's attributes need defaults", "NOT_FOUND"
                )
        self._placeholders = {
            OpaqueAttr(f"#tf_type.placeholder<{quote(key)}>"): defaults[key] for key in defaults
        }
        self._tensors: dict[str, list[str]] = {}
        """The graph's names for the tensors of each argument, and of each `node:output`."""

    def outline(self) -> Outline:
        arguments = self._arguments()
        substitute = self._substitute_all if self._placeholders else None
        nodes = [read_node(proto, self._signature_of, substitute) for proto in self._function.node_def]
        for node in nodes:
            for output, ports in output_ports(node.signature, node.attributes).items():
                self._tensors[f"{node.name}:{output}"] = [f"{node.name}:{port}" for port in ports]
        for node in nodes:
            node.references = [
                tensor for text in node.references for tensor in self._resolve(text, node.name)
            ]
        graph = connect([*arguments, *nodes, *self._returns()])
        targets = sorted(control_outputs(self._function, graph), key=lambda node: node.sequence)
        outline = outline_function(graph, targets)
        if "_input_shapes" in self._function.attr:
            outline.arguments.update(self._declared_types(arguments))
        return outline

    def _declared_types(self, arguments: Sequence[Node]) -> dict[Node, Type]:
        shapes = list(map(shape_of, self._function.attr["_input_shapes"].list.shape)) or [None] * len(
            arguments
        )
        if len(shapes) != len(arguments):
            raise StatusError(
                "Number of input arguments must be equal to the length of _input_shapes attribute in "
                f"function '{self._function.signature.name}'.",
                "FAILED_PRECONDITION",
            )
        return {
            node: TensorType(shape, node.outputs[0]) for node, shape in zip(arguments, shapes, strict=True)
        }

    def _arguments(self) -> list[Node]:
        nodes: list[Node] = []
        for position, parameter in enumerate(self._signature.inputs):
            elements = parameter.elements(self._signature.defaults)
            self._tensors[parameter.name] = names = _numbered(parameter.name, len(elements))
            for name, element in zip(names, elements, strict=True):
                nodes.append(
                    self._boundary_node(
                        name, "_Arg", element, len(nodes), self._argument_attributes(position)
                    )
                )
        return nodes

    def _argument_attributes(self, position: int) -> DictAttr:
        function = self._function
        attributes = (
            to_attributes(function.arg_attr[position].attr)
            if position in function.arg_attr
            else NO_ATTRIBUTES
        )
        if position in function.resource_arg_unique_id:
            return attributes | {
                "_resource_arg_unique_id": IntegerAttr(function.resource_arg_unique_id[position])
            }
        return attributes

    def _returns(self) -> list[Node]:
        nodes: list[Node] = []
        for parameter in self._signature.outputs:
            returned = returned_input(self._function, parameter.name)
            elements = parameter.elements(self._signature.defaults)
            tensors = self._resolve(returned, parameter.name)
            if len(tensors) != len(elements):
                raise StatusError(
                    f"Return {parameter.name} needs {len(elements)} tensors, but has {len(tensors)}"
                )
            names = _numbered(f"{parameter.name}_RetVal", len(elements))
            for name, element, tensor in zip(names, elements, tensors, strict=True):
                nodes.append(self._boundary_node(name, "_Retval", element, len(nodes), NO_ATTRIBUTES))
                nodes[-1].references = [tensor]
        return nodes

    def _boundary_node(self, name: str, op: str, element: Type, index: int, attributes: DictAttr) -> Node:
        return Node(
            name,
            op,
            self._signature_of(op),
            attributes | {"T": TypeAttr(element), "index": IntegerAttr(index)},
        )

    def _resolve(self, text: str, user: str) -> list[str]:
        if is_control(text):
            return [text]
        if text in self._tensors:
            return self._tensors[text]
        group, index = split_input(text)
        if index >= len(self._tensors.get(group, ())):
            raise StatusError(f"Node '{user}': input {text} is not found")
        return [self._tensors[group][index]]

    def _substitute_all(self, attributes: DictAttr) -> DictAttr:
        return DictAttr({name: self._substitute(value) for name, value in attributes.items()})

    def _substitute(self, attribute: Attribute) -> Attribute:
        if isinstance(attribute, FuncAttr):
            return FuncAttr(attribute.symbol, self._substitute_all(attribute.attributes))
        return (
            self._placeholders.get(attribute, attribute) if isinstance(attribute, OpaqueAttr) else attribute
        )


def _numbered(name: str, size: int) -> list[str]:
    return [name] if size == 1 else [f"{name}_{index}" for index in range(size)]
