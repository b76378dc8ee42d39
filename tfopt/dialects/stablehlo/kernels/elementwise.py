"""Elementwise ops. They broadcast their operands, which lets a region of scalars work on whole arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.kernels.arrays import checked_shape
from tfopt.dialects.stablehlo.settings import setting
from tfopt.dialects.tf.kernels.casts import bitcast, make_complex
from tfopt.dialects.tf.kernels.numbers import elementwise, is_integer, larger, smaller, widened, working
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import require_certain, require_supported
from tfopt.ir import FloatType, IntegerType
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require

_COMPARISONS = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "GE": np.greater_equal,
    "GT": np.greater,
    "LE": np.less_equal,
    "LT": np.less,
}


def _unsigned(x: Array) -> Array:
    return x.view(f"u{x.itemsize}")


def _signed(x: Array) -> Array:
    return x.view(f"i{x.itemsize}")


def _require_numbers(x: Array) -> None:
    require(x.dtype != bool, "requires numbers, but got booleans")


def _remainder(x: Array, y: Array) -> Any:
    """With the sign of x. That of an integer by 0 is the integer."""
    require_supported(x.dtype.kind not in "bc", f"{x.dtype} elements")
    if not is_integer(x):
        return np.fmod(x, y)
    require_certain(y.all, "a division by zero")
    return np.where(y == 0, x, np.fmod(x, y))


def _divide(x: Array, y: Array) -> Any:
    """Integers round toward zero, and a division by 0 sets all bits."""
    _require_numbers(x)
    return np.where(y == 0, ~np.zeros_like(x), (x - _remainder(x, y)) // y) if is_integer(x) else x / y


def _power(x: Array, y: Array) -> Any:
    _require_numbers(x)
    if not is_integer(x):
        return np.power(x, y)
    return np.where((y < 0) & (np.abs(x) != 1), 0, np.power(x, np.where(y < 0, y & 1, y)))


def _shift(function: Callable[[Array, Array], Any], view: Callable[[Array], Array]) -> Callable[..., Any]:
    """numpy shifts all bits out for an amount that is negative or too large, as XLA does."""

    def shift(x: Array, amount: Array) -> Any:
        require_supported(is_integer(x), f"{x.dtype} elements")
        return np.asarray(function(view(x), view(amount))).view(x.dtype)

    return shift


def _leading_zeros(x: Array) -> Any:
    smeared = _unsigned(x)
    for shift in (1, 2, 4, 8, 16, 32):
        smeared = smeared | smeared >> shift
    return np.bitwise_count(~smeared)


def _round_away(x: Array) -> Any:
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _of_numbers(function: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*operands: Array) -> Any:
        _require_numbers(operands[0])
        return function(*operands)

    return apply


def _maximum(x: Array, y: Array) -> Any:
    return larger(x, y) if x.dtype.kind == "f" else np.maximum(x, y)


def _minimum(x: Array, y: Array) -> Any:
    return smaller(x, y) if x.dtype.kind == "f" else np.minimum(x, y)


def _of_reals(function: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*operands: Array) -> Any:
        require_supported(operands[0].dtype.kind != "c", "complex numbers")
        return function(*operands)

    return apply


_ON_BITS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "and": np.bitwise_and,
    "count_leading_zeros": _leading_zeros,
    "imag": np.imag,
    "negate": _of_numbers(np.negative),
    "not": np.invert,
    "or": np.bitwise_or,
    "popcnt": lambda x: np.bitwise_count(_unsigned(x)),
    "real": np.real,
    "select": np.where,
    "shift_left": _shift(np.left_shift, _unsigned),
    "shift_right_arithmetic": _shift(np.right_shift, _signed),
    "shift_right_logical": _shift(np.right_shift, _unsigned),
    "xor": np.bitwise_xor,
}
_EXACT: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "ceil": np.ceil,
    "clamp": lambda least, x, most: _minimum(np.asarray(_maximum(x, least)), most),
    "divide": _divide,
    "floor": np.floor,
    "is_finite": np.isfinite,
    "maximum": _maximum,
    "minimum": _minimum,
    "multiply": np.multiply,
    "remainder": _remainder,
    "round_nearest_afz": _round_away,
    "round_nearest_even": np.rint,
    "sign": _of_numbers(lambda x: np.where(x == 0, x, np.sign(x))),
    "sqrt": np.sqrt,
    "subtract": _of_numbers(np.subtract),
}
_APPROXIMATE: dict[str, Callable[..., Any]] = {
    "atan2": _of_reals(np.arctan2),
    "cbrt": _of_reals(np.cbrt),
    "cosine": np.cos,
    "exponential": np.exp,
    "exponential_minus_one": np.expm1,
    "log": np.log,
    "log_plus_one": np.log1p,
    "logistic": lambda x: 1 / (1 + np.exp(-x)),
    "power": _power,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sine": np.sin,
    "tan": np.tan,
    "tanh": np.tanh,
}

for name, function in _ON_BITS.items():
    STABLEHLO.kernel(name)(elementwise(function))
for name, function in _EXACT.items():
    STABLEHLO.kernel(name)(elementwise(function, widened))
for name, function in _APPROXIMATE.items():
    STABLEHLO.kernel(name)(inexact(elementwise(function, working)))
STABLEHLO.kernel("complex")(make_complex)


def total_order(x: Array) -> Any:
    """Integers in the order of these floats, with -0.0 before 0.0, and NaNs at the end of their sign."""
    bits = _signed(widened(x))
    return np.where(bits < 0, bits ^ np.iinfo(bits.dtype).max, bits)


@STABLEHLO.kernel("compare")
def compare(op: OpView, x: Array, y: Array) -> Any:
    if setting(op, "compare_type") == "TOTALORDER" and isinstance(op.element(0), FloatType):
        x, y = total_order(x), total_order(y)
    return elementwise(_COMPARISONS[setting(op, "comparison_direction")], widened)(x, y)


@STABLEHLO.kernel("convert")
def convert(op: OpView, x: Array) -> Any:
    """A float that an integer type cannot hold gives the nearest end of its range, and NaN gives 0."""
    dtype = dtype_of(op.result.type.element)
    if x.dtype.kind == "c" and dtype.kind != "c":
        x = x.real
    if dtype.kind not in "iu" or isinstance(op.element(0), IntegerType):
        return x if x.dtype == dtype else elementwise(lambda x: widened(x).astype(dtype))(x)
    limits, whole = np.iinfo(dtype), np.trunc(x.astype(np.float64))
    is_high, is_inside = whole >= float(limits.max + 1), whole >= limits.min
    require_certain(lambda: (is_inside & ~is_high).all(), "a float that is out of range")
    low = np.where(is_high | np.isnan(whole), 0, np.maximum(whole, limits.min)).astype(dtype)
    return np.where(is_high, dtype.type(limits.max), low)


@STABLEHLO.kernel("bitcast_convert")
def bitcast_convert(op: OpView, x: Array) -> Array:
    for element in op.element(0), op.result.type.element:
        require_supported(getattr(element, "width", 8) % 8 == 0, f"{element} elements")
    checked_shape(op, x)
    return bitcast(op, x)


@STABLEHLO.kernel("reduce_precision")
def reduce_precision(x: Array, *, exponent_bits: int, mantissa_bits: int) -> Any:
    """Rounded to even. What the exponent cannot reach becomes infinite or zero: there are no subnormals."""
    wide = x.astype(np.float64)
    fraction, exponent = np.frexp(wide)
    digits = min(mantissa_bits, 52) + 1
    scaled = np.ldexp(fraction, digits)
    if mantissa_bits == 0:  # the last bit is then that of the biased exponent
        scaled = np.where((np.abs(scaled) == 1.5) & (exponent % 2 == 0), np.trunc(scaled), scaled)
    result = np.ldexp(np.rint(scaled), exponent - digits)
    if exponent_bits < {"float16": 5, "float64": 11}.get(x.dtype.name, 8):
        bias = (1 << exponent_bits - 1) - 1
        result = np.where(np.abs(result) >= 2.0 ** (bias + 1), result * np.inf, result)
        result = np.where(np.abs(result) < 2.0 ** (1 - bias), result * 0, result)
    return result
