"""Ops that combine or order the elements along axes."""

from typing import Any

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.ir import I1, I32, I64, FloatType, IntegerType, Type, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import (
    accumulator,
    constant_axes,
    constant_axis,
    constant_number,
    is_float,
    known_size,
    limits,
    rank,
)
from tfopt.passes.legalize.tables import NATIVE, PORTABLE

_COMBINERS = {
    "tf.Sum": "add",
    "tf.Mean": "add",
    "tf.Prod": "multiply",
    "tf.Max": "maximum",
    "tf.Min": "minimum",
    "tf.All": "and",
    "tf.Any": "or",
}


def _neutral(combiner: str, element: Type) -> float:
    if combiner in ("maximum", "minimum"):
        return limits(element)[combiner == "minimum"]
    if combiner in ("multiply", "and"):
        return 1
    return -0.0 if isinstance(element, FloatType) else 0


@NATIVE.on(*_COMBINERS)
def reduction(op: OpView, hlo: TargetBuilder) -> Value:
    """sum(x, axes)  =>  reduce(x) from the neutral value; mean(x, axes)  =>  that / the count

    Narrow floats are summed in `f32`, and integers are averaged in 64 bits.
    """
    x, combiner, element = op["input"], _COMBINERS[op.name], op.element("input")
    axes = constant_axes(op, "reduction_indices", of=x)
    wide = accumulator(element) if combiner in ("add", "multiply") else element
    if op.name == "tf.Mean" and isinstance(element, IntegerType):
        wide = IntegerType(64, element.sign)
    convert = hlo.to if hlo.is_portable else hlo.convert
    total: Value = hlo.reduce(convert(x, wide), _neutral(combiner, wide), axes, combiner)
    if op.name == "tf.Mean":
        count = hlo.product([hlo.extent(x, axis) for axis in axes])
        if count != 0 or not isinstance(element, IntegerType):
            total = hlo.broadcasting("divide", total, hlo.as_scalar(count, wide))
    total = convert(total, element)
    if op.flag("keep_dims") and hlo.is_portable:
        return hlo.reshaped(total, [1 if axis in axes else hlo.extent(x, axis) for axis in range(rank(x))])
    for axis in axes if op.flag("keep_dims") else ():
        total = hlo.tf.ExpandDims(total, hlo.scalar(axis, I64))
    return total


@NATIVE.on("tf.ArgMax", "tf.ArgMin")
def position_of_extreme(op: OpView, hlo: TargetBuilder) -> Value:
    """arg_max(x, axis)  =>  one reduce of x and an iota. A tie goes to the lower index, and a NaN loses."""
    x, is_max = op["input"], op.name == "tf.ArgMax"
    axis = constant_axis(op, "dimension", of=x)
    x = hlo.convert(x, I32) if x.type.element is I1 else x
    worst = limits(x.type.element)[not is_max]
    if is_float(x):
        x = hlo.select(hlo.compare("EQ", x, x), x, worst)

    def better(inner: HloBuilder, a: Value, a_at: Value, b: Value, b_at: Value) -> list[Value]:
        wins = inner.compare("GE" if is_max else "LE", a, b)
        at = inner.select(
            inner.compare("EQ", a, b), inner.minimum(a_at, b_at), inner.select(wins, a_at, b_at)
        )
        return [inner.select(wins, a, b), at]

    positions = hlo.counting(hlo.extents(x), I32, axis)
    return hlo.to(hlo.reduce_together([x, positions], [worst, 0], [axis], better)[1], op.result.type.element)


@NATIVE.on("tf.Cumsum", "tf.Cumprod")
def cumulative(op: OpView, hlo: TargetBuilder) -> Value:
    """cumsum(x, axis)  =>  reduce_window over the n elements up to each; `exclusive` shifts that by one"""
    x, element = op["x"], op.element("x")
    axis = constant_axis(op, "axis", of=x)
    size, is_sum = known_size(x, axis), op.name == "tf.Cumsum"
    if size == 0:
        return x

    def on_axis(special: Any, usual: Any) -> list[Any]:
        return [special if each == axis else usual for each in range(rank(x))]

    turned = [axis] if op.flag("reverse") else []
    wide = hlo.convert(hlo.reversed(x, turned), accumulator(element, widens_integers=True))
    neutral = hlo.scalar(0 if is_sum else 1, like=wide)
    totals: Value = hlo.reduce_window(
        wide,
        neutral,
        "add" if is_sum else "multiply",
        window_dimensions=on_axis(size, 1),
        window_strides=on_axis(1, 1),
        padding=on_axis((size - 1, 0), (0, 0)),
    )
    if op.flag("exclusive"):
        totals = hlo.padded(totals, neutral, on_axis((1, -1), (0, 0)))
    return hlo.reversed(hlo.convert(totals, element), turned)


@NATIVE.on("tf.TopKV2")
def top_k(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """top_k(x, k)  =>  chlo.top_k"""
    known_size(op["input"], -1)
    values, indices = hlo.chlo.op("top_k", op["input"], k=constant_number(op, "k")).results
    return [values, hlo.to(indices, op.results[1].type.element)]


def comes_first(hlo: HloBuilder, a: Value, b: Value, *_: Value) -> Value:
    """In descending order. With a NaN about, a plain `a > b` is no order, and misplaces numbers too."""
    if not is_float(a):
        return hlo.compare("GT", a, b)
    return hlo.and_(hlo.not_(hlo.compare("LE", a, b)), hlo.compare("EQ", b, b))


@PORTABLE.on("tf.TopKV2")
def top_k_by_sorting(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """top_k(x, k)  =>  the first k of x and of an iota, after a stable sort by x in which NaNs come first"""
    x, count = op["input"], constant_number(op, "k")
    require(0 <= count <= known_size(x, -1), f"cannot take {count} elements")
    axis = rank(x) - 1
    ordered = hlo.sort([x, hlo.counting(hlo.extents(x), I32, axis)], axis, comes_first)
    values, indices = (hlo.sliced(each, {axis: range(count)}) for each in ordered)
    return [values, hlo.to(indices, op.results[1].type.element)]
