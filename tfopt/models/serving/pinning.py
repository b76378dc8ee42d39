"""Turning a placeholder into a constant."""

import json
from contextlib import suppress
from typing import Any

import numpy as np

from tfopt.errors import Error
from tfopt.ir import STRING, TensorType
from tfopt.ir.arrays import from_array
from tfopt.programs.program import EntryInput
from tfopt.protos.dtypes import element_type, shape_of
from tfopt.protos.schema import Message, new
from tfopt.protos.tensors import set_tensor


def pin(node: Message, name: str, value: Any) -> None:
    """One number stands for all the elements of an input whose shape is known."""
    dtype = node.attr["dtype"].type
    shape = shape_of(node.attr["shape"].shape) if "shape" in node.attr else None
    type = TensorType(shape or None, element_type(dtype))  # old graphs write an unknown shape as a scalar's
    given = _parsed(name, value) if isinstance(value, str) and type.element is not STRING else value
    if np.ndim(given) == 0 and type.static_shape:
        array = np.broadcast_to(
            EntryInput(name, TensorType((), type.element)).convert(given), type.static_shape
        )
    else:
        array = EntryInput(name, type).convert(given)
    node.CopyFrom(new("NodeDef", name=node.name, op="Const"))
    node.attr["dtype"].type = dtype
    set_tensor(node.attr["value"].tensor, from_array(array, type.element))


def _parsed(name: str, text: str) -> Any:
    with suppress(ValueError, RecursionError):
        array = np.asarray(json.loads(text.lower()))
        if array.dtype.kind in "biuf":
            return array
    with suppress(ValueError):
        return float(text)
    raise Error(f"cannot pin '{name}' to '{text}': a value is true, false, a number, or a list such as [1,2]")
