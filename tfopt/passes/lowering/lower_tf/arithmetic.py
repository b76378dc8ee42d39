"""Element-wise arithmetic, rounding, tests of floats, and sums."""

import math

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.ir import (
    BF16,
    F32,
    ComplexType,
    FloatType,
    IntegerType,
    StringAttr,
    Value,
)
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.Add")
def add(op: OpView, tf: OpBuilder) -> Value | None:
    return tf.AddV2(*op.operands) if tf.accepts("AddV2", *op.operands) else None


@RULES.lower("tf.AddN", keeps_types=False)
def add_n(op: OpView, tf: OpBuilder) -> Value | None:
    """a + b + c + d + e  =>  ((a + b) + (c + d)) + e"""
    terms = list(op.operands)
    if not terms or not tf.accepts("AddV2", terms[0]):
        return None
    while len(terms) > 1:
        sums: list[Value] = [tf.AddV2(a, b) for a, b in zip(terms[::2], terms[1::2], strict=False)]
        terms = sums + terms[2 * len(sums) :]
    return terms[0]


@RULES.lower("tf.Square")
def square(op: OpView, tf: OpBuilder) -> Value:
    return tf.Mul(op["x"], op["x"])


@RULES.lower("tf.SquaredDifference")
def squared_difference(op: OpView, tf: OpBuilder) -> Value:
    difference = tf.Sub(*op.operands)
    if isinstance(difference.type.element, ComplexType):
        return tf.Mul(difference, tf.Conj(difference))
    return tf.Square(difference)


@RULES.lower("tf.Inv")
def inv(op: OpView, tf: OpBuilder) -> Value:
    return tf.Reciprocal(op["x"])


@RULES.lower("tf.Reciprocal")
def reciprocal(op: OpView, tf: OpBuilder) -> Value:
    return tf.Div(1, op["x"])


@RULES.lower("tf.DivNoNan", "tf.MulNoNan")
def zero_where_y_is(op: OpView, tf: OpBuilder) -> Value:
    x, y = op.operands
    zero = tf.scalar(0, like=y)
    combine = tf.Div if op.name == "tf.DivNoNan" else tf.Mul
    return tf.SelectV2(tf.Equal(y, zero), zero, combine(x, y))


@RULES.lower("tf.Xdivy")
def xdivy(op: OpView, tf: OpBuilder) -> Value:
    x, y = op.operands
    return tf.SelectV2(tf.Equal(x, 0), x, tf.Div(x, y))


@RULES.lower("tf.Xlogy", "tf.Xlog1py")
def xlogy(op: OpView, tf: OpBuilder) -> Value:
    x, y = op.operands
    log = tf.Log if op.name == "tf.Xlogy" else tf.Log1p
    return tf.SelectV2(tf.Equal(x, 0), x, tf.Mul(x, log(y)))


@RULES.lower("tf.TruncateDiv")
def truncate_div(op: OpView, tf: OpBuilder) -> Value | None:
    if isinstance(op.element("x"), IntegerType):
        return tf.Div(*op.operands)
    if not isinstance(op.element("x"), FloatType):
        return None
    quotient = tf.Div(*op.operands)
    return tf.SelectV2(tf.Less(quotient, 0), tf.Ceil(quotient), tf.Floor(quotient))


@RULES.lower("tf.Expm1")
def expm1(op: OpView, tf: OpBuilder) -> Value | None:
    """e^x - 1  =  tanh(x / 2) (e^x + 1), which does not cancel near 0. That has poles off the real axis."""
    x = op["x"]
    if quirks.enabled():
        return tf.Sub(tf.Exp(x), 1)
    if not isinstance(x.type.element, FloatType):
        return None
    return tf.Mul(tf.Tanh(tf.Mul(x, 0.5)), tf.AddV2(tf.Exp(x), 1))


@RULES.lower("tf.IsNan")
def is_nan(op: OpView, tf: OpBuilder) -> Value:
    return tf.NotEqual(op["x"], op["x"])


@RULES.lower("tf.IsInf")
def is_inf(op: OpView, tf: OpBuilder) -> Value | None:
    return tf.Equal(tf.Abs(op["x"]), math.inf) if tf.accepts("Abs", op["x"]) else None


@RULES.lower("tf.IsFinite")
def is_finite(op: OpView, tf: OpBuilder) -> Value:
    return tf.Equal(tf.Sub(op["x"], op["x"]), 0)


@RULES.lower("tf.Rint")
def rint(op: OpView, tf: OpBuilder) -> Value:
    return tf.Round(op["x"])


@RULES.lower("tf.Round")
def round_half_to_even(op: OpView, tf: OpBuilder) -> Value | None:
    x = op["x"]
    if isinstance(x.type.element, IntegerType):
        return tf.Identity(x)
    if not isinstance(x.type.element, FloatType):
        return None
    zero = tf.scalar(0, like=x)
    floor = tf.Floor(x)
    fraction = tf.Sub(x, floor)
    half = tf.scalar(0.5, like=x)
    is_above, is_tie = tf.Greater(fraction, half), tf.Equal(fraction, half)
    parity = tf.Sub(floor, tf.Mul(2, tf.Floor(tf.Mul(half, x))))
    one = tf.scalar(1, like=x)
    goes_up = tf.LogicalOr(is_above, tf.LogicalAnd(is_tie, tf.Equal(parity, one)))
    if not quirks.enabled():
        return tf.SelectV2(goes_up, tf.Ceil(x), floor)  # which keeps the sign of a zero
    rounded = tf.SelectV2(goes_up, tf.AddV2(floor, one), floor)
    return tf.SelectV2(tf.Equal(zero, rounded), zero, rounded)


@RULES.lower("tf.L2Loss")
def l2_loss(op: OpView, tf: OpBuilder) -> Value | None:
    x = op["x"]
    return None if x.type.rank is None else tf.Div(tf.Sum(tf.Mul(x, x), range(x.type.rank)), 2)


@RULES.lower("tf.SparseMatMul")
def sparse_matmul(op: OpView, tf: OpBuilder) -> Value:
    a, b = (tf.Cast(each, element=F32) if each.type.element is BF16 else each for each in op.operands)
    return tf.MatMul(a, b, transpose_a=op.flag("transpose_a"), transpose_b=op.flag("transpose_b"))


@RULES.lower("tf._UnaryOpsComposition")
def composition(op: OpView, tf: OpBuilder) -> Value:
    x = op["x"]
    for name in op.items("op_names", StringAttr):
        x = tf.builder.value(f"tf.{name.value}", [x], op.result.type)
    return x
