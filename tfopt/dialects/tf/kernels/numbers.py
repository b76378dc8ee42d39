"""Computing as TensorFlow's CPU kernels do: 16-bit floats in 32 bits."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels.operands import broadcast_shape
from tfopt.interpreter.kernels import Kernel
from tfopt.interpreter.policy import CURRENT_POLICY, require_certain
from tfopt.interpreter.running import as_array
from tfopt.ir.arrays import Array, unbroadcast
from tfopt.opdefs import require

_MOST_NARROW_TERMS = 16


def is_integer(array: Array) -> bool:
    return array.dtype.kind in "iu"


def is_narrow_float(array: Array) -> bool:
    return array.itemsize < 4 and "float" in array.dtype.name


def widened(array: Array) -> Array:
    """In the type that arithmetic on it is done in."""
    return array.astype(np.float32) if is_narrow_float(array) else array


def precise(array: Array) -> Array:
    """In a type that makes the order of a sum, or the last digits of a function, matter little."""
    if array.dtype.kind in "biuO":
        return array
    return widened(array).astype(np.complex128 if array.dtype.kind == "c" else np.float64)


def is_folding() -> bool:
    return CURRENT_POLICY.get().needs_certainty


def working(array: Array) -> Array:
    """`precise` for a fold, whose bytes must not depend on the machine. A run takes the faster `widened`."""
    return precise(array) if is_folding() else widened(array)


def rounded(result: Any, like: Array) -> Array:
    """A result of `widened` or `precise` operands, back in their type."""
    narrowed = np.asarray(result, np.float32) if is_narrow_float(like) else result
    return np.asarray(narrowed).astype(like.dtype, copy=False)


def require_finite(*arrays: Array) -> None:
    """For a kernel whose result on infinities and NaNs may not be TensorFlow's, and so must not fold."""
    require_certain(
        lambda: all(np.isfinite(widened(each)).all() for each in arrays), "numbers that are not finite"
    )


def require_any_order(terms: Array, count: int, multiplies: bool = False) -> None:
    """For sums or products of up to `count` terms, which we compute in a wider type than TensorFlow does.

    They do not fold if its order could matter: where a partial result may leave the range of the type, or a
    long run of 16-bit floats stalls, as a sum of ones does at 2048.
    """
    require_certain(lambda: _is_order_free(terms, count, multiplies), "terms whose order could matter")


def _is_order_free(terms: Array, count: int, multiplies: bool) -> bool:
    if terms.dtype.kind in "biuO" or not terms.size:
        return True
    if count > _MOST_NARROW_TERMS and is_narrow_float(terms):
        return False
    magnitudes = np.abs(precise(unbroadcast(terms)))
    magnitudes = magnitudes[np.isfinite(magnitudes) & (magnitudes > 0)]
    largest, smallest = magnitudes.max(initial=1), magnitudes.min(initial=1)
    bound = max(largest, 1 / smallest) ** count if multiplies else largest * count
    return bool(np.isfinite(widened(rounded(bound, terms))))


def divisor(x: Array, y: Array) -> Array:
    """`y`, if `x` can be divided by it."""
    require(not is_integer(y) or y.all() or not x.size, "divides an integer by zero")
    return y


def quotient(x: Array, y: Array) -> Any:
    """Integers round toward zero."""
    return (x - np.fmod(x, divisor(x, y))) // y if is_integer(x) else x / y


def bound_of(like: Array, lowest: bool) -> Any:
    """The lowest or the highest value of its type."""
    if like.dtype == bool:
        return not lowest
    if is_integer(like):
        return np.iinfo(like.dtype).min if lowest else np.iinfo(like.dtype).max
    return -math.inf if lowest else math.inf


def finite_bound_of(like: Array, lowest: bool) -> Any:
    if is_integer(like):
        return bound_of(like, lowest)
    return float(np.nextafter(np.array(bound_of(like, lowest), like.dtype), np.zeros((), like.dtype)))


def larger(x: Array, y: Array) -> Any:
    """Which of 0.0 and -0.0 TensorFlow picks depends on the place in the tensor, so that does not fold."""
    if not is_integer(x):
        require_certain(lambda: not ((x == y) & (np.signbit(x) != np.signbit(y))).any(), "0.0 against -0.0")
    return np.maximum(x, y)


def smaller(x: Array, y: Array) -> Any:
    return np.minimum(x, y) if is_integer(x) else -larger(-x, -y)


def elementwise(function: Callable[..., Any], prepare: Callable[[Array], Array] = np.asarray) -> Kernel:
    """The kernel that applies a function to broadcast operands. Splats are never expanded."""

    def kernel(*operands: Array) -> Array:
        shape = broadcast_shape(*operands)
        result = as_array(function(*(prepare(unbroadcast(operand)) for operand in operands)))
        if prepare is not np.asarray and result.dtype != bool:
            is_real_part = operands[0].dtype.kind == "c" and result.dtype.kind != "c"
            result = rounded(result, operands[0].real if is_real_part else operands[0])
        return result if result.shape == shape else np.broadcast_to(result, shape)

    return kernel
