"""`Erfc`, which tf2onnx and TFLite lack, spelled with ops that they have."""

from tfopt.dialects.tf import TF
from tfopt.ir import F32, DenseAttr, Value
from tfopt.opdefs import OpView, constant_of
from tfopt.passes.deployment.rewriting import both_orders, named_after
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)

_SERIES = (
    *(-0.0624268051, 0.299650377, -0.515721427, 0.307651433, -0.044951021),
    *(0.209599129, 0.241559416, 0.282561562, 0.282077152),
)
"""erfc(z) * exp(z * z) / t as a polynomial in t = 2 / (2 + z), highest power first. A least-squares fit with
a relative error of 2e-7 up to z = 10.2, past which `f32` has no number for the result."""

_MOST_FACTORS = 4


@RULES.lower("tf.Erfc")
def erfc_of_gelu(op: OpView, tf: OpBuilder) -> Value | None:
    """x * erfc(c * x)  =>  x * (1 - erf(c * x)), as older versions of TensorFlow spell GELU"""
    result, x = op.result, _unscaled(op.operands[0])
    for _ in range(_MOST_FACTORS):
        if not result.has_one_use() or (product := result.users()[0]).name != "tf.Mul":
            return None
        other = next(second for first, second in both_orders(product) if first is result)
        if _unscaled(other) is x:
            return tf.Sub(1, tf.at(named_after(op.operation, "Erf")).Erf(op.operands[0], type=op.result.type))
        if not _is_modest(other):
            return None
        result = product.result
    return None


@RULES.lower("tf.Erfc")
def erfc_by_series(op: OpView, tf: OpBuilder) -> Value | None:
    """erfc(x)  =>  a series, since 1 - erf(x) would round the small values to 0"""
    (x,) = op.operands
    if x.type.element is not F32:
        return None
    part = tf.at(named_after(op.operation, "series"))
    t = part.RealDiv(2, part.AddV2(part.Abs(x), 2))
    series = part.Mul(t, _SERIES[0])
    for coefficient in _SERIES[1:]:
        series = part.Mul(part.AddV2(series, coefficient), t)
    tail = part.Mul(series, part.Exp(part.Neg(part.Square(x))))
    return tf.SelectV2(part.Less(x, 0), part.Sub(2, tail), tail)


def _is_modest(factor: Value) -> bool:
    constant = constant_of(factor)
    return isinstance(constant, DenseAttr) and constant.is_splat and 0.25 <= abs(constant.splat_value()) <= 4


def _unscaled(value: Value) -> Value:
    for _ in range(_MOST_FACTORS):
        if (op := value.defined_by("tf.Neg", "tf.Mul", "tf.RealDiv")) is None:
            break
        if op.name == "tf.Neg" or _is_modest(op.operands[1]):
            value = op.operands[0]
        elif op.name == "tf.Mul" and _is_modest(op.operands[0]):
            value = op.operands[1]
    return value
