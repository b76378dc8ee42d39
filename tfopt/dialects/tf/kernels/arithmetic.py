"""Element-wise arithmetic on two or more operands."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels import special
from tfopt.dialects.tf.kernels.numbers import (
    divisor,
    elementwise,
    is_integer,
    larger,
    precise,
    quotient,
    require_any_order,
    rounded,
    smaller,
    widened,
    working,
)
from tfopt.dialects.tf.kernels.operands import require_shape
from tfopt.dialects.tf.kernels.unary import SELU_SCALE, SELU_SCALED_ALPHA
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _rounded_quotient(x: Array, y: Array) -> Array:
    """Of floats, rounded to their own type, which decides on which side of an integer it falls."""
    require(x.dtype.kind != "c", "cannot round a complex quotient")
    return widened(rounded(widened(x) / widened(y), x))


def truncate_divide(x: Array, y: Array) -> Any:
    return quotient(x, y) if is_integer(x) else rounded(np.trunc(_rounded_quotient(x, y)), x)


def floor_divide(x: Array, y: Array) -> Any:
    """Floats are divided first, and not, as in Python, by way of the remainder."""
    return x // divisor(x, y) if is_integer(x) else rounded(np.floor(_rounded_quotient(x, y)), x)


def floor_modulo(x: Array, y: Array) -> Any:
    remainder = np.fmod(x, divisor(x, y))
    return np.where((remainder != 0) & ((remainder < 0) != (y < 0)), remainder + y, remainder)


def squared_difference(x: Array, y: Array) -> Any:
    difference = rounded(widened(x) - widened(y), x)
    return rounded(widened(difference) * np.conj(widened(difference)), x)


def power(x: Array, y: Array) -> Any:
    require(not is_integer(y) or (y >= 0).all() or not x.size, "raises an integer to a negative power")
    return np.power(x, y)


def _unless_zero(x: Array, otherwise: Array) -> Any:
    """Whether TensorFlow keeps the sign of -0.0 depends on the place in the tensor, so that does not fold."""
    require_certain(lambda: not ((x == 0) & (np.signbit(x.real) | np.signbit(x.imag))).any(), "-0.0")
    return np.where(x == 0, x, otherwise)


def _in_steps(*steps: Callable[..., Any]) -> Callable[..., Array]:
    """A function that rounds after each step. A step takes the last result, if any, and then the operands."""

    def function(*operands: Array) -> Array:
        so_far: list[Array] = []
        for step in steps:
            so_far = [rounded(step(*map(widened, [*so_far, *operands])), operands[0])]
        return so_far[0]

    return function


def _special(function: Callable[..., Any]) -> Callable[..., Any]:
    """TensorFlow's series stop far short of the last digit, so these do not fold."""

    def apply(*operands: Array) -> Any:
        require_certain(lambda: False, "a special function")
        return function(*operands)

    return apply


def _add(x: Array, y: Array) -> Any:
    """Strings are joined, so a chain of these can double a tensor's bytes at each step."""
    if x.dtype.hasobject:
        size = sum(len(string) for each in np.broadcast_arrays(x, y) for string in each.flat)
        allowed_shape([size], np.zeros(0, np.uint8))
    return np.add(x, y)


