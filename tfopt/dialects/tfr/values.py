"""Passing between builtin tensors and attributes, and the values that stand for them in a composition."""

from tfopt.dialects.tfr import BUILD_LIST, CAST
from tfopt.dialects.tfr.types import ATTR, TENSOR
from tfopt.ir import (
    ArrayAttr,
    Attribute,
    Builder,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Type,
    TypeAttr,
    Value,
)


def wrapped(builder: Builder, tensor: Value, type: Type = TENSOR) -> Value:
    return builder.value(CAST, [tensor], type)


def tensor_in(value: Value) -> Value | None:
    """The builtin tensor that `value` is a `tfr.cast` of."""
    cast = value.defined_by(CAST)
    return cast.operands[0] if cast and isinstance(cast.operands[0].type, TensorType) else None


def tensors_in(value: Value) -> list[Value] | None:
    """Likewise for each item of a `tfr.build_list`."""
    building = value.defined_by(BUILD_LIST)
    if building is None:
        return None
    tensors = [tensor for item in building.operands if (tensor := tensor_in(item))]
    return tensors if len(tensors) == len(building.operands) else None


def is_tfr_constant(value: Attribute) -> bool:
    """Whether a `tfr.constant` may hold it."""
    is_flat_symbol = isinstance(value, SymbolRefAttr) and not value.nested
    return is_flat_symbol or isinstance(value, TypeAttr | StringAttr | ArrayAttr)


def attribute_value(builder: Builder, value: Attribute) -> Value:
    """A new constant that stands for an attribute."""
    if isinstance(value, IntegerAttr | FloatAttr | ElementsAttr):
        return builder.value("arith.constant", (), value.type, {"value": value})
    return builder.value("tfr.constant", (), ATTR, {"value": value})
