"""The ops of one body: an island for each node, in a graph."""

import re
from collections.abc import Container, Mapping, Sequence

from tfopt.dialects.tf.model_marks import OPAQUE
from tfopt.dialects.tf.signatures import registered_signature
from tfopt.dialects.tf_executor import FETCH, GRAPH
from tfopt.ir import (
    Attribute,
    Block,
    Builder,
    Diagnostic,
    DictAttr,
    ElementsAttr,
    Location,
    Operation,
    Region,
    ShapeAttr,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    TfType,
    Type,
    TypeAttr,
    Value,
)
from tfopt.models.graph.emitter import Wiring
from tfopt.models.graph.nodes import MERGES, NEXT_ITERATIONS, Node, Port
from tfopt.models.lossless.bodies import UNDEFINED, Body
from tfopt.models.lossless.node_attributes import shown_attributes
from tfopt.models.lossless.records import record_location
from tfopt.models.upstream.importing.operations import dialect_additions, dialect_name
from tfopt.models.upstream.importing.result_types import declared_types
from tfopt.opdefs.type_rules import drop_ref
from tfopt.opdefs.verifier import verify

_is_op_name = re.compile(r"\w+", re.ASCII).fullmatch


def op_name(op: str, functions: Container[str]) -> str:
    if op in functions:
        return "tf.LegacyCall"
    return dialect_name(op) if _is_op_name(op) else OPAQUE


class Emitter:
    def __init__(self, body: Body, functions: Container[str]) -> None:
        self._body = body
        self._functions = functions
        self._positions = {node: position for position, node in enumerate(body.protos)}

    def location(self, node: Node, shown: DictAttr) -> Location:
        ports = self._body.ports.get(node) if registered_signature(node.op) is not node.signature else None
        inputs = self._body.spelled_inputs(node)
        return record_location(self._body.protos[node], self._positions[node], shown, inputs, ports)

    def fill(
        self,
        block: Block,
        arguments: Mapping[Node, Value],
        results: Sequence[Port],
        targets: Sequence[Node],
        fixed: Container[Node] = (),
    ) -> None:
        """Put the graph and a return into the block of a function. `fixed` nodes become opaque."""
        wiring = Wiring(arguments)
        graph = Operation(GRAPH, regions=[Region([wiring.block])])
        nodes = [node for node in self._body.nodes if node not in arguments]
        made = {node: self._emit(node, wiring, is_fixed=node in fixed) for node in nodes}
        for node, op in made.items():
            if node.op in MERGES and not op.regions:  # now with its back edges
                op.set_operands(wiring.operands(node))
        values = wiring.tensors(results)
        wiring.block.append(Operation(FETCH, [*values, *wiring.controls(targets)]))
        block.append(graph)
        Builder(block).op("func.return", graph.add_results(value.type for value in values))

    def _emit(self, node: Node, wiring: Wiring, is_fixed: bool) -> Operation:
        name = OPAQUE if is_fixed else op_name(node.op, self._functions)
        if node.signature is UNDEFINED and (registered_signature(node.op) or name != f"tf.{node.op}"):
            name = OPAQUE
        op = self._build(node, name, wiring)
        if node.op in (*MERGES, *NEXT_ITERATIONS) or _is_valid(op):
            return op
        op.erase()
        return self._build(node, OPAQUE, wiring)

    def _build(self, node: Node, name: str, wiring: Wiring) -> Operation:
        shown = shown_attributes(name, node.attributes, self._functions)
        added: dict[str, Attribute] = {"device": StringAttr(node.device)}
        if name == "tf.LegacyCall":
            added["f"] = SymbolRefAttr(node.op)
        if name != OPAQUE:
            added |= dialect_additions(node, name)
        types = _result_types(node, wiring.tensors(node.inputs))
        return wiring.add(node, name, types, shown | added, self.location(node, shown))


def _is_valid(op: Operation) -> bool:
    try:
        verify(op.body.first or op if op.regions else op, recursive=False)
    except Diagnostic:
        return False
    return True


def _result_types(node: Node, operands: Sequence[Value]) -> Sequence[Type]:
    """Shapes are left to `-tf-shape-inference`, but for those that an op must have."""
    value, shape, dtype = map(node.attributes.get, ("value", "shape", "dtype"))
    if node.op == "Const" and isinstance(value, ElementsAttr) and [value.type.element] == node.outputs:
        return [value.type]
    if node.op in NEXT_ITERATIONS and operands:
        return [operands[0].type]
    if node.op in ("Identity", "IdentityN") and len(operands) == len(node.outputs):
        return [drop_ref(operand.type) for operand in operands]
    if node.op in MERGES and len(node.outputs) == 2:
        return [TensorType(None, node.outputs[0]), TensorType((), node.outputs[1])]
    if node.op == "VarHandleOp" and isinstance(shape, ShapeAttr) and isinstance(dtype, TypeAttr):
        return [TensorType((), TfType("resource", [TensorType(shape.shape, dtype.value)]))]
    declared = declared_types(node) if "While" not in node.op else None
    return declared or [TensorType(None, element) for element in node.outputs]
