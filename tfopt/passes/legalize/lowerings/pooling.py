"""The greatest or the mean of each window, and their gradients."""

import itertools
import math
from functools import reduce

from tfopt import quirks
from tfopt.inference.algebra import Sizes
from tfopt.ir import I1, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import (
    accumulator,
    constant_list,
    known_size,
    limits,
    ranked_shape,
    static_shape,
)
from tfopt.passes.legalize.tables import NATIVE, PORTABLE
from tfopt.passes.legalize.windows import window_margins

_MOST_OFFSETS = 1024
"""A larger window is not taken apart into its offsets."""


class _Pooling:
    def __init__(self, op: OpView, shape: Sizes) -> None:
        self.window, self.strides = op.integers("ksize", len(shape)), op.integers("strides", len(shape))
        require(min(self.window + self.strides) > 0, "requires a positive window and positive strides")
        self.margins = window_margins(op, shape, self.window)
        self.settings = {
            "window_dimensions": self.window,
            "window_strides": self.strides,
            "padding": None if op.string("padding") == "VALID" else self.margins,
        }

    def mean(self, hlo: TargetBuilder, sums: Value, shape: Sizes) -> Value:
        """Divide by how many elements of the input each window holds."""
        if not any(map(any, self.margins)):
            return hlo.broadcasting("divide", sums, math.prod(self.window))
        sizes = []
        for size, window in zip(shape, self.window, strict=True):
            require(size is not None or window == 1, "requires known sizes for SAME padding")
            sizes.append(size if size and window > 1 else 1)
        counts = hlo.reduce_window(hlo.full(1, sizes, sums.type.element), 0, "add", **self.settings)
        return hlo.broadcasting("divide", sums, counts)


@NATIVE.on("tf.MaxPool", "tf.MaxPool3D")
def max_pool(op: OpView, hlo: TargetBuilder) -> Value:
    """max_pool(x)  =>  reduce_window(x) by maximum"""
    x = op["input"]
    require(op.string("padding") != "EXPLICIT" or not quirks.enabled(), "has explicit padding")
    return hlo.reduce_window(
        x, limits(x.type.element)[0], "maximum", **_Pooling(op, ranked_shape(x)).settings
    )


@NATIVE.on("tf.MaxPoolGrad", "tf.MaxPool3DGrad")
def max_pool_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """max_pool_grad(x, y, g)  =>  select_and_scatter: g is added at the first maximum of each window"""
    x, _, gradient = op.operands
    return hlo.select_and_scatter(x, gradient, 0, "GE", "add", **_Pooling(op, ranked_shape(x)).settings)


@PORTABLE.on("tf.MaxPoolGrad", "tf.MaxPool3DGrad")
def max_pool_grad_by_offsets(op: OpView, hlo: TargetBuilder) -> Value:
    """max_pool_grad(x, y, g)  =>  for each offset in the window, g where x first is the maximum, padded back

    IREE takes no select_and_scatter with padding or with windows that overlap.
    """
    x, _, gradient = op.operands
    pooling, counts, lowest = _Pooling(op, static_shape(x)), static_shape(gradient), limits(x.type.element)[0]
    require(math.prod(pooling.window) <= _MOST_OFFSETS and all(counts), "has too large a window")
    maxima = hlo.reduce_window(x, lowest, "maximum", **pooling.settings)
    padded, terms = hlo.padded(x, lowest, pooling.margins), []
    is_open = hlo.full(True, counts, I1)
    for offset in itertools.product(*map(range, pooling.window)):
        parts = [
            range(at, at + count * step, step)
            for at, count, step in zip(offset, counts, pooling.strides, strict=True)
        ]
        is_first = hlo.and_(is_open, hlo.compare("EQ", hlo.sliced(padded, dict(enumerate(parts))), maxima))
        is_open = hlo.xor(is_open, is_first)
        margins = [
            (part[0], size - part[-1] - 1) for part, size in zip(parts, static_shape(padded), strict=True)
        ]
        terms.append(
            hlo.padded(hlo.select(is_first, gradient, 0), 0, margins, [step - 1 for step in pooling.strides])
        )
    inside = [range(low, low + size) for (low, _), size in zip(pooling.margins, static_shape(x), strict=True)]
    return hlo.sliced(reduce(hlo.add, terms), dict(enumerate(inside)))


@NATIVE.on("tf.AvgPool", "tf.AvgPool3D")
def average_pool(op: OpView, hlo: TargetBuilder) -> Value:
    """avg_pool(x)  =>  reduce_window(x) by add, divided by the count of each window"""
    (x,) = op.operands
    pooling = _Pooling(op, ranked_shape(x))
    wide = hlo.to(x, accumulator(x.type.element, widens_integers=True))
    sums = hlo.reduce_window(wide, 0, "add", **pooling.settings)
    return hlo.to(pooling.mean(hlo, sums, ranked_shape(x)), x.type.element)


@NATIVE.on("tf.AvgPoolGrad", "tf.AvgPool3DGrad")
def average_pool_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """avg_pool_grad(shape, g)  =>  the sums of all windows over g / counts, spread out by the strides"""
    gradient = op["grad"]
    shape = op.result.type.static_shape or tuple(constant_list(op, "orig_input_shape"))
    pooling = _Pooling(op, shape)
    shares = pooling.mean(hlo, hlo.to(gradient, accumulator(gradient.type.element)), shape)
    margins = [
        (window - 1 - low, size + low - max((known_size(gradient, axis) - 1) * step + 1, 0))
        for axis, (size, window, step, (low, _)) in enumerate(
            zip(shape, pooling.window, pooling.strides, pooling.margins, strict=True)
        )
    ]
    spread = hlo.padded(shares, 0, margins, [step - 1 for step in pooling.strides])
    return hlo.to(
        hlo.reduce_window(spread, 0, "add", window_dimensions=pooling.window), gradient.type.element
    )
