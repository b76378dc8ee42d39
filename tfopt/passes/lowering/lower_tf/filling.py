"""Ops that fill all or part of a tensor with one value, and the number of its elements."""

from tfopt.dialects.tf import TF
from tfopt.ir import I1, I32, I64, FloatType, IntegerType, TensorType, Type, Value
from tfopt.ir.elements import scalar_of
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.Size")
def size(op: OpView, tf: OpBuilder) -> Value:
    return tf.Prod(tf.Shape(op["input"], element=op.result.type.element), 0)


@RULES.lower("tf.Fill")
def fill(op: OpView, tf: OpBuilder) -> Value:
    return tf.BroadcastTo(op["value"], op["dims"])


@RULES.lower("tf.Empty")
def empty(op: OpView, tf: OpBuilder) -> Value | None:
    element = op.result.type.element
    if not op.flag("init") or element is I1 or not _is_signless_or_float(element):
        return None
    return tf.BroadcastTo(tf.scalar(0, element), op["shape"])


@RULES.lower("tf.ZerosLike", "tf.OnesLike")
def constant_like(op: OpView, tf: OpBuilder) -> Value | None:
    x = op["x"]
    if scalar_of(x.type.element) is None:
        return None
    return tf.BroadcastTo(tf.scalar(op.name == "tf.OnesLike", like=x), tf.Shape(x, element=I64))


@RULES.lower("tf.Pad")
def pad(op: OpView, tf: OpBuilder) -> Value | None:
    x, paddings = op.operands
    return tf.PadV2(x, paddings, tf.scalar(0, like=x)) if _is_signless_or_float(x.type.element) else None


def _is_signless_or_float(element: Type) -> bool:
    return isinstance(element, FloatType) or (isinstance(element, IntegerType) and not element.sign)


@RULES.lower("tf.MatrixBandPart")
def matrix_band_part(op: OpView, tf: OpBuilder) -> Value:
    """An element stays if -upper <= row - column <= lower. A negative bound is no bound."""
    x, lower, upper = op.operands
    zero, one, last = (tf.scalar(number, like=lower) for number in (0, 1, -1))
    height, width = (_size_of_axis(tf, x, axis, zero.type.element) for axis in (-2, -1))
    lower = tf.SelectV2(tf.Less(lower, zero), height, lower)
    upper = tf.SelectV2(tf.Less(upper, zero), width, upper)
    rows, columns = tf.Range(zero, height, one), tf.Range(zero, width, one)
    offsets = tf.Sub(tf.ExpandDims(rows, last), columns)
    is_in_band = tf.LogicalAnd(tf.LessEqual(offsets, lower), tf.GreaterEqual(offsets, tf.Neg(upper)))
    return tf.SelectV2(is_in_band, x, tf.ZerosLike(x))


def _size_of_axis(tf: OpBuilder, x: Value, axis: int, element: Type) -> Value:
    """`axis` counts from the end."""
    shape = x.type.shape
    if shape is not None and (size := shape[axis]) is not None:
        return tf.scalar(size, element)
    start = axis + (x.type.rank or 0)
    sizes = tf.Shape(x, element=element)
    bounds = [tf.vector([number], I32) for number in (start, start + 1, 1)]
    return tf.StridedSlice(sizes, *bounds, shrink_axis_mask=1, type=TensorType((), element))
