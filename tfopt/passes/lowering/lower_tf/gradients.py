"""The ops that compute gradients."""

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.ir import ComplexType, Value
from tfopt.opdefs import OpView
from tfopt.passes.lowering.lower_tf.activations import SELU_SCALE, SELU_SCALED_ALPHA
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.TanhGrad")
def tanh_grad(op: OpView, tf: OpBuilder) -> Value:
    y, gradient = op.operands
    return tf.Mul(gradient, tf.Sub(1, tf.Square(y)))


@RULES.lower("tf.SqrtGrad")
def sqrt_grad(op: OpView, tf: OpBuilder) -> Value:
    y, gradient = op.operands
    return _unless_zero(tf, gradient, tf.Div(tf.Mul(gradient, 0.5), _conjugate(tf, y)))


@RULES.lower("tf.RsqrtGrad")
def rsqrt_grad(op: OpView, tf: OpBuilder) -> Value:
    y, gradient = _conjugate(tf, op.operands[0]), op.operands[1]
    return _unless_zero(tf, gradient, tf.Mul(tf.Mul(tf.Mul(y, y), y), tf.Div(gradient, -2)))


def _unless_zero(tf: OpBuilder, gradient: Value, scaled: Value) -> Value:
    """A gradient of 0 stays 0, even where the derivative is infinite."""
    return scaled if quirks.enabled() else tf.SelectV2(tf.Equal(gradient, 0), 0, scaled)


def _conjugate(tf: OpBuilder, y: Value) -> Value:
    """The gradient of a complex root is taken at the conjugate."""
    return tf.Conj(y) if isinstance(y.type.element, ComplexType) and not quirks.enabled() else y


@RULES.lower("tf.SeluGrad")
def selu_grad(op: OpView, tf: OpBuilder) -> Value | None:
    gradient, y = op.operands
    if gradient.type.static_shape is None:
        return None
    is_linear = tf.Greater(y, 0) if quirks.enabled() else tf.GreaterEqual(y, 0)
    linear = tf.Mul(gradient, SELU_SCALE)
    return tf.SelectV2(is_linear, linear, tf.Mul(gradient, tf.AddV2(y, SELU_SCALED_ALPHA)))


@RULES.lower("tf.BiasAddGrad")
def bias_add_grad(op: OpView, tf: OpBuilder) -> Value | None:
    gradient = op["out_backprop"]
    rank = gradient.type.rank
    if rank is None:
        return None
    features = 1 if op.string("data_format") == "NCHW" else rank - 1
    return tf.Sum(gradient, [axis for axis in range(rank) if axis != features])
