"""From the range of a FakeQuant op to a quantized type, and the pair of casts that records it."""

import math
from collections.abc import Sequence

from tfopt.ir import Builder, DenseAttr, FloatType, Operation, QuantizedType, Type, Value, report
from tfopt.opdefs import constant_of
from tfopt.opdefs.type_rules import with_element

PER_TENSOR = "tf.FakeQuantWithMinMaxVars"
PER_CHANNEL = "tf.FakeQuantWithMinMaxVarsPerChannel"


def bounds_of(value: Value) -> list[float] | None:
    constant = constant_of(value)
    is_float = isinstance(constant, DenseAttr) and isinstance(constant.type.element, FloatType)
    return constant.values() if isinstance(constant, DenseAttr) and is_float else None


def is_valid_scale(scale: float) -> bool:
    return 1.401299e-45 <= scale <= 3.402823e38


def quantized_type(op: Operation, lows: Sequence[float], highs: Sequence[float], like: Type) -> Type | None:
    """`like` with the element type that the op's range implies, if the range fits its shape."""
    width = next((width for width in (4, 8) if op.integer("num_bits", 8) <= width), 16)
    bounds = (-(1 << width - 1) + op.flag("narrow_range"), (1 << width - 1) - 1)
    axis = (like.rank or 0) - 1 if op.name == PER_CHANNEL else None
    count = 1 if axis is None else (like.shape or [None])[-1]
    if not count or not len(lows) == len(highs) == count:
        return None
    scales, zero_points = zip(
        *(_parameters(*pair, *bounds) for pair in zip(lows, highs, strict=True)), strict=True
    )
    if not all(map(is_valid_scale, scales)):
        report(op.error("scale out of expressed type range [1.401298e-45, 3.402823e+38]"))
        return None
    return with_element(like, QuantizedType(f"i{width}", bounds, like.element, scales, zero_points, axis))


def _parameters(low: float, high: float, least: int, most: int) -> tuple[float, int]:
    """The scale, and the zero point as measured from the end that gives the smaller error."""
    if not math.isfinite(high - low):
        return math.inf, 0
    if high - low <= 1e-6:
        low = min(low, -5e-7)
        high = max(high, 5e-7)
    scale = (high - low) / (most - least)
    bottom, top = low / scale, high / scale
    zero = least - bottom if abs(least) + abs(bottom) < abs(most) + abs(top) else most - top
    fraction, whole = math.modf(min(max(zero, least), most))
    return scale, int(whole) + int(2 * fraction)


def cast_there_and_back(builder: Builder, dialect: str, value: Value, there: Type, back: Type) -> Value:
    return builder.value(f"{dialect}.dcast", [builder.value(f"{dialect}.qcast", [value], there)], back)