_EXACT: dict[str, Callable[..., Any]] = {
    "Add AddV2": _add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div RealDiv": quotient,
    "FloorMod": floor_modulo,
    "Mod TruncateMod": lambda x, y: np.fmod(x, divisor(x, y)),
    "DivNoNan": lambda x, y: np.where(y == 0, 0, x / y),
    "MulNoNan": lambda x, y: np.where(y == 0, 0, x * y),
    "Xdivy": lambda x, y: _unless_zero(x, x / y),
    "Maximum": larger,
    "Minimum": smaller,
}
_APPROXIMATE: dict[str, Callable[..., Any]] = {
    "Pow": power,
    "Atan2": np.arctan2,
    "Igamma": _special(lambda a, x: special.incomplete_gammas(a, x)[0]),
    "Igammac": _special(lambda a, x: special.incomplete_gammas(a, x)[1]),
    "Betainc": _special(special.incomplete_beta),
    "Polygamma": _special(special.polygamma),
    "Zeta": _special(special.zeta),
    "Xlogy": lambda x, y: _unless_zero(x, x * np.log(y)),
    "Xlog1py": lambda x, y: _unless_zero(x, x * np.log1p(y)),
}
_GRADIENTS: dict[str, Callable[..., Any]] = {
    "ReluGrad": _in_steps(lambda gradient, x: gradient * (x > 0)),
    "Relu6Grad": _in_steps(lambda gradient, x: gradient * ((x > 0) & (x < 6))),
    "EluGrad": _in_steps(lambda gradient, y: np.where(y < 0, (y + 1) * gradient, gradient)),
    "SeluGrad": _in_steps(lambda gradient, y: gradient * np.where(y >= 0, SELU_SCALE, y + SELU_SCALED_ALPHA)),
    "SoftplusGrad": _in_steps(lambda gradient, x: gradient / (np.exp(-x) + 1)),
    "SoftsignGrad": _in_steps(lambda gradient, x: gradient / np.square(np.abs(x) + 1)),
    "InvGrad": _in_steps(lambda y, dy: np.where(dy == 0, 0, -dy * y * y)),
    "ReciprocalGrad": _in_steps(lambda y, dy: np.where(dy == 0, 0, -dy * y * y)),
    "SigmoidGrad": _in_steps(lambda y, dy: 1 - y, lambda r, y, dy: r * y * dy),
    "TanhGrad": _in_steps(lambda y, dy: y * y, lambda r, y, dy: (1 - r) * dy),
    "SqrtGrad": _in_steps(lambda y, dy: np.where(dy == 0, 0, 0.5 * dy / y)),
    "RsqrtGrad": _in_steps(lambda y, dy: np.where(dy == 0, 0, -0.5 * (dy * y) * (y * y))),
}

for names, function in _EXACT.items():
    TF.kernel(names)(elementwise(function, widened))
for names, function in _APPROXIMATE.items():
    TF.kernel(names)(inexact(elementwise(function, precise)))
TF.kernel("NextAfter")(elementwise(np.nextafter))
TF.kernel("TruncateDiv")(elementwise(truncate_divide))
TF.kernel("FloorDiv")(elementwise(floor_divide))
TF.kernel("SquaredDifference")(elementwise(squared_difference))


@TF.kernel(*_GRADIENTS)
@inexact
def gradient(op: OpView, first: Array, second: Array) -> Any:
    require_shape(second, "the second operand", first.shape)
    if first.dtype.kind == "c":
        require_certain(lambda: False, "complex operands")
        first = first if op.name in ("tf.SigmoidGrad", "tf.TanhGrad") else first.conj()
    return _GRADIENTS[op.name.removeprefix("tf.")](first, second)


@TF.kernel("AddN")
@inexact
def add_n(first: Array, *others: Array) -> Array:
    if first.dtype.hasobject:
        from tfopt.dialects.tf.kernels.variants import variant_sum

        return variant_sum(first, *others)
    for term in (first, *others):
        require_shape(term, "every term", first.shape)
        require_any_order(term, 1 + len(others))
    return rounded(sum(map(working, others), working(first)), first)


@TF.kernel("ClipByValue")
def clip(x: Array, low: Array, high: Array) -> Array:
    require_supported(x.dtype.kind != "c", "complex operands")
    require_shape(low, "clip_value_min", (), x.shape)
    require_shape(high, "clip_value_max", (), x.shape)
    require_certain(lambda: not np.isnan(widened(low) + widened(high)).any(), "bounds that are not finite")
    return rounded(larger(smaller(widened(x), widened(high)), widened(low)), x)


@TF.kernel("LeakyReluGrad")
def leaky_relu_gradient(gradient: Array, x: Array, *, alpha: float) -> Array:
    require_shape(x, "the features", gradient.shape)
    slope = widened(np.array(alpha, np.float32).astype(x.dtype))
    return np.where(widened(x) > 0, gradient, rounded(widened(gradient) * slope, x))


@TF.kernel("Cross")
@inexact
def cross(a: Array, b: Array) -> Array:
    require_shape(a, "a", (*a.shape[:-1], 3))
    require_shape(b, "b", a.shape)
    return rounded(np.cross(precise(a), precise(b)), a)
