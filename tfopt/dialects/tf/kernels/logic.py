"""Comparisons, operations on truth values and on bits, and choosing between operands."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, broadcast_shape, require
from tfopt.dialects.tf.kernels.numbers import elementwise, widened
from tfopt.ir.arrays import Array

KERNELS = KernelTable()


def _clamped(shift: Array) -> Any:
    return np.clip(shift, 0, shift.itemsize * 8 - 1)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Less": operator.lt,
    "LessEqual": operator.le,
    "Greater": operator.gt,
    "GreaterEqual": operator.ge,
    "BitwiseAnd LogicalAnd": operator.and_,
    "BitwiseOr LogicalOr": operator.or_,
    "BitwiseXor": operator.xor,
    "Invert LogicalNot": operator.invert,
    "LeftShift": lambda x, y: x << _clamped(y),
    "RightShift": lambda x, y: x >> _clamped(y),
}

for names, function in _FUNCTIONS.items():
    KERNELS.on(names)(elementwise(function, widened))


@KERNELS.on("Equal NotEqual")
def equality(node: Node, x: Array, y: Array) -> Any:
    """Shapes that do not broadcast may be allowed, and are then unequal."""
    sizes = zip(reversed(x.shape), reversed(y.shape), strict=False)
    if not node["incompatible_shape_error"] and any(a != b and 1 not in (a, b) for a, b in sizes):
        return node.name == "NotEqual"
    return elementwise(operator.eq if node.name == "Equal" else operator.ne, widened)(node, x, y)


@KERNELS.on("Select")
def select(node: Node, condition: Array, x: Array, y: Array) -> Array:
    """The condition is a scalar, picks rows, or has the shape of the others."""
    require(x.shape == y.shape and condition.shape in ((), x.shape[:1], x.shape))
    return np.where(condition.reshape(condition.shape + (1,) * (x.ndim - condition.ndim)), x, y)


@KERNELS.on("SelectV2")
def select_v2(node: Node, condition: Array, x: Array, y: Array) -> Array:
    broadcast_shape(condition, x, y)
    return np.where(condition, x, y)
