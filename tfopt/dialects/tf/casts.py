"""Conversions between element types."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import same_size, size_at
from tfopt.inference.common_rules import broadcasted, same_as_operand
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import FloatType, IntegerType, Shape, Type
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import storage_bytes

TF.shape("Cast")(same_as_operand)
TF.shape("Complex")(broadcasted)


def _bytes(element: Type) -> int | None:
    return element.width // 8 if isinstance(element, IntegerType | FloatType) else None


@TF.verifier("Bitcast")
def verify_bitcast(op: OpView) -> None:
    source = op.operands[0].type
    target = op.result.type
    before, after = _bytes(source.element), _bytes(target.element)
    if before and before == after and source.size is not None and target.size is not None:
        require(source.shape == target.shape, "output tensor shape shall be equal to input tensor shape")


def _bytes_in(element: Type) -> int:
    width = storage_bytes(element)
    if width is None:
        raise Refusal(f"Cannot bitcast {element}")
    return width


@TF.shape("Bitcast")
def bitcast_shape(op: ShapeView, x: Shape) -> Shape:
    """A last axis appears or disappears if the element types differ in width."""
    if x is None:
        return None
    source, target = _bytes_in(op.dtype("T")), _bytes_in(op.dtype("type"))
    if source < target:
        same_size(size_at(x, -1), target // source)
        return x[:-1]
    return x if source == target else (*x, source // target)


@TF.fold("Cast")
def cast_to_same_type(op: OpView) -> Folded:
    """cast(x)  =>  x, when the type is the same"""
    return input_of_result_type(op)
