"""Activations, and the losses that are made of them."""

import math
from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.ir import (
    I32,
    Value,
)
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)

SELU_SCALE = 1.0507009873554805
SELU_SCALED_ALPHA = 1.7580993408473768


@RULES.lower("tf.Selu")
def selu(op: OpView, tf: OpBuilder) -> Value:
    x = op["features"]
    return tf.SelectV2(tf.Greater(x, 0), tf.Mul(SELU_SCALE, x), tf.Mul(SELU_SCALED_ALPHA, tf.Expm1(x)))


@RULES.lower("tf.Softmax", "tf.LogSoftmax", keeps_types=False)
def softmax(op: OpView, tf: OpBuilder) -> Value:
    """The largest logit is subtracted first, so that no power overflows."""
    x = op["logits"]
    last = tf.vector([-1])
    shifted = tf.Sub(x, tf.Max(x, last, keep_dims=True))
    powers = tf.Exp(shifted)
    total = tf.Sum(powers, last, keep_dims=True)
    return tf.Div(powers, total) if op.name == "tf.Softmax" else tf.Sub(shifted, tf.Log(total))


@RULES.lower("tf.SoftmaxCrossEntropyWithLogits")
def cross_entropy(op: OpView, tf: OpBuilder) -> Sequence[Value] | None:
    x, labels = op.operands
    if not x.type.shape or not labels.type.shape:
        return None
    if x.type.shape[-1] == 1 and labels.type.shape[-1] != 1:
        return None  # the op broadcasts the logits over the classes before it normalizes them
    loss = tf.Sum(tf.MulNoNan(tf.LogSoftmax(x), tf.Neg(labels)), [-1])
    return loss, tf.Sub(tf.Softmax(x), labels)


@RULES.lower("tf.SparseSoftmaxCrossEntropyWithLogits")
def sparse_cross_entropy(op: OpView, tf: OpBuilder) -> Sequence[Value] | None:
    """A label that is out of range makes its row NaN."""
    x, labels = op.operands
    if not x.type.static_shape:
        return None
    classes = x.type.static_shape[-1]
    one_hot = tf.OneHot(labels, tf.scalar(classes, I32), tf.scalar(1, like=x), tf.scalar(0, like=x), axis=1)
    is_in_range = tf.LogicalAnd(tf.LessEqual(0, labels), tf.Less(labels, classes))
    poison = tf.SelectV2(is_in_range, tf.scalar(0, like=x), math.nan)
    dense = tf.AddV2(one_hot, tf.ExpandDims(poison, [-1]))
    return tf.op("SoftmaxCrossEntropyWithLogits", x, dense, types=op.result_types).results
