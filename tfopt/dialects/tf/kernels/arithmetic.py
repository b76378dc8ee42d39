"""Element-wise arithmetic on two or more operands."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, require
from tfopt.dialects.tf.kernels.numbers import (
    elementwise,
    is_integer,
    larger,
    precise,
    require_any_order,
    rounded,
    smaller,
    widened,
)
from tfopt.ir.arrays import Array

KERNELS = KernelTable()


def _divisor(x: Array, y: Array) -> Array:
    require(not is_integer(y) or y.all() or not x.size)
    return y


def divide(x: Array, y: Array) -> Any:
    """Integers round toward zero."""
    return (x - np.fmod(x, _divisor(x, y))) // y if is_integer(x) else x / y


def _quotient(x: Array, y: Array) -> Array:
    """Of floats, rounded to their own type, which decides on which side of an integer it falls."""
    return widened(rounded(widened(x) / widened(y), x))


def truncate_divide(x: Array, y: Array) -> Any:
    return divide(x, y) if is_integer(x) else rounded(np.trunc(_quotient(x, y)), x)


def floor_divide(x: Array, y: Array) -> Any:
    """Floats are divided first, and not, as in Python, by way of the remainder."""
    return x // _divisor(x, y) if is_integer(x) else rounded(np.floor(_quotient(x, y)), x)


def floor_modulo(x: Array, y: Array) -> Any:
    remainder = np.fmod(x, _divisor(x, y))
    return np.where((remainder != 0) & ((remainder < 0) != (y < 0)), remainder + y, remainder)


def squared_difference(x: Array, y: Array) -> Any:
    difference = rounded(widened(x) - widened(y), x)
    return rounded(widened(difference) * np.conj(widened(difference)), x)


def _unless_zero(x: Array, otherwise: Array) -> Any:
    """Whether TensorFlow keeps the sign of -0.0 depends on the place in the tensor, so that does not fold."""
    require(not ((x == 0) & (np.signbit(x.real) | np.signbit(x.imag))).any())
    return np.where(x == 0, x, otherwise)


def _in_steps(*steps: Callable[..., Any]) -> Callable[..., Array]:
    """A function that rounds after each step. A step takes the last result, if any, and then the operands."""

    def function(*operands: Array) -> Array:
        so_far: list[Array] = []
        for step in steps:
            so_far = [rounded(step(*map(widened, [*so_far, *operands])), operands[0])]
        return so_far[0]

    return function


_EXACT: dict[str, Callable[..., Any]] = {
    "Add AddV2": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div RealDiv": divide,
    "FloorMod": floor_modulo,
    "Mod TruncateMod": lambda x, y: np.fmod(x, _divisor(x, y)),
    "DivNoNan": lambda x, y: np.where(y == 0, 0, x / y),
    "MulNoNan": lambda x, y: np.where(y == 0, 0, x * y),
    "Xdivy": lambda x, y: _unless_zero(x, x / y),
    "Maximum": larger,
    "Minimum": smaller,
}
_APPROXIMATE: dict[str, Callable[..., Any]] = {
    "Pow": np.power,
    "Atan2": np.arctan2,
    "Xlogy": lambda x, y: _unless_zero(x, x * np.log(y)),
    "Xlog1py": lambda x, y: _unless_zero(x, x * np.log1p(y)),
}
_GRADIENTS: dict[str, Callable[..., Any]] = {
    "ReluGrad": _in_steps(lambda gradient, x: gradient * (x > 0)),
    "SigmoidGrad": _in_steps(lambda y, dy: 1 - y, lambda r, y, dy: r * y * dy),
    "TanhGrad": _in_steps(lambda y, dy: y * y, lambda r, y, dy: (1 - r) * dy),
    "SqrtGrad": _in_steps(lambda y, dy: np.where(dy == 0, 0, 0.5 * dy / y)),
    "RsqrtGrad": _in_steps(lambda y, dy: np.where(dy == 0, 0, -0.5 * (dy * y) * (y * y))),
}

for names, function in _EXACT.items():
    KERNELS.on(names)(elementwise(function, widened))
for names, function in _APPROXIMATE.items():
    KERNELS.on(names, exact=False)(elementwise(function, precise))
KERNELS.on("TruncateDiv")(elementwise(truncate_divide))
KERNELS.on("FloorDiv")(elementwise(floor_divide))
KERNELS.on("SquaredDifference")(elementwise(squared_difference))


@KERNELS.on(*_GRADIENTS, exact=False)
def gradient(node: Node, first: Array, second: Array) -> Any:
    require(first.shape == second.shape and first.dtype.kind != "c")
    return _GRADIENTS[node.name](first, second)


@KERNELS.on("AddN", exact=False)
def add_n(node: Node, first: Array, *others: Array) -> Array:
    require(all(other.shape == first.shape for other in others))
    for term in (first, *others):
        require_any_order(term, 1 + len(others))
    return rounded(sum(map(precise, others), precise(first)), first)


@KERNELS.on("BiasAdd BiasAddV1")
def bias_add(node: Node, x: Array, bias: Array) -> Array:
    axis = 1 if node.get("data_format", "NHWC") == "NCHW" else x.ndim - 1
    require(x.ndim >= 2 and bias.shape == (x.shape[axis],))
    return rounded(widened(x) + widened(bias).reshape(bias.size, *[1] * (x.ndim - axis - 1)), x)


@KERNELS.on("ClipByValue")
def clip(node: Node, x: Array, low: Array, high: Array) -> Array:
    require(x.dtype.kind != "c" and {low.shape, high.shape} <= {(), x.shape})
    require(not np.isnan(widened(low) + widened(high)).any())
    return rounded(larger(smaller(widened(x), widened(high)), widened(low)), x)
