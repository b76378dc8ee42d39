"""Rounding floats to the values that a quantized tensor can hold. Every step is in 32 bits."""

from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import finite_bound_of, precise, require_finite, widened
from tfopt.dialects.tf.kernels.operands import read_only_element, require_shape
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@TF.kernel("FakeQuantWithMinMaxArgs")
def with_attributes(x: Array, *, min: float, max: float, num_bits: int, narrow_range: bool) -> Array:
    require(min < max, f"requires min to be less than max, but got {min} and {max}")
    return _snapped(x, np.float32(min), np.float32(max), num_bits, narrow_range, divides=False)


@TF.kernel("FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel")
def with_operands(
    op: OpView, x: Array, low: Array, high: Array, *, num_bits: int, narrow_range: bool
) -> Array:
    is_per_channel = op.name.endswith("PerChannel")
    _require_range(x, low, high, -1 if is_per_channel else None)
    snapped = _snapped(x, low, high, num_bits, narrow_range, divides=not is_per_channel)
    return np.where((low == 0) & (high == 0), np.float32(0), snapped)


def _nudged(low: Any, high: Any, bits: int, is_narrow: bool) -> tuple[Any, Any, Any, Any]:
    """The range, moved so that it holds 0 exactly, and then the size of a step and its inverse."""
    require(2 <= bits <= 16, f"requires num_bits to be from 2 to 16, but got {bits}")
    require_certain(lambda: np.isfinite(high - low).all(), "an endless range")
    least = np.float32(is_narrow)
    most = np.float32(2**bits - 1)
    scale = (high - low) / (most - least)
    unrounded = np.clip(least - low / scale, least, most)
    zero_point = np.floor(unrounded.astype(np.float64) + 0.5).astype(np.float32)
    return (least - zero_point) * scale, (most - zero_point) * scale, scale, (most - least) / (high - low)


def _snapped(x: Array, low: Any, high: Any, bits: int, is_narrow: bool, divides: bool) -> Array:
    """One of TensorFlow's kernels `divides` by the scale, where the others multiply by its inverse."""
    bottom, top, scale, inverse = _nudged(low, high, bits, is_narrow)
    require_certain(lambda: not np.isnan(x).any(), "NaN")
    shifted = np.maximum(np.minimum(x, top), bottom) - bottom
    if divides:
        return np.asarray(np.floor(shifted / scale - np.floor(-bottom / scale + 0.5) + 0.5) * scale)
    return np.asarray(np.floor(shifted * inverse - np.floor(-bottom * inverse + 0.5) + 0.5) * scale)


def _require_range(x: Array, low: Array, high: Array, axis: int | None) -> None:
    require_shape(low, "min", () if axis is None else (x.shape[axis_in(axis, x.ndim)],))
    require_shape(high, "max", low.shape)


@TF.kernel("FakeQuantWithMinMaxArgsGradient")
def gradient_with_attributes(
    gradient: Array, x: Array, *, min: float, max: float, num_bits: int, narrow_range: bool
) -> Any:
    require(min < max, f"requires min to be less than max, but got {min} and {max}")
    require_shape(gradient, "the gradient", x.shape)
    bottom, top, _, _ = _nudged(np.float32(min), np.float32(max), num_bits, narrow_range)
    return gradient * ((x >= bottom) & (x <= top))


@TF.kernel("FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsPerChannelGradient")
@inexact
def gradient_with_operands(
    op: OpView, gradient: Array, x: Array, low: Array, high: Array, *, num_bits: int, narrow_range: bool
) -> list[Any]:
    """What is clipped goes to the bound that clipped it."""
    _require_range(x, low, high, -1 if "PerChannel" in op.name else None)
    require_shape(gradient, "the gradient", x.shape)
    require_finite(gradient)
    bottom, top, _, _ = _nudged(low, high, num_bits, narrow_range)
    is_off = (low == 0) & (high == 0)
    axes = tuple(range(x.ndim - low.ndim))
    bounds = [np.sum(precise(gradient) * is_clipped, axes) for is_clipped in (x < bottom, x > top)]
    return [gradient * (is_off | (x >= bottom) & (x <= top)), *bounds]


def _ranges(x: Array, low: Array, high: Array, axis: int) -> tuple[Array, Array]:
    """Shaped so that they broadcast. An axis of -1 means one range for the whole tensor."""
    require_certain(lambda: False, "steps that are worked out in 32 bits")
    require(-1 <= axis < x.ndim, f"requires an axis from -1 to {x.ndim - 1}, but got {axis}")
    _require_range(x, low, high, None if axis == -1 else axis)
    shape = () if axis == -1 else (len(low), *[1] * (x.ndim - axis - 1))
    return widened(low).reshape(shape), widened(high).reshape(shape)


