"""Rounding floats to the values that their quantized form could have."""

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.rewriting import carried
from tfopt.ir import F32, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import drop_ref
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.FakeQuantWithMinMaxArgs")
def fake_quant_with_arguments(op: OpView, tf: OpBuilder) -> Value:
    low, high = tf.scalar(op.real("min"), F32), tf.scalar(op.real("max"), F32)
    attributes = carried(op.operation, "num_bits", "narrow_range")
    return tf.FakeQuantWithMinMaxVars(op["inputs"], low, high, attributes=attributes)


@RULES.lower("tf.FakeQuantWithMinMaxVars", keeps_types=False)
def fake_quant(op: OpView, tf: OpBuilder) -> Value:
    """The range is first nudged so that 0 falls on a step. A range from 0 to 0 gives zeros."""
    x, low, high = op.operands
    scalar, like_x = TensorType((), F32), drop_ref(x.type)
    first, last = int(op.flag("narrow_range")), (1 << op.integer("num_bits")) - 1
    width = tf.Sub(high, low)
    least, most, count = (tf.scalar(number, F32) for number in (first, last, last - first))
    step, steps_per_unit = tf.Div(width, count), tf.Div(count, width)

    exact_zero = tf.Sub(least, tf.Div(low, step))
    half = tf.scalar(0.5, F32)
    zero_point = tf.ClipByValue(tf.Floor(tf.AddV2(exact_zero, half), type=scalar), least, most, type=scalar)
    below, above = tf.Sub(least, zero_point), tf.Sub(most, zero_point)
    nudged_low, nudged_high = tf.Mul(below, step), tf.Mul(above, step)

    clipped = tf.ClipByValue(x, nudged_low, nudged_high, type=like_x)
    steps = tf.Mul(tf.Sub(clipped, nudged_low, type=like_x), steps_per_unit, type=like_x)
    rounded = tf.AddV2(tf.Mul(tf.Floor(tf.AddV2(steps, half)), step, type=like_x), nudged_low, type=like_x)
    if quirks.enabled():
        return rounded
    return tf.SelectV2(tf.LogicalAnd(tf.Equal(low, 0), tf.Equal(high, 0)), 0, rounded, type=like_x)
