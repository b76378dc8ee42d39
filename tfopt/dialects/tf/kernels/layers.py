"""Biases, normalization, softmax and its losses."""

import math
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import (
    is_narrow_float,
    precise,
    require_any_order,
    rounded,
    widened,
    working,
)
from tfopt.dialects.tf.kernels.operands import (
    as_rows,
    broadcast_shape,
    require_indices,
    require_least_rank,
    require_rank,
    require_shape,
)
from tfopt.dialects.tf.kernels.sliding import read_image, write_image
from tfopt.dialects.tf.kernels.unary import apply_named
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _channel_axis(x: Array, data_format: str) -> int:
    require_least_rank(x, "the input", 2)
    return 1 if data_format == "NCHW" else x.ndim - 1


@TF.kernel("BiasAdd BiasAddV1")
def bias_add(x: Array, bias: Array, *, data_format: str = "NHWC") -> Array:
    axis = _channel_axis(x, data_format)
    require_shape(bias, "the bias", (x.shape[axis],))
    return rounded(widened(x) + widened(bias).reshape(bias.size, *[1] * (x.ndim - axis - 1)), x)


@TF.kernel("BiasAddGrad")
@inexact
def bias_gradient(x: Array, *, data_format: str) -> Array:
    kept = _channel_axis(x, data_format)
    allowed_shape([x.shape[kept]])
    require_any_order(x, x.size // max(x.shape[kept], 1))
    return rounded(precise(x).sum(tuple(axis for axis in range(x.ndim) if axis != kept)), x)


@TF.kernel("Softmax LogSoftmax")
@inexact
def softmax(op: OpView, x: Array) -> Array:
    require_least_rank(x, "the logits", 1)
    if not x.size:
        return x
    shifted = working(x) - working(x).max(-1, keepdims=True)
    total = np.exp(shifted).sum(-1, keepdims=True)
    return rounded(np.exp(shifted) / total if op.name == "tf.Softmax" else shifted - np.log(total), x)


def _cross_entropy(logits: Array, labels: Array) -> list[Array]:
    """The loss of each row, and its gradient."""
    shifted = working(logits) - working(logits).max(-1, keepdims=True, initial=-np.inf)
    total = np.exp(shifted).sum(-1, keepdims=True)
    return [np.log(total) - shifted, np.exp(shifted) / total - labels]


@TF.kernel("SoftmaxCrossEntropyWithLogits")
@inexact
def cross_entropy(logits: Array, labels: Array) -> list[Array]:
    shape = broadcast_shape(logits, labels)
    require(len(shape) == 2, f"requires logits and labels that broadcast to rank 2, but got {list(shape)}")
    require_certain(lambda: math.prod(shape) and not is_narrow_float(logits), "no elements, or 16 bits")
    surprise, gradient = _cross_entropy(np.broadcast_to(logits, shape), working(labels))
    return [(working(labels) * surprise).sum(-1), gradient]


@TF.kernel("SparseSoftmaxCrossEntropyWithLogits")
@inexact
def sparse_cross_entropy(logits: Array, labels: Array) -> list[Array]:
    require_rank(logits, "the logits", 2)
    require_shape(labels, "the labels", logits.shape[:1])
    require(logits.shape[1], "requires at least one class")
    require_indices(labels, logits.shape[1])
    require_certain(lambda: not is_narrow_float(logits), "16 bits")
    is_label = labels[:, None] == np.arange(logits.shape[1])
    surprise, gradient = _cross_entropy(logits, is_label)
    return [surprise[is_label], gradient]


def _channels(image: Array, **vectors: Array) -> list[Array]:
    for name, vector in vectors.items():
        require_shape(vector, name, image.shape[-1:])
    return list(map(working, vectors.values()))


def _batch(op: OpView, x: Array) -> Array:
    """Nothing defines the results that reserve space for the gradient, so batch norms do not fold."""
    require_certain(lambda: False, "results that reserve space")
    require(x.ndim in (4, 5), f"requires an input of rank 4 or 5, but got shape {list(x.shape)}")
    return working(read_image(op, x, x.ndim))


def _total(image: Array) -> Any:
    """Of each channel. A long sum in 32 bits would lose too much."""
    return as_rows(image).sum(0, np.float64).astype(image.dtype)


@TF.kernel("FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 _FusedBatchNormEx")
@inexact
def batch_norm(
    op: OpView,
    x: Array,
    scale: Array,
    offset: Array,
    mean: Array,
    variance: Array,
    *side_inputs: Array,
    epsilon: float,
    exponential_avg_factor: float,
    is_training: bool,
    activation_mode: str = "Identity",
) -> list[Array]:
    """Training normalizes by the batch's own moments, and moves the given ones toward them."""
    image = _batch(op, x)
    scale, offset = _channels(image, scale=scale, offset=offset)
    if not is_training or exponential_avg_factor != 1:
        mean, variance = _channels(image, mean=mean, variance=variance)
    moments = moved = [mean, variance]
    if is_training:
        count = math.prod(image.shape[:-1])
        center = _total(image) / count
        moments = [center, _total(np.square(image - center)) / count]
        moved = [center, moments[1] * (count / max(count - 1, 1))]
        if exponential_avg_factor != 1 and count:
            pairs = zip((mean, variance), moved, strict=True)
            moved = [(1 - exponential_avg_factor) * old + exponential_avg_factor * new for old, new in pairs]
    if not image.size:
        moved = [np.full_like(scale, np.nan)] * 2
    y = image - moments[0]
    y *= scale / np.sqrt(moments[1] + epsilon)
    y += offset
    for side_input in side_inputs:
        require_shape(side_input, "the side input", x.shape)
        y += _batch(op, side_input)
    results = [write_image(op, apply_named(activation_mode, y)), *moved, *moments, np.zeros(())]
    return results[: len(op.results)]


@TF.kernel("FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3")
@inexact
def batch_norm_gradient(
    op: OpView,
    gradient: Array,
    x: Array,
    scale: Array,
    mean: Array,
    variance: Array,
    *reserved: Array,
    epsilon: float,
    is_training: bool,
) -> list[Array]:
    require_shape(gradient, "the gradient", x.shape)
    image, dy = _batch(op, x), _batch(op, gradient)
    scale, mean, variance = _channels(image, scale=scale, mean=mean, variance=variance)
    inverse = 1 / np.sqrt(variance + epsilon)
    normalized = (image - mean) * inverse
    d_scale, d_offset = _total(dy * normalized), _total(dy)
    if is_training:
        dy = dy - (d_offset + normalized * d_scale) / math.prod(image.shape[:-1])
    return [write_image(op, dy * (scale * inverse)), d_scale, d_offset, np.zeros(0), np.zeros(0)]


@TF.kernel("BatchNormWithGlobalNormalization")
@inexact
def old_batch_norm(
    x: Array,
    mean: Array,
    variance: Array,
    beta: Array,
    gamma: Array,
    *,
    variance_epsilon: float,
    scale_after_normalization: bool,
) -> Any:
    require_certain(lambda: False, "an op that TensorFlow has removed")
    require_rank(x, "the input", 4)
    mean, variance, beta, gamma = _channels(x, m=mean, v=variance, beta=beta, gamma=gamma)
    factor = (gamma if scale_after_normalization else 1) / np.sqrt(variance + variance_epsilon)
    return (working(x) - mean) * factor + beta


def _neighbourhood_sums(x: Array, radius: int) -> Array:
    """For each channel, over those within the radius."""
    require_rank(x, "the input", 4)
    require(radius >= 0, f"requires a depth_radius that is not negative, but got {radius}")
    total = x.copy()
    for shift in range(1, min(radius + 1, x.shape[-1])):
        total[..., shift:] += x[..., :-shift]
        total[..., :-shift] += x[..., shift:]
    return total


@TF.kernel("LRN")
@inexact
def local_response_norm(x: Array, *, depth_radius: int, bias: float, alpha: float, beta: float) -> Any:
    numbers = working(x)
    require_certain(lambda: np.isfinite(numbers).all() and not is_narrow_float(x), "16 bits or no finite sum")
    return numbers * (bias + alpha * _neighbourhood_sums(np.square(numbers), depth_radius)) ** -beta


@TF.kernel("LRNGrad")
@inexact
def local_response_gradient(
    gradient: Array, x: Array, y: Array, *, depth_radius: int, bias: float, alpha: float, beta: float
) -> Any:
    require_shape(gradient, "the gradient", x.shape)
    require_shape(y, "the output", x.shape)
    require_certain(lambda: not is_narrow_float(x), "16 bits")
    gradient, x, y = map(working, (gradient, x, y))
    norm = bias + alpha * _neighbourhood_sums(np.square(x), depth_radius)
    return gradient * norm**-beta - 2 * alpha * beta * x * _neighbourhood_sums(
        gradient * y / norm, depth_radius
    )
