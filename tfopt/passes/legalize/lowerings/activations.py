"""Activation functions and their gradients."""

from tfopt.ir import Value
from tfopt.opdefs import OpView
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.tables import NATIVE


@NATIVE.on("tf.Relu")
def relu(op: OpView, hlo: TargetBuilder) -> Value:
    """relu(x)  =>  max(0, x)"""
    return hlo.broadcasting("maximum", 0, op["features"])


@NATIVE.on("tf.Relu6")
def relu6(op: OpView, hlo: TargetBuilder) -> Value:
    """relu6(x)  =>  clamp(0, x, 6)"""
    return hlo.clamp(0, op["features"], 6)


@NATIVE.on("tf.ReluGrad")
def relu_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """relu_grad(g, x)  =>  g where x > 0, else 0"""
    gradient, x = op.operands
    zero = hlo.like(0, x)
    return hlo.select(hlo.compare("GT", x, zero), gradient, zero)


@NATIVE.on("tf.Elu")
def elu(op: OpView, hlo: TargetBuilder) -> Value:
    """elu(x)  =>  x where x > 0, else exp(x) - 1"""
    x = op["features"]
    return hlo.select(hlo.compare("GT", x, 0), x, hlo.exponential_minus_one(x))


@NATIVE.on("tf.EluGrad")
def elu_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """elu_grad(g, y)  =>  g where y > 0, else g * (y + 1)"""
    gradient, y = op.operands
    is_positive = hlo.broadcasting("GT", y, 0)
    return hlo.select(is_positive, gradient, hlo.multiply(gradient, hlo.broadcasting("add", y, 1)))


@NATIVE.on("tf.LeakyRelu", "tf.LeakyReluGrad")
def leaky_relu(op: OpView, hlo: TargetBuilder) -> Value:
    """leaky_relu(x), leaky_relu_grad(g, x)  =>  v where x > 0, else v * alpha; v is x or g"""
    passed, x = op.operands[0], op["features"]
    alpha, zero = hlo.constant_like(op.real("alpha"), x), hlo.constant_like(0, x)
    leaked = hlo.multiply(passed, alpha)
    return hlo.select(hlo.compare("GT", x, zero), passed, leaked)


@NATIVE.on("tf.Softsign")
def softsign(op: OpView, hlo: TargetBuilder) -> Value:
    """softsign(x)  =>  x / (1 + |x|)"""
    x = op["features"]
    return hlo.divide(x, hlo.add(hlo.like(1, x), hlo.abs(x)))


@NATIVE.on("tf.SoftsignGrad")
def softsign_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """softsign_grad(g, x)  =>  g / (1 + |x|)^2"""
    gradient, x = op.operands
    root = hlo.broadcasting("add", hlo.scalar(1, like=x), hlo.abs(x))
    return hlo.broadcasting("divide", gradient, hlo.multiply(root, root))


@NATIVE.on("tf.Softplus")
def softplus(op: OpView, hlo: TargetBuilder) -> Value:
    """softplus(x)  =>  max(x, 0) + log(1 + exp(-|x|)), which cannot overflow"""
    x = op["features"]
    return hlo.add(hlo.maximum(x, 0), hlo.log_plus_one(hlo.exponential(hlo.negate(hlo.abs(x)))))


@NATIVE.on("tf.SigmoidGrad")
def sigmoid_grad(op: OpView, hlo: TargetBuilder) -> Value:
    """sigmoid_grad(y, g)  =>  g * y * (1 - y)"""
    y, gradient = op.operands
    if y.type.size is not None:
        return hlo.multiply(hlo.multiply(gradient, y), hlo.subtract(1, y))
    one = hlo.scalar(1, like=y)
    product = hlo.broadcasting("multiply", gradient, y)
    return hlo.broadcasting("multiply", product, hlo.broadcasting("subtract", one, y))
