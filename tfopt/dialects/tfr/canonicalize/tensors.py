"""Tensors whose builtin types are known."""

from collections.abc import Sequence

from tfopt.dialects.tf.cast_insertion import cast
from tfopt.dialects.tfr import TFR
from tfopt.dialects.tfr.types import is_element, is_quantized, is_tensor
from tfopt.dialects.tfr.values import tensor_in, wrapped
from tfopt.ir import (
    I64,
    INDEX,
    STRING,
    ArrayAttr,
    Attribute,
    DenseAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    TensorType,
    Type,
)
from tfopt.ir.elements import DenseStringAttr
from tfopt.opdefs import constant_of
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome


@TFR.rewrite("constant_tensor")
def tfr_tensor_of_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    """constant_tensor(c)  =>  tf.Const"""
    elements = as_elements(constant_of(op.operands[0]))
    if elements is None:
        return None
    constant = rewriter.const(elements)
    return wrapped(rewriter.before(op), constant, op.result.type) if is_tensor(op.result.type) else constant


def as_elements(value: Attribute | None) -> ElementsAttr | None:
    """The tensor for a number, a string, a vector, or a non-empty array of like numbers or of strings."""
    if isinstance(value, DenseAttr):
        return DenseAttr(TensorType(value.shape, _stored_as(value.type.element)), value.data)
    if isinstance(value, ArrayAttr):
        return _elements_of(value.items, [len(value)]) if value.items else None
    return value if value is None or isinstance(value, ElementsAttr) else _elements_of([value], ())


def _elements_of(items: Sequence[Attribute], shape: Sequence[int]) -> ElementsAttr | None:
    strings = [item.data for item in items if isinstance(item, StringAttr)]
    if len(strings) == len(items):
        return DenseStringAttr(TensorType(shape, STRING), strings)
    numbers = [item for item in items if isinstance(item, IntegerAttr | FloatAttr)]
    if len(numbers) < len(items) or any(number.type is not numbers[0].type for number in numbers):
        return None
    element = _stored_as(numbers[0].type)
    if not is_element(element):
        return None
    return DenseAttr.of(TensorType(shape, element), [number.value for number in numbers])


def _stored_as(element: Type) -> Type:
    return I64 if element is INDEX else element


@TFR.rewrite("get_shape")
def tfr_shape_of_tensor(op: Operation, rewriter: Rewriter) -> Outcome:
    """get_shape(cast(x))  =>  shape.shape_of(x), or shape.const_shape if that is static"""
    x = tensor_in(op.operands[0])
    if x is None:
        return None
    type, sizes = TensorType([x.type.rank], INDEX), x.type.static_shape
    if sizes is None:
        return rewriter.create("shape.shape_of", x, type=type)
    return rewriter.create("shape.const_shape", type=type, attributes={"shape": DenseAttr.of(type, sizes)})


@TFR.rewrite("cast")
def tfr_cast_round_trip(op: Operation, rewriter: Rewriter) -> Outcome:
    """cast(cast(x))  =>  x, through tf.Cast for another element type and tf.EnsureShape for a new shape"""
    x, wanted = tensor_in(op.operands[0]), op.result.type
    if x is None or not isinstance(wanted, TensorType):
        return None
    if any(map(is_quantized, (x.type, op.operands[0].type, wanted))):
        return None
    if x.type.element is not wanted.element:
        builder = rewriter.before(op)
        return cast(
            builder, wrapped(builder, op.operands[0], TensorType(wanted.shape, x.type.element)), wanted
        )
    if x.type is wanted or wanted.rank is None:
        return x
    if x.type.rank is None:
        return rewriter.create("tf.EnsureShape", x, attributes={"shape": ShapeAttr(wanted.shape)})
    return None
