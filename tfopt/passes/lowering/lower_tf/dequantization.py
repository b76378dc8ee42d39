"""From 8-bit quantized integers to floats."""

from tfopt.dialects.tf import TF
from tfopt.ir import F32, Value
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.Dequantize")
def dequantize(op: OpView, tf: OpBuilder) -> Value | None:
    x, low, high = op.operands
    if not (x.type.is_tf("qint8") or x.type.is_tf("quint8")):
        return None
    if op.string("mode") != "MIN_COMBINED" or op.flag("narrow_range") or op.integer("axis") != -1:
        return None
    steps = tf.AddV2(tf.Cast(x, element=F32), 128 if x.type.is_tf("qint8") else 0)
    real = tf.AddV2(tf.Mul(steps, tf.Div(tf.Sub(high, low), 255)), low)
    return tf.Cast(real, type=op.result.type)
