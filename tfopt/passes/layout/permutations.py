"""Permuting the axes of types, of values, and of the attributes that have an entry for each axis."""

from collections.abc import Sequence
from typing import TypeVar

from tfopt.ir import ArrayAttr, Builder, Operation, Result, StringAttr, TensorType, Type, Value
from tfopt.opdefs import attr_or_default
from tfopt.opdefs.type_rules import drop_ref

_Item = TypeVar("_Item")

Permutation = Sequence[int]
"""For each new position, the old one."""

TRANSPOSE = "tf.Transpose"

INTO_FORMAT: dict[str, Permutation] = {"NCHW": (0, 3, 1, 2), "NHWC": (0, 2, 3, 1)}
"""What leads to a data format from the other one."""

OTHER_FORMAT = {"NHWC": "NCHW", "NCHW": "NHWC"}

_ENTRIES_PER_AXIS = {"ksize": 1, "strides": 1, "dilations": 1, "explicit_paddings": 2}


def inverse(order: Permutation) -> Permutation:
    return tuple(sorted(range(len(order)), key=order.__getitem__))


def permuted(items: Sequence[_Item], order: Permutation) -> list[_Item]:
    """If there are several items for each axis, they move together."""
    width = len(items) // (len(order) or 1)
    return [item for axis in order for item in items[axis * width : (axis + 1) * width]]


def permuted_type(type: Type, order: Permutation) -> Type:
    return type if type.shape is None else TensorType(permuted(type.shape, order), type.element)


def transpose(builder: Builder, x: Value, constant: Value, order: Permutation) -> Result:
    """`constant` holds `order`."""
    return builder.value(TRANSPOSE, [x, constant], permuted_type(drop_ref(x.type), order))


def data_format(op: Operation) -> str:
    return op.string("data_format", "NHWC")


def _lists_by_axis(op: Operation) -> dict[str, ArrayAttr]:
    found = {name: attr_or_default(op, name) for name in _ENTRIES_PER_AXIS}
    return {name: each for name, each in found.items() if isinstance(each, ArrayAttr)}


def has_lists_for_four_axes(op: Operation) -> bool:
    return all(len(each) in (0, 4 * _ENTRIES_PER_AXIS[name]) for name, each in _lists_by_axis(op).items())


def switch_format(op: Operation, writes_defaults: bool) -> None:
    """Give the op the other data format, and permute the attributes that follow it. Types stay."""
    target = OTHER_FORMAT[data_format(op)]
    op.set_attr("data_format", StringAttr(target))
    for name, each in _lists_by_axis(op).items():
        if writes_defaults or op.has_attr(name):
            op.set_attr(name, ArrayAttr(permuted(each.items, INTO_FORMAT[target])))
