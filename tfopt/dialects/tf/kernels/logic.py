"""Comparisons, operations on truth values and on bits, and choosing between operands."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import elementwise, rounded, widened
from tfopt.dialects.tf.kernels.operands import broadcast_shape, require_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView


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
    TF.kernel(names)(elementwise(function, widened))


@TF.kernel("Equal NotEqual")
def equality(op: OpView, x: Array, y: Array, *, incompatible_shape_error: bool) -> Any:
    """Shapes that do not broadcast may be allowed, and are then unequal."""
    sizes = zip(reversed(x.shape), reversed(y.shape), strict=False)
    if not incompatible_shape_error and any(a != b and 1 not in (a, b) for a, b in sizes):
        return op.name == "tf.NotEqual"
    return elementwise(operator.eq if op.name == "tf.Equal" else operator.ne, widened)(x, y)


@TF.kernel("Select")
def select(condition: Array, x: Array, y: Array) -> Array:
    """The condition is a scalar, picks rows, or has the shape of the others."""
    require_shape(y, "the third operand", x.shape)
    require_shape(condition, "the condition", (), x.shape[:1], x.shape)
    return np.where(condition.reshape(condition.shape + (1,) * (x.ndim - condition.ndim)), x, y)


@TF.kernel("SelectV2")
def select_v2(condition: Array, x: Array, y: Array) -> Array:
    broadcast_shape(condition, x, y)
    return np.where(condition, x, y)


@TF.kernel("ApproximateEqual")
def approximate_equality(x: Array, y: Array, *, tolerance: float) -> Any:
    require_shape(y, "y", x.shape)
    return np.abs(widened(rounded(widened(x) - widened(y), x))) <= widened(rounded(tolerance, x.real))


@TF.kernel("PopulationCount")
def population_count(x: Array) -> Any:
    return np.bitwise_count(x.view(f"u{x.itemsize}"))


@TF.kernel("ToBool")
def to_bool(x: Array) -> bool:
    """A scalar is true unless it is 0 or the empty string, and any other tensor unless it is empty."""
    return bool(x.size if x.ndim else x.item())
