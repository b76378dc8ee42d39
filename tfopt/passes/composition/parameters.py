"""Matching the operands, results and attributes of an op with the parameters of a `tfr.func`."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tfopt.dialects.tfr import DEFAULT, KIND, NAME
from tfopt.dialects.tfr.types import ATTR, KeyedType, is_list, keys_of
from tfopt.ir import (
    F32,
    I1,
    I32,
    I64,
    ArrayAttr,
    Attribute,
    DenseAttr,
    DictAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    functions,
)
from tfopt.ir.types import VectorType

_Item = TypeVar("_Item")

PLACEMENT = ("device", "_tpu_replicate")
"""The attributes that go from an op to all those that replace it."""

FIXED_KEYS: dict[str, Type] = {"i1_": I1, "i32_": I32, "i64_": I64, "f32_": F32}


class AttributeParameter(NamedTuple):
    name: str
    type: Type
    default: Attribute | None
    is_tensor: bool


def tensor_parameters(function: Operation) -> list[Type]:
    return [type for type in functions.type_of(function).inputs if isinstance(type, KeyedType)]


def attribute_parameters(function: Operation) -> list[AttributeParameter]:
    pairs = zip(functions.type_of(function).inputs, functions.argument_attributes(function), strict=True)
    return [
        AttributeParameter(name.value, type, marks.get(DEFAULT), marks.get(KIND) is StringAttr("tensor"))
        for type, marks in pairs
        if not isinstance(type, KeyedType) and isinstance(name := marks.get(NAME), StringAttr)
    ]


def declared_attributes(function: Operation) -> set[str]:
    return {*function.attributes, *(parameter.name for parameter in attribute_parameters(function))}


def shares(
    items: Sequence[_Item], types: Sequence[Type], attributes: DictAttr
) -> list[Sequence[_Item]] | None:
    """The operands or results that each of these tensors and lists stands for; None if they do not add up.

    A list is as long as the attribute that its first key names. One list without that takes what is left.
    """
    lengths = [_length(type, attributes) if is_list(type) else 1 for type in types]
    spare = len(items) - sum(filter(None, lengths))
    if spare < 0 or lengths.count(None) > 1 or (spare and None not in lengths):
        return None
    groups, start = [], 0
    for length in lengths:
        groups.append(items[start : start + (spare if length is None else length)])
        start += len(groups[-1])
    return groups


def _length(type: Type, attributes: DictAttr) -> int | None:
    match [attributes.get(key) for key in keys_of(type)]:
        case [IntegerAttr(count), _] if count >= 0:
            return count
        case [ArrayAttr(elements)]:
            return len(elements)
    return None


def count_of(types: Sequence[Type]) -> str:
    """As in `2 tensors and a list`."""
    lists = sum(map(is_list, types))
    tensors = counted(len(types) - lists, "tensor")
    if not lists:
        return tensors
    return counted(lists, "list") if lists == len(types) else f"{tensors} and {counted(lists, 'list')}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_type(value: Attribute, type: Type) -> Attribute | None:
    """The same number or numbers as a constant of another type, if that can hold them."""
    match value, type:
        case _ if type is ATTR:
            return value
        case IntegerAttr(number), IntegerType() as integer if (value.type is I1) == (type is I1):
            return IntegerAttr(number, integer) if integer.wrap(number) == number else None
        case FloatAttr() as real, FloatType() as precision:
            return FloatAttr(real.value, precision)
        case ArrayAttr(items), VectorType() if type.shape == (len(items),):
            converted = [as_type(item, type.element) for item in items]
            numbers = [each.value for each in converted if isinstance(each, IntegerAttr | FloatAttr)]
            return DenseAttr.of(type, numbers) if len(numbers) == len(items) else None
    return None
