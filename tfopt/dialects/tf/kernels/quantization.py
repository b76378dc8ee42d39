"""Rounding floats to the values that a quantized tensor can hold. Every step is in 32 bits."""

from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import require_least_rank, require_shape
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
    require_least_rank(x, "the input", int(is_per_channel))
    require_shape(low, "min", x.shape[-1:] if is_per_channel else ())
    require_shape(high, "max", low.shape)
    snapped = _snapped(x, low, high, num_bits, narrow_range, divides=not is_per_channel)
    return np.where((low == 0) & (high == 0), np.float32(0), snapped)


def _snapped(x: Array, low: Any, high: Any, bits: int, is_narrow: bool, divides: bool) -> Array:
    """One of TensorFlow's kernels `divides` by the scale, where the others multiply by its inverse."""
    require(2 <= bits <= 16, f"requires num_bits to be from 2 to 16, but got {bits}")
    require_certain(
        lambda: np.isfinite(high - low).all() and not np.isnan(x).any(), "NaN or an endless range"
    )
    least = np.float32(is_narrow)
    most = np.float32(2**bits - 1)
    scale = (high - low) / (most - least)
    inverse = (most - least) / (high - low)
    unrounded = np.clip(least - low / scale, least, most)
    zero_point = np.floor(unrounded.astype(np.float64) + 0.5).astype(np.float32)
    bottom, top = (least - zero_point) * scale, (most - zero_point) * scale
    shifted = np.maximum(np.minimum(x, top), bottom) - bottom
    if divides:
        return np.asarray(np.floor(shifted / scale - np.floor(-bottom / scale + 0.5) + 0.5) * scale)
    return np.asarray(np.floor(shifted * inverse - np.floor(-bottom * inverse + 0.5) + 0.5) * scale)
