"""Resizing images."""

from tfopt.dialects.tf import TF
from tfopt.inference.algebra import Size, multiply
from tfopt.ir import F32, I32, I64, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.ResizeNearestNeighbor")
def resize_nearest_neighbor(op: OpView, tf: OpBuilder) -> Value | None:
    """Lay each image out as one row of pixels, and gather the pixel that is nearest to each new one."""
    x, size = op.operands
    known = op.numbers("size")
    if x.type.shape is None or x.type.rank != 4 or size.type is not TensorType([2], I32):
        return None
    if op.flag("align_corners") or op.flag("half_pixel_centers") or min(known or [0]) < 0:
        return None
    images, old_rows, old_columns, depth = x.type.shape
    rows, columns = known or (None, None)

    def reshape(value: Value, shape: Value, *sizes: Size) -> Value:
        return tf.Reshape(value, shape, type=TensorType(sizes, value.type.element))

    one = tf.scalar(1, I32)
    sizes = tf.Cast(tf.Shape(x, element=I64), element=I32)
    batch, old_height, old_width, channels = tf.op("Unpack", sizes, count=4).results
    old_area = tf.Mul(old_height, old_width)
    height, width = tf.op("Unpack", size, count=2).results
    area = tf.Mul(height, width)
    result_shape = tf.Pack(batch, height, width, channels)

    def scale_and_limit(old: Value, new: Value) -> tuple[Value, Value]:
        old, new = tf.Cast(old, element=F32), tf.Cast(new, element=F32)
        return tf.Div(old, new), new

    def nearest(scale: Value, limit: Value, count: Size) -> Value:
        positions = tf.Range(start, limit, step, type=TensorType([count], F32))
        return tf.Cast(tf.Mul(positions, scale), element=I32)

    vertical = scale_and_limit(old_height, height)
    start, step = tf.scalar(0, F32), tf.scalar(1, F32)
    row_starts = tf.Mul(reshape(nearest(*vertical, rows), tf.Pack(height, one), rows, 1), old_width)
    offsets = reshape(nearest(*scale_and_limit(old_width, width), columns), tf.Pack(one, width), 1, columns)
    indices = reshape(tf.AddV2(row_starts, offsets), tf.Reshape(area, [1]), multiply(rows, columns))
    pixels = reshape(x, tf.Pack(batch, old_area, channels), images, multiply(old_rows, old_columns), depth)
    return tf.Reshape(tf.GatherV2(pixels, indices, one), result_shape)
