"""What values hold while a program runs. Importing this module loads numpy."""

from collections.abc import Mapping
from typing import Any, Self, TypeVar

import numpy as np

from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import Unsupported, allowed_shape
from tfopt.ir import (
    Attribute,
    DenseAttr,
    DenseResourceAttr,
    DenseStringAttr,
    FloatAttr,
    IntegerAttr,
    SparseAttr,
    TfType,
    Type,
    Value,
)
from tfopt.ir.arrays import Array, numpy_dtype, to_array
from tfopt.opdefs import Refusal
from tfopt.opdefs.type_rules import drop_ref, is_handle, is_ref

_Held = TypeVar("_Held")

Datum = Any
"""An array, a `Variable` for a value of a reference type, or whatever the ops of a dialect agree on."""


class Lasting:
    """Something behind a handle that can outlast a run: in the `State`, or in a result."""

    def contents(self) -> Mapping[str, Array]:
        """What it holds, under names that mean the same in a rewritten program."""
        raise NotImplementedError

    def copy(self) -> Self:
        """One that later runs cannot change. What never changes is its own copy."""
        return self


class Variable(Lasting):
    """Its array is replaced and never written to, so a read needs no copy."""

    def __init__(self, name: str, value: Array | None = None) -> None:
        self.name = name
        self.value = value

    def read(self) -> Array:
        if self.value is None:
            raise Refusal(f"reads the variable '{self.name}', which is not initialized")
        return self.value

    def contents(self) -> Mapping[str, Array]:
        return {} if self.value is None else {self.name: self.value}

    def copy(self) -> Self:
        return type(self)(self.name, self.value)


def variable_named(state: State, name: str) -> Variable:
    """It comes to be, without a value, when it is first asked for."""
    variable: Variable = state.setdefault((Variable, name), Variable(name))
    return variable


def dereferenced(datum: Datum) -> Datum:
    return datum.read() if isinstance(datum, Variable) else datum


def as_type_of(value: Value, datum: Datum) -> Datum:
    """What `value` holds when it is handed the datum: a reference is read, unless it is one too."""
    return datum if is_ref(value.type) else dereferenced(datum)


def handle_to(held: object) -> Array:
    """A scalar resource or variant."""
    handle = np.empty((), object)
    handle[()] = held
    return handle


def held_by(handle: Array, kind: type[_Held], what: str) -> _Held:
    """What a resource or a variant holds. `what` names the kind for the user: "a tensor list"."""
    held = handle.flat[0] if handle.size else None
    if not isinstance(held, kind):
        raise Refusal(f"requires a handle to {what}")
    return held


def dtype_of(element: Type) -> np.dtype[Any]:
    """That of the arrays that hold such elements, or that such references lead to."""
    element = drop_ref(element)
    if is_handle(element):
        return np.dtype(object)
    if isinstance(element, TfType) and element.name.startswith("q"):  # a qint8 is held as an int8
        return np.dtype(element.name.removeprefix("q"))
    try:
        return numpy_dtype(element)
    except TypeError:
        raise Unsupported(f"is not supported with {element} elements") from None


def constant_array(constant: Attribute | None) -> Array:
    """A dense constant is not copied."""
    if isinstance(constant, IntegerAttr | FloatAttr):
        return np.asarray(constant.value).astype(dtype_of(constant.type))
    if not isinstance(constant, DenseAttr | DenseStringAttr | DenseResourceAttr | SparseAttr):
        raise Unsupported("is not supported with a constant of this kind")
    if is_handle(constant.type):
        raise Unsupported("is not supported with a constant resource or variant")
    dtype = dtype_of(constant.type.element)
    shape = allowed_shape(constant.shape, np.empty(0, dtype))
    if isinstance(constant, SparseAttr):
        array = np.full(shape, b"" if dtype.hasobject else 0, dtype)
        array[tuple(to_array(constant.indices).reshape(-1, len(shape)).T)] = to_array(constant.stored)
        return array
    if isinstance(constant, DenseResourceAttr):
        data = memoryview(constant.blob.data or b"")[4:]
        if len(data) != constant.size * dtype.itemsize or dtype.hasobject:
            raise Unsupported("has a constant whose data is not in the file")
        return np.frombuffer(data, dtype).reshape(shape)
    return to_array(constant)
