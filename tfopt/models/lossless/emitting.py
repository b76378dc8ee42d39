"""The ops of one body: an island for each node, in a graph."""

import re
from collections.abc import Container, Mapping, Sequence

from tfopt.dialects.executor import FETCH, GRAPH
from tfopt.dialects.model_marks import OPAQUE
from tfopt.dialects.type_rules import drop_ref
from tfopt.dialects.verifier import verify
from tfopt.ir import (
    CONTROL,
    TOKEN,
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
from tfopt.ir.quick import wrap_in_island
from tfopt.models.importing.graph import MERGES, NEXT_ITERATIONS, Node, Port
from tfopt.models.importing.operations import dialect_additions, dialect_name
from tfopt.models.importing.result_types import declared_types
from tfopt.models.lossless.bodies import UNDEFINED, Body
from tfopt.models.lossless.node_attributes import shown_attributes
from tfopt.models.lossless.records import record_location
from tfopt.protos.signatures import registered_signature

_is_op_name = re.compile(r"\w+", re.ASCII).fullmatch


def op_name(op: str, functions: Container[str]) -> str:
    return "tf.LegacyCall" if op in functions else dialect_name(op) if _is_op_name(op) else OPAQUE


class Emitter:
    def __init__(self, body: Body, functions: Container[str]) -> None:
        self._body = body
        self._functions = functions
        self._positions = {node: position for position, node in enumerate(body.protos)}
        self._graph = Operation(GRAPH, regions=[Region([Block()])])
        self._outputs: dict[Node, Sequence[Value]] = {}
        self._controls: dict[Node, Value] = {}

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
        self._outputs = {node: [value] for node, value in arguments.items()}
        made = {node: self._emit(node, node in fixed) for node in self._body.nodes if node not in arguments}
        for node, op in made.items():
            if node.op in MERGES and not op.regions:  # now with its back edges
                op.set_operands([*self._data(node), *self._tokens(node.controls)])
        values = [self._outputs[node][number] for node, number in results]
        self._graph.body.append(Operation(FETCH, [*values, *self._tokens(targets)]))
        block.append(self._graph)
        Builder(block).op("func.return", self._graph.add_results(value.type for value in values))

    def _data(self, node: Node) -> list[Value]:
        return [self._outputs[source][number] for source, number in node.inputs if source in self._outputs]

    def _tokens(self, sources: Sequence[Node]) -> list[Value]:
        return [self._controls[source] for source in sources if source in self._controls]

    def _emit(self, node: Node, is_fixed: bool) -> Operation:
        name = OPAQUE if is_fixed else op_name(node.op, self._functions)
        if node.signature is UNDEFINED and (registered_signature(node.op) or name != f"tf.{node.op}"):
            name = OPAQUE
        op = self._build(node, name)
        if node.op not in (*MERGES, *NEXT_ITERATIONS) and not _is_valid(op):
            op.erase()
            op = self._build(node, OPAQUE)
        self._outputs[node], self._controls[node] = op.results, op.results[-1]
        return op

    def _build(self, node: Node, name: str) -> Operation:
        shown = shown_attributes(name, node.attributes, self._functions)
        where, operands, controls = self.location(node, shown), self._data(node), self._tokens(node.controls)
        added: dict[str, Attribute] = {"device": StringAttr(node.device)}
        if name == "tf.LegacyCall":
            added["f"] = SymbolRefAttr(node.op)
        attributes = shown | added | ({} if name == OPAQUE else dialect_additions(node, name))
        types, builder = _result_types(node, operands), Builder(self._graph.body, where=where)
        if name == "tf_executor.NextIteration.Sink":
            source = Builder.at_start(builder.block, where).op(
                "tf_executor.NextIteration.Source", (), [*types, TOKEN, CONTROL], attributes
            )
            builder.op(name, [source.results[1], *operands, *controls], (), attributes)
            return source
        if name.startswith("tf_executor."):
            return builder.op(name, [*operands, *controls], [*types, CONTROL], attributes)
        return builder.insert(wrap_in_island(Operation(name, operands, types, attributes, where), controls))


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
