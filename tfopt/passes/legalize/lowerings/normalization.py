"""Ops with a number for each feature: biases, and batch normalization."""

import math
from collections.abc import Sequence
from typing import Any

from tfopt.ir import TensorType, Value
from tfopt.opdefs import OpView
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import known_size, rank, ranked_shape, static_shape
from tfopt.passes.legalize.tables import NATIVE, PORTABLE
from tfopt.passes.legalize.windows import feature_axis

_BATCH_NORMS = "tf.FusedBatchNormV2", "tf.FusedBatchNormV3"
_GRADIENTS = "tf.FusedBatchNormGrad", "tf.FusedBatchNormGradV2", "tf.FusedBatchNormGradV3"


def _spread(op: OpView, hlo: TargetBuilder, vector: Value, x: Value) -> Value:
    """The vector along the feature axis of x."""
    axes = [feature_axis(op, x)]
    if hlo.is_portable:
        return hlo.expanded(vector, hlo.extents(x), axes)
    return hlo.dynamic_broadcast_in_dim(vector, hlo.extents_of(x), ranked_shape(x), axes)


def _other_axes(op: OpView, x: Value) -> list[int]:
    return [axis for axis in range(rank(x)) if axis != feature_axis(op, x)]


def _sum(op: OpView, hlo: TargetBuilder, x: Value) -> Value:
    return hlo.tf.Sum(x, _other_axes(op, x))


def _mean(op: OpView, hlo: TargetBuilder, x: Value) -> Value:
    return hlo.tf.Mean(x, _other_axes(op, x))


def _placeholder(hlo: TargetBuilder, result: Value) -> Value:
    """Zeros for a result that holds nothing of use."""
    shape = [0] if result.type.shape is None else [size or 0 for size in result.type.shape]
    return hlo.splat(0, TensorType(shape, result.type.element))


@NATIVE.on("tf.BiasAdd")
def bias_add(op: OpView, hlo: TargetBuilder) -> Value:
    """bias_add(x, bias)  =>  x + the bias along the feature axis"""
    x, bias = op.operands
    return hlo.cast(hlo.add(x, _spread(op, hlo, bias, x), type=x.type), op.result.type)


def _batch_norm_results(
    op: OpView, hlo: TargetBuilder, y: Value, mean: Value, variance: Value
) -> list[Value]:
    """y in x's type, the running statistics, those that were used, and V3's reserve."""
    x, running = op["x"], [mean, variance]
    is_training, factor = op.flag("is_training"), op.real("exponential_avg_factor")
    if is_training:
        count = math.prod(known_size(x, axis) for axis in _other_axes(op, x))
        running[1] = hlo.broadcasting("multiply", variance, count / max(1, count - 1), with_dimensions=False)
    y = (hlo.to if hlo.is_portable else hlo.convert)(y, x.type.element)
    if is_training and factor != 1:
        weights = hlo.scalar(1 - factor, like=mean), hlo.scalar(factor, like=mean)
        for at, old in enumerate([op["mean"], op["variance"]]):
            pairs = zip(weights, (old, running[at]), strict=True)
            terms = [hlo.broadcasting("multiply", *pair, with_dimensions=False) for pair in pairs]
            running[at] = hlo.broadcasting("add", *terms)
    return [y, *running, mean, variance, *[_placeholder(hlo, each) for each in op.results[5:]]]


@NATIVE.on(*_BATCH_NORMS)
def batch_norm(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """batch_norm(x, scale, offset, mean, variance)  =>  batch_norm_inference or batch_norm_training"""
    x, scale, offset, mean, variance = op.operands
    settings: dict[str, Any] = {"epsilon": op.real("epsilon"), "feature_index": feature_axis(op, x)}
    x = hlo.convert(x, scale.type.element)
    if op.flag("is_training"):
        static_shape(x)
        y, mean, variance = hlo.op("batch_norm_training", x, scale, offset, **settings).results
    else:
        y = hlo.batch_norm_inference(x, scale, offset, mean, variance, **settings)
    return _batch_norm_results(op, hlo, y, mean, variance)


@PORTABLE.on("tf.FusedBatchNorm", *_BATCH_NORMS)
def batch_norm_by_arithmetic(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """batch_norm(x, ...)  =>  (x - mean) * scale / sqrt(variance + epsilon) + offset"""
    x, scale, offset, mean, variance = op.operands
    x = hlo.to(x, scale.type.element)
    mean = _mean(op, hlo, x) if op.flag("is_training") else mean
    centered = hlo.subtract(x, _spread(op, hlo, mean, x))
    variance = _mean(op, hlo, hlo.multiply(centered, centered)) if op.flag("is_training") else variance
    factor = hlo.multiply(scale, hlo.rsqrt(hlo.add(variance, op.real("epsilon"))))
    y = hlo.add(hlo.multiply(centered, _spread(op, hlo, factor, x)), _spread(op, hlo, offset, x))
    return _batch_norm_results(op, hlo, y, mean, variance)


@NATIVE.on(*_GRADIENTS)
def batch_norm_grad(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """batch_norm_grad(g, x, scale, mean, variance)  =>  with r = 1 / sqrt(variance + epsilon), c = x - mean:

    dx = g * scale * r, dscale = r * sum(g * c), doffset = sum(g). In training, g in dx first loses
    mean(g) + c * r^2 * mean(g * c); MHLO has an op for that case.
    """
    gradient, x, scale, mean, variance = op.operands[:5]
    convert, is_training = hlo.to if hlo.is_portable else hlo.convert, op.flag("is_training")
    gradient, x = (convert(each, scale.type.element) for each in (gradient, x))
    results: Sequence[Value]
    if is_training and not hlo.is_portable:
        settings: dict[str, Any] = {"epsilon": op.real("epsilon"), "feature_index": feature_axis(op, x)}
        results = hlo.op("batch_norm_grad", x, scale, mean, variance, gradient, **settings).results
    else:
        inverse = hlo.rsqrt(hlo.broadcasting("add", variance, op.real("epsilon")))
        centered = hlo.subtract(x, _spread(op, hlo, mean, x))
        weighted = hlo.multiply(gradient, centered)
        moment, passed = _sum(op, hlo, weighted), gradient
        if is_training:
            slope = hlo.multiply(hlo.multiply(inverse, inverse), _mean(op, hlo, weighted))
            passed = hlo.subtract(passed, _spread(op, hlo, _mean(op, hlo, gradient), x))
            passed = hlo.subtract(passed, hlo.multiply(centered, _spread(op, hlo, slope, x)))
        dx = hlo.multiply(passed, _spread(op, hlo, hlo.multiply(scale, inverse), x))
        results = dx, hlo.multiply(inverse, moment), _sum(op, hlo, gradient)
    dx_as_x = convert(results[0], op.element("x"))
    return [
        dx_as_x,
        *results[1:],
        *[_placeholder(hlo, each) if each.has_uses() else scale for each in op.results[3:]],
    ]
