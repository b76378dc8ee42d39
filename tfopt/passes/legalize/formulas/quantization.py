"""Rounding floats to the values that a quantized tensor can hold, and the gradients of that."""

import math

from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.formulas.table import formula, known_numbers, widened
from tfopt.passes.legalize.formulas.traced import Traced, where

_LARGEST = 3.4028234663852886e38


def _grid(op: OpView, low: Traced, high: Traced) -> tuple[Traced, Traced, Traced]:
    """The start, the stop and the step of a grid from low to high, which is moved so that 0 is on it."""
    require(2 <= op.integer("num_bits") <= 16, "requires num_bits to be from 2 to 16")
    first, last = int(op.flag("narrow_range")), (1 << op.integer("num_bits")) - 1
    step = (high - low) / (last - first)
    zero = (first - low / step).clip(first, last).round_nearest_afz()
    return (first - zero) * step, (last - zero) * step, step


@formula("FakeQuantWithMinMaxVarsPerChannel")
def fake_quantization_per_channel(op: OpView, x: Traced, low: Traced, high: Traced) -> Traced:
    """x, clipped and rounded to the grid; 0 where the range is from 0 to 0"""
    start, stop, step = _grid(op, low, high)
    inverse = ((1 << op.integer("num_bits")) - 1 - op.flag("narrow_range")) / (high - low)
    steps = (
        (x.minimum(stop).maximum(start) - start) * inverse - (0.5 - start * inverse).floor() + 0.5
    ).floor()
    return where(low.equals(0) & high.equals(0), 0, steps * step)


@formula("FakeQuantWithMinMaxArgsGradient")
def gradient_in_fixed_range(op: OpView, gradient: Traced, x: Traced) -> Traced:
    """g where x is not clipped, else 0"""
    start, stop, _ = _grid(op, x.full(op.real("min")), x.full(op.real("max")))
    return where((x >= start) & (x <= stop), gradient, 0)


@formula("FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsPerChannelGradient")
def gradients_with_range(op: OpView, gradient: Traced, x: Traced, low: Traced, high: Traced) -> list[Traced]:
    """g goes to x, or else to the bound that clipped x"""
    start, stop, _ = _grid(op, low, high)
    is_on, axes = low.differs(0) | high.differs(0), range(x.rank - low.rank)
    bounds = [where(is_on & is_clipped, gradient, 0).sum(*axes) for is_clipped in (x < start, x > stop)]
    return [where(~is_on | (x >= start) & (x <= stop), gradient, 0), *bounds]


@formula("QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4")
def quantize_and_dequantize(op: OpView, x: Traced, low: Traced, high: Traced, *given: Traced) -> Traced:
    """round(x * scale) / scale. 0 stays 0, so the end of the range that needs the larger step decides."""
    bits = known_numbers(op, 3, "num_bits")[0] if given else op.integer("num_bits")
    axis, is_signed, numbers = op.integer("axis"), op.flag("signed_input"), widened(x)
    require(0 < bits < 63 - is_signed, f"cannot quantize to {bits} bits")
    require(-1 <= axis < x.rank, f"has no axis {axis}")
    if not op.flag("range_given"):
        others = [each for each in range(x.rank) if each != axis]
        low, high = numbers.reduce("minimum", math.inf, *others), numbers.max(*others)
    low, high = (widened(each).reshape(*each.shape, *[1] * (x.rank - axis - 1)) for each in (low, high))
    most = 2.0 ** (bits - is_signed) - 1
    least = op.flag("narrow_range") - most - 1 if is_signed else 0
    below = where(low * least > 0, least / low, _LARGEST)
    above = where(high * most > 0, most / high, _LARGEST)
    step = where(below < above, low / least, high / most)
    if op.flag("range_given"):
        numbers = numbers.minimum(where(below < above, step * most, high))
        numbers = numbers.maximum(where(below < above, low, step * least))
    scaled = numbers * below.minimum(above)
    rounds_up = op.string("round_mode", "HALF_TO_EVEN") == "HALF_UP"
    return (((scaled + 0.5).floor() if rounds_up else scaled.round_nearest_even()) * step).astype(x.element)
