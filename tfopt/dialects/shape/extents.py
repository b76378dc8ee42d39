"""What the ops of the shape dialect compute, on lists of sizes. Both their rules and their runs use it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from tfopt.inference.algebra import axis_in, broadcast
from tfopt.ir import Shape
from tfopt.opdefs import require

Extents = Sequence[int]


def _broadcast(*shapes: Extents) -> list[Any]:
    common: Shape = ()
    for shape in shapes:
        common = broadcast(common, tuple(shape))
    return [list(common or ())]


def _split_at(shape: Extents, index: int) -> list[Extents]:
    require(abs(index) <= len(shape), f"cannot split {len(shape)} extents at {index}")
    return [shape[:index], shape[index:]]


def _require_equal(*shapes: Extents) -> list[bool]:
    require(all(each == shapes[0] for each in shapes), f"requires equal shapes, but got {list(shapes)}")
    return [True]


def _require_all(*witnesses: bool) -> list[bool]:
    require(all(witnesses), "has a witness that does not pass")
    return [True]


COMPUTATIONS: dict[str, Callable[..., Sequence[Any]]] = {
    "assuming_all": _require_all,
    "broadcast": _broadcast,
    "concat": lambda lhs, rhs: [[*lhs, *rhs]],
    "cstr_broadcastable": lambda *shapes: [bool(_broadcast(*shapes))],
    "cstr_eq": _require_equal,
    "get_extent": lambda shape, axis: [shape[axis_in(axis, len(shape))]],
    "num_elements": lambda shape: [math.prod(shape)],
    "split_at": _split_at,
    "to_extent_tensor": lambda shape: [shape],
}
"""From an op's operands to its results: lists, integers, and True for a witness. Each may refuse."""
