"""Biases and softmax."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import precise, require_any_order, rounded, widened
from tfopt.dialects.tf.kernels.operands import require_least_rank, require_shape
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView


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
    shifted = precise(x) - precise(x).max(-1, keepdims=True)
    total = np.exp(shifted).sum(-1, keepdims=True)
    return rounded(np.exp(shifted) / total if op.name == "tf.Softmax" else shifted - np.log(total), x)