def _half_away(x: Array) -> Any:
    return np.trunc(x + np.copysign(0.5, precise(x)))


@TF.kernel("QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4")
@inexact
def quantize_and_dequantize(
    x: Array,
    low: Array,
    high: Array,
    bits: Array | None = None,
    *,
    signed_input: bool,
    range_given: bool,
    narrow_range: bool,
    axis: int,
    num_bits: int = 8,
    round_mode: str = "HALF_TO_EVEN",
) -> Any:
    """0 stays 0, so only the end of the range that needs the larger step is kept."""
    num_bits = num_bits if bits is None else read_only_element(bits, "num_bits")
    require(0 < num_bits < 63 - signed_input, f"cannot quantize to {num_bits} bits")
    numbers = widened(x)
    if not range_given:
        others = tuple(each for each in range(x.ndim) if each != axis)
        low, high = numbers.min(others, initial=np.inf), numbers.max(others, initial=-np.inf)
    low, high = _ranges(x, np.asarray(low), np.asarray(high), axis)
    require(not range_given or not (low > high).any(), "requires input_min to be at most input_max")
    most = 2.0 ** (num_bits - signed_input) - 1
    least = narrow_range - most - 1 if signed_input else 0
    endless = finite_bound_of(numbers, lowest=False)
    below, above = (
        np.where(least * low > 0, least / low, endless),
        np.where(most * high > 0, most / high, endless),
    )
    scale, step = np.minimum(below, above), np.where(below < above, low / least, high / most)
    if range_given:
        numbers = numbers.clip(
            np.where(below < above, low, least * step), np.where(below < above, most * step, high)
        )
    return (
        np.rint(numbers * scale) if round_mode == "HALF_TO_EVEN" else np.floor(numbers * scale + 0.5)
    ) * step


@TF.kernel("QuantizeAndDequantize")
@inexact
def with_range_attributes(
    x: Array, *, signed_input: bool, num_bits: int, range_given: bool, input_min: float, input_max: float
) -> Any:
    low, high = np.array(input_min, x.dtype), np.array(input_max, x.dtype)
    return quantize_and_dequantize(
        x,
        low,
        high,
        signed_input=signed_input,
        range_given=range_given,
        narrow_range=False,
        axis=-1,
        num_bits=num_bits,
    )


@TF.kernel("QuantizeV2")
def quantize(
    op: OpView,
    x: Array,
    low: Array,
    high: Array,
    *,
    mode: str,
    round_mode: str,
    narrow_range: bool,
    axis: int,
    ensure_minimum_range: float,
) -> list[Any]:
    shape = low.shape if low.size != 1 else ()
    low, high = _ranges(x, low, high, axis)
    require(not (high < low).any(), "requires max_range to be at least min_range")
    require(mode == "SCALED" or round_mode != "HALF_TO_EVEN", "rounds to even only in the mode SCALED")
    limits = np.iinfo(dtype_of(op.results[0].type.element))
    least, most = float(limits.min), float(limits.max)
    margin = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1) * ensure_minimum_range
    low = np.minimum(low, 0)
    high = np.maximum(np.maximum(high, low + margin), 0)
    if mode == "SCALED":
        least += narrow_range
        scale = np.minimum(
            np.where(least * low > 0, least / low, np.inf), np.where(high > 0, most / high, np.inf)
        )
        low, high = least / scale, most / scale
        steps = (np.rint if round_mode == "HALF_TO_EVEN" else _half_away)(x.clip(low, high) * scale)
    elif mode == "MIN_FIRST":
        scale = (most - least) / (high - low)
        steps = _half_away(x * scale) - _half_away(low * scale) + least
    else:
        steps = _half_away((x.clip(low, high) - low) * ((most - least) / (high - low)) + least)
    return [precise(steps).clip(least, most), low.reshape(shape), high.reshape(shape)]


@TF.kernel("Dequantize")
@inexact
def dequantize(x: Array, low: Array, high: Array, *, mode: str, narrow_range: bool, axis: int) -> Any:
    low, high = _ranges(x, low, high, axis)
    least, most = float(np.iinfo(x.dtype).min), float(np.iinfo(x.dtype).max)
    steps = x.astype(np.float32)
    if mode == "SCALED":
        return steps * (np.maximum(low / (least + narrow_range), high / most) if least else high / most)
    step = (high - low) / (most - least)
    if mode == "MIN_FIRST":
        low = np.where(step == 0, low, _half_away(low / step) * step)
    return (steps - least) * step + low
