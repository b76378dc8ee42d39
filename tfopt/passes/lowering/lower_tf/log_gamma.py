"""The logarithm of the gamma function, by Lanczos's approximation."""

import math

from tfopt.dialects.tf import TF
from tfopt.ir import (
    F32,
    DenseAttr,
    FloatType,
    TensorType,
    Value,
)
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import drop_ref
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)

_SHIFT = 7.5
"""Lanczos's parameter g, plus a half."""

_COEFFICIENTS = (
    0.99999999999980993,
    676.5203681218851,
    -1259.1392167224028,
    771.32342877765308,
    -176.61502916214060,
    12.507343278686905,
    -0.13857109526572012,
    9.9843695780195709e-6,
    1.5056327351493116e-7,
)


@RULES.lower("tf.Lgamma", keeps_types=False)
def lgamma(op: OpView, tf: OpBuilder) -> Value:
    x = op["x"]
    element = drop_ref(x.type.element)
    if isinstance(element, FloatType) and element.width < 32:
        return tf.Cast(_lgamma(tf, tf.Cast(x, element=F32)), element=element)
    return _lgamma(tf, x)


def _lgamma(tf: OpBuilder, x: Value) -> Value:
    """lgamma(z + 1) = log(2 pi) / 2 + (z + 1/2) log t - t + log(series), where t = z + g + 1/2.

    Below 1/2 it is reflected: lgamma(x) = log pi - log |sin(pi x)| - lgamma(1 - x).
    """

    def splat(number: float) -> Value:
        type = TensorType(x.type.static_shape or (), drop_ref(x.type.element))
        return tf.constant(DenseAttr.of(type, [number]))

    half, one, infinity, pi, log_pi = map(splat, (0.5, 1, math.inf, math.pi, math.log(math.pi)))
    log_root_two_pi = splat((math.log(2) + math.log(math.pi)) / 2)
    shift, log_shift, series = map(splat, (_SHIFT, math.log(_SHIFT), _COEFFICIENTS[0]))

    negated, decremented = tf.Neg(x), tf.Sub(x, one)
    is_reflected = tf.Less(x, half)
    z = tf.SelectV2(is_reflected, negated, decremented)
    for index, coefficient in enumerate(_COEFFICIENTS[1:]):
        series = tf.AddV2(series, tf.Div(splat(coefficient), tf.AddV2(tf.AddV2(z, splat(index)), one)))

    # log t is factored out, so that no term overflows before the result does.
    t = tf.AddV2(shift, z)
    log_t = tf.AddV2(log_shift, tf.Log1p(tf.Div(z, shift)))
    powers = tf.Mul(tf.AddV2(z, tf.Sub(half, tf.Div(t, log_t))), log_t)
    direct = tf.AddV2(log_root_two_pi, tf.AddV2(powers, tf.Log(series)))

    # The sine is taken of the distance to the nearest integer, where it is most precise.
    magnitude = tf.Abs(x)
    fraction = tf.Sub(magnitude, tf.Floor(magnitude))
    complement = tf.Sub(one, fraction)
    log_sine = tf.Log(tf.Sin(tf.Mul(pi, tf.SelectV2(tf.Greater(fraction, half), complement, fraction))))
    is_regular, at_pole = tf.IsFinite(log_sine), tf.Neg(log_sine)
    reflected = tf.SelectV2(is_regular, tf.Sub(tf.Sub(log_pi, log_sine), direct), at_pole)
    finite = tf.SelectV2(is_reflected, reflected, direct)
    return tf.SelectV2(tf.IsInf(x), infinity, finite)
