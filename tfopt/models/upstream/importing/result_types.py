"""The types of a node's results: from its attributes alone, or by TensorFlow's shape functions."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.dialects.tf.graph_facts import GraphFacts
from tfopt.inference.algebra import spell
from tfopt.inference.rules import ShapeRules
from tfopt.ir import (
    I32,
    I64,
    RESOURCE,
    ArrayAttr,
    Diagnostic,
    ElementsAttr,
    Location,
    Operation,
    TensorType,
    TfType,
    Type,
    TypeAttr,
    Value,
)
from tfopt.models.graph.nodes import ARGUMENTS, Node
from tfopt.models.graph.operations import declared_types, shapes_in
from tfopt.models.upstream.importing.options import ImportOptions
from tfopt.opdefs import Refusal
from tfopt.protos.status import StatusError


class Known(NamedTuple):
    """What inference carries into a function about one argument."""

    type: Type
    constant: ElementsAttr | None = None


class ResultTypes:
    """Types the nodes of one graph, whose version is `producer`, each after its inputs."""

    def __init__(self, options: ImportOptions, producer: int, is_trial: bool = False) -> None:
        """A trial finds the types of a call's results, and sees no shapes that its reads have recorded."""
        self._is_trial = is_trial
        self._options = options
        self._facts = GraphFacts(producer)
        self._rules = ShapeRules(self._facts)

    def known_of(self, value: Value) -> Known:
        """Constants are worked out only if they could be sizes."""
        could_be_sizes = value.type.element in (I32, I64) and value.type.rank in (0, 1)
        return Known(value.type, self._facts.constant(value) if could_be_sizes else None)

    def assume(self, argument: Value, known: Known) -> None:
        if known.constant is not None:
            self._facts.remember(argument, known.constant)

    def of(self, node: Node, operands: Sequence[Value], location: Location) -> Sequence[Type]:
        """`operands` lacks the inputs that come by back edges."""
        if node.op in ARGUMENTS:
            return [self.of_argument(node)]
        if not self._options.infer_shapes:
            if types := declared_types(node):
                return types
            if node.inputs:
                return self.with_recorded_shapes(node, _unranked(node))
        return self.with_recorded_shapes(node, self._inferred(node, operands, location))

    def of_argument(self, node: Node) -> Type:
        element = node.outputs[0]
        shapes = shapes_in(node, "_output_shapes")
        if self._options.infer_shapes:
            shapes = shapes_in(node, "shape") or shapes
        shape = shapes[0] if len(shapes) == 1 else None
        if element is not RESOURCE:
            return TensorType(shape, element)
        dtypes = node.attributes.get("_handle_dtypes")
        listed = dtypes if isinstance(dtypes, ArrayAttr) else ()
        elements = [each.value for each in listed if isinstance(each, TypeAttr)]
        held = list(map(TensorType, shapes_in(node, "_handle_shapes"), elements))
        return TensorType(shape if self._options.infer_shapes else None, TfType("resource", held[:1]))

    def with_recorded_shapes(self, node: Node, types: Sequence[Type]) -> Sequence[Type]:
        """Let `_output_shapes` override the shapes, where it is trusted."""
        is_inferred_read = self._options.infer_shapes and node.op == "ReadVariableOp" and not self._is_trial
        if not (self._options.trust_output_shapes or is_inferred_read):
            return types
        recorded = [
            TensorType(shape, type.element)
            for shape, type in zip(shapes_in(node, "_output_shapes"), types, strict=False)
        ]
        return [*recorded, *types[len(recorded) :]]

    def _inferred(self, node: Node, operands: Sequence[Value], location: Location) -> Sequence[Type]:
        unknown = [Value(type) for type in _unranked(node)[:1] * (len(node.inputs) - len(operands))]
        probe = Operation(f"tf.{node.op}", [*operands, *unknown], _unranked(node), node.attributes)
        try:
            return self._rules.infer(probe) or probe.result_types
        except Refusal as error:
            shapes = ", ".join(spell(operand.type.shape) for operand in operands)
            reason = f"{error} for node '{node.name}' ({node.op}) with input shapes: {shapes}."
            raise StatusError(f"{reason}{_place(location)}") from None
        finally:
            probe.erase()


def _place(location: Location) -> str:
    return str(Diagnostic(location, "")) if location.position() else f"<unknown>:0: error: {location}: "


def _unranked(node: Node) -> list[Type]:
    return [TensorType(None, element) for element in node.outputs]
