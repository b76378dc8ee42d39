"""What a kernel sees of an op, and the checks that kernels share."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from tfopt.dialects.tf.registry import OpDef
from tfopt.interpreter.limits import MAX_BYTES, MAX_STEPS
from tfopt.ir import ArrayAttr, Attribute, FloatAttr, IntegerAttr, Operation, ShapeAttr, StringAttr, TypeAttr
from tfopt.ir.arrays import Array
from tfopt.ir.dtypes import ELEMENTS
from tfopt.opdefs.derived import derived_attributes

_KINDS: dict[str, type[Attribute]] = {
    "bool": IntegerAttr,
    "int": IntegerAttr,
    "float": FloatAttr,
    "string": StringAttr,
    "type": TypeAttr,
}
_WIDEST_ELEMENT = 8


class Node:
    """An op's attributes as Python values: those derived from its types, its own, or else the defaults."""

    def __init__(self, op: Operation, definition: OpDef) -> None:
        self.name = definition.name
        self._definition = definition
        self._attributes = op.attributes | derived_attributes(op)

    def __getitem__(self, name: str) -> Any:
        declared = self._definition.attributes[name]
        found = self._attributes.get(name)
        value: Any
        if found is not None:
            value = _value(found, declared.type)
        else:
            require(declared.has_default)
            value = ELEMENTS.get(declared.default) if declared.type == "type" else declared.default
        value = value.decode() if isinstance(value, bytes) else value
        if declared.allowed is not None and declared.type == "string":
            require(value in declared.allowed)
        if declared.allowed is not None and declared.type == "type":
            require(any(value is ELEMENTS.get(name) for name in declared.allowed))
        if declared.minimum is not None:
            require((len(value) if isinstance(value, list) else value) >= declared.minimum)
        return value

    def get(self, name: str, otherwise: Any) -> Any:
        """For a kernel of several ops, not all of which have the attribute."""
        return self[name] if name in self._definition.attributes else otherwise


def _value(attribute: Attribute, kind: str) -> Any:
    if kind.startswith("list(") and isinstance(attribute, ArrayAttr):
        return [_value(item, kind[5:-1]) for item in attribute]
    if kind == "shape" and isinstance(attribute, ShapeAttr):
        return attribute.shape
    require(kind in _KINDS and isinstance(attribute, _KINDS[kind]))
    return getattr(attribute, "value")  # noqa: B009  (the kinds share no base that has it)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("the kernel refuses these operands")


def allowed_shape(sizes: Iterable[int], like: Array | None = None) -> tuple[int, ...]:
    """The shape of a result that is about to be built, of the elements of `like` or else of wide ones."""
    shape = tuple(map(int, sizes))
    width = _WIDEST_ELEMENT if like is None else like.itemsize
    require(min(shape, default=0) >= 0 and math.prod(shape) * width <= MAX_BYTES)
    return shape


def allow_steps(*factors: int) -> None:
    require(math.prod(factors) <= MAX_STEPS)


def broadcast_shape(*arrays: Array) -> tuple[int, ...]:
    return allowed_shape(np.broadcast_shapes(*(array.shape for array in arrays)), arrays[-1])


def scalar(array: Array) -> Any:
    require(array.ndim == 0)
    return array.item()


def vector(array: Array) -> list[Any]:
    require(array.ndim == 1)
    return list(array.tolist())


def axis_in(axis: int, rank: int) -> int:
    require(-rank <= axis < rank)
    return axis % rank


def require_indices(indices: Array, limits: Any) -> None:
    """numpy would count a negative index from the end."""
    require(((indices >= 0) & (indices < limits)).all())
