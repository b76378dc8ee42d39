"""Turn the graph of one function into nodes."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.dialects import tf_executor
from tfopt.dialects.tf.edge_names import split_input
from tfopt.dialects.tf.node_defs import node_attributes, node_op, set_origins, without_dialect
from tfopt.dialects.tf.node_names import Names
from tfopt.dialects.tf.signatures import output_ports, registered_signature, unregistered
from tfopt.dialects.tf_executor import SINK, SOURCE
from tfopt.ir import (
    CONTROL,
    NO_ATTRIBUTES,
    TOKEN,
    ArrayAttr,
    Attribute,
    DictAttr,
    IntegerAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    TensorType,
    TypeAttr,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.models.graph.naming import base_name, legalize
from tfopt.protos.attrs import set_values, text_for_proto
from tfopt.protos.full_types import set_full_type
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError


class NodeDraft:
    """A NodeDef that lacks its inputs, which are spelled differently in a graph and in a function."""

    def __init__(
        self, name: str, op: str, attributes: DictAttr, device: str, operands: Sequence[Value] = ()
    ) -> None:
        self.name = name
        self.attributes = attributes
        self.operands = [operand for operand in operands if operand.type is not TOKEN]
        self.proto: Message = new(
            "NodeDef", name=text_for_proto(name), op=text_for_proto(op), device=text_for_proto(device)
        )
        try:
            set_values(self.proto.attr, attributes)
        except StatusError as error:
            raise StatusError(
                f"{error}\n\twhile converting attributes for node: {name}", error.code
            ) from None

    def output_ports(self) -> dict[str, range]:
        """The ports that each named output of a registered op takes up."""
        signature = registered_signature(self.proto.op)
        assert signature is not None
        try:
            return output_ports(signature, self.attributes)
        except StatusError as error:
            raise StatusError(f"Node '{self.name}' ({self.proto.op}): {error}", error.code) from None


class BodyDraft(NamedTuple):
    arguments: list[NodeDraft]
    body: list[NodeDraft]
    returns: list[NodeDraft]
    targets: list[NodeDraft]
    ports: dict[Value, tuple[NodeDraft, int]]
    """The node that gives each value, and its port for a tensor."""


def check_exportable(function: Operation) -> None:
    if error := tf_executor.obstacle_to_export(function):
        raise StatusError(str(error), "FAILED_PRECONDITION")


def export_nodes(function: Operation, symbols: SymbolTable, salt: int) -> BodyDraft:
    """Convert a function that `check_exportable` accepts. `salt` goes into the names of ops that clash."""
    graph = function.body.ops()[0]
    *ops, fetch = graph.body
    results = [
        fetch.operands[value.index] if value.op is graph else value
        for value in function.body.terminator.operands
    ]
    names = Names()
    base = legalize(functions.name_of(function))
    result_names = _result_names(function, len(results), names)
    argument_names = _argument_names(function, names) or [names.claim(base) for _ in function.body.arguments]
    arguments = _arguments(function, argument_names)
    ports: dict[Value, tuple[NodeDraft, int]] = {
        value: (arguments[value.index], 0) for value in function.body.arguments
    }
    body = []
    for op in ops:
        if op.name != SOURCE:
            body.append(_op_node(op, names, f"_{salt}_", symbols))
            defining = tf_executor.source_of(op) if op.name == SINK else op
            ports |= {result: (body[-1], result.index) for result in defining.results}
    returns = _returns(function, results, result_names or [names.claim(base) for _ in results])
    targets = list(dict.fromkeys(ports[control][0] for control in tf_executor.control_operands(fetch)))
    return BodyDraft(arguments, body, returns, targets, ports)


def _result_names(function: Operation, count: int, names: Names) -> list[str]:
    listed = functions.entry_names(function, "outputs")
    if listed and len(listed) != count:
        raise StatusError(f"output names ({len(listed)}) != terminator operands ({count})")
    return [names.claim(legalize(split_input(text)[0])) for text in listed]


def _argument_names(function: Operation, names: Names) -> list[str]:
    listed = functions.entry_names(function, "inputs")
    count = len(function.body.arguments)
    if listed and len(listed) != count:
        raise StatusError(f"input names ({len(listed)}) != function arguments ({count})")
    return [names.claim(split_input(text)[0]) for text in listed]


def _arguments(function: Operation, names: Sequence[str]) -> list[NodeDraft]:
    nodes = []
    for value, name, written in zip(
        function.body.arguments, names, functions.argument_attributes(function), strict=True
    ):
        type = value.type
        if not isinstance(type, TensorType):
            raise StatusError(
                f"FuncOps arguments must have tensor types. Found {type} in function "
                f"{functions.name_of(function)}"
            )
        attributes: dict[str, Attribute] = {"_output_shapes": ArrayAttr([ShapeAttr(type.shape)])}
        if type.is_tf("resource") and type.subtypes:
            attributes["_handle_dtypes"] = ArrayAttr(TypeAttr(held.element) for held in type.subtypes)
            attributes["_handle_shapes"] = ArrayAttr(ShapeAttr(held.shape) for held in type.subtypes)
        attributes |= {"T": TypeAttr(type.element), "index": IntegerAttr(value.index)}
        nodes.append(_boundary_node(name, "_Arg", attributes, written.without("tf.aliasing_output"), ()))
    return nodes


def _returns(function: Operation, results: Sequence[Value], names: Sequence[str]) -> list[NodeDraft]:
    return [
        _boundary_node(
            name,
            "_Retval",
            {"T": TypeAttr(value.type.element), "index": IntegerAttr(index)},
            written,
            [value],
        )
        for index, (value, name, written) in enumerate(
            zip(results, names, functions.result_attributes(function), strict=True)
        )
    ]


def _boundary_node(
    name: str, op: str, own: dict[str, Attribute], written: DictAttr, operands: Sequence[Value]
) -> NodeDraft:
    device = written.get("tf.device")
    attributes = DictAttr(without_dialect(written.without("tf.device", "device", "name")) | own)
    return NodeDraft(name, op, attributes, device.value if isinstance(device, StringAttr) else "", operands)


def _op_node(outer: Operation, names: Names, separator: str, symbols: SymbolTable) -> NodeDraft:
    op = tf_executor.wrapped_op(outer) if outer.name == tf_executor.ISLAND else outer
    assert op is not None
    if op.dialect not in ("tf", "tf_executor") or (op is not outer and op.dialect != "tf"):
        raise StatusError(f"op node '{op.name}' was not a TF op!", "FAILED_PRECONDITION")
    for type in op.result_types:
        if not isinstance(type, TensorType) and type is not CONTROL:
            allowed = "tensor type, TensorFlow control type, or TensorFlow token type"
            raise StatusError(f"Values must be of {allowed}. Found {type}")
    name = names.claim(base_name(op), separator)
    op_type = node_op(op)
    signature = None if op.name == "tf.LegacyCall" else registered_signature(op_type)
    if signature is None and symbols.function(op_type) is None:
        raise unregistered(op_type)
    attributes = (signature.defaults if signature else NO_ATTRIBUTES) | node_attributes(op)
    operands = op.operands if op is outer else [*op.operands, *outer.operands]
    node = NodeDraft(name, op_type, attributes, op.string("device", ""), operands)
    set_origins(node.proto, op)
    if signature:
        set_full_type(node.proto)
    return node
