"""The op that a node becomes: that of its dialect if it is valid as such, and else an opaque one."""

import re
from collections.abc import Container, Sequence

from tfopt.dialects.tf.model_marks import OPAQUE
from tfopt.dialects.tf.signatures import registered_signature
from tfopt.ir import (
    Attribute,
    Diagnostic,
    DictAttr,
    ElementsAttr,
    Location,
    Operation,
    ShapeAttr,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    TfType,
    Type,
    TypeAttr,
    Value,
)
from tfopt.models.graph.emitter import OpPlan, Route
from tfopt.models.graph.nodes import MERGES, NEXT_ITERATIONS, Node
from tfopt.models.graph.op_names import dialect_name, kind_of_node
from tfopt.models.graph.operations import declared_types, dialect_additions
from tfopt.models.lossless.bodies import UNDEFINED, Body
from tfopt.models.lossless.node_attributes import shown_attributes
from tfopt.models.lossless.records import record_location
from tfopt.opdefs.type_rules import drop_ref
from tfopt.opdefs.verifier import verify

_is_op_name = re.compile(r"\w+", re.ASCII).fullmatch


def op_name(op: str, functions: Container[str]) -> str:
    return dialect_name(op, functions) if op in functions or _is_op_name(op) else OPAQUE


class LosslessRoute(Route):
    """`fixed` nodes become opaque, so that passes leave them alone."""

    def __init__(self, body: Body, functions: Container[str], fixed: Container[Node] = ()) -> None:
        self._fixed = fixed
        self._body = body
        self._functions = functions
        self._positions = {node: position for position, node in enumerate(body.protos)}

    def location(self, node: Node, shown: DictAttr) -> Location:
        ports = self._body.ports.get(node) if registered_signature(node.op) is not node.signature else None
        inputs = self._body.spelled_inputs(node)
        is_declared = node.signature is not UNDEFINED and node.op not in self._functions
        return record_location(
            self._body.protos[node], self._positions[node], shown, inputs, ports, is_declared
        )

    def plan(self, node: Node, operands: Sequence[Value]) -> OpPlan:
        name = OPAQUE if node in self._fixed else op_name(node.op, self._functions)
        if node.signature is UNDEFINED and (registered_signature(node.op) or name != f"tf.{node.op}"):
            name = OPAQUE
        return self._plan_as(name, node, _result_types(node, operands))

    def second_plan(self, node: Node, op: Operation) -> OpPlan | None:
        if node.op in (*MERGES, *NEXT_ITERATIONS) or _is_valid(op):
            return None
        return self._plan_as(OPAQUE, node, op.result_types[:-1])

    def _plan_as(self, name: str, node: Node, types: Sequence[Type]) -> OpPlan:
        shown = shown_attributes(name, node.attributes, self._functions)
        added: dict[str, Attribute] = {"device": StringAttr(node.device)}
        if name == "tf.LegacyCall":
            added["f"] = SymbolRefAttr(node.op)
        if name != OPAQUE:
            added |= dialect_additions(node, name)
        return OpPlan(name, types, shown | added, self.location(node, shown))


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
    declared = declared_types(node) if kind_of_node(node.op) != "loop" else None
    return declared or [TensorType(None, element) for element in node.outputs]
