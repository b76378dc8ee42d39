"""`Erfc`, which tf2onnx and TFLite lack, spelled with ops that they have."""

import math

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
    """x * erfc(-x / sqrt(2))  =>  x * (erf(x / sqrt(2)) + 1), which TFLite fuses into its own GELU"""
    result, factors = op.result, _multiples(op.operands[0])
    sources = {x for x, factor in factors.items() if math.isclose(factor, -math.sqrt(0.5), rel_tol=1e-2)}
    for _ in range(_MOST_FACTORS):
        if not result.has_one_use() or (product := result.users()[0]).name != "tf.Mul":
            return None
        other = next(second for first, second in both_orders(product) if first is result)
        if x := next((each for each in _multiples(other) if each in sources), None):
            part = tf.at(named_after(op.operation, "Erf"))
            return tf.AddV2(part.Erf(part.Mul(x, -factors[x])), 1)
        if _modest_number(other) is None:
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


def _modest_number(value: Value) -> float | None:
    constant = constant_of(value)
    if not isinstance(constant, DenseAttr) or constant.shape != ():
        return None
    number = constant.splat_value()
    return float(number) if isinstance(number, float) and 0.25 <= abs(number) <= 4 else None


def _multiples(value: Value) -> dict[Value, float]:
    """The values that this one is a modest multiple of, nearest first, each with its factor."""
    factors = {value: 1.0}
    while len(factors) <= _MOST_FACTORS and (op := value.defined_by("tf.Neg", "tf.Mul", "tf.RealDiv")):
        inner, factor = op.operands[0], -1.0 if op.name == "tf.Neg" else _modest_number(op.operands[1])
        if factor is None and op.name == "tf.Mul":
            inner, factor = op.operands[1], _modest_number(op.operands[0])
        if factor is None:
            break
        factors[inner] = factors[value] * (1 / factor if op.name == "tf.RealDiv" else factor)
        value = inner
    return factors
