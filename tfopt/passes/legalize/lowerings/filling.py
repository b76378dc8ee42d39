"""Constants, shapes, and ops that make a tensor from a few numbers."""

from tfopt.inference.algebra import axis_in
from tfopt.ir import I32, ElementsAttr, TensorType, Value
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.passes.legalize.builder import Extent, TargetBuilder
from tfopt.passes.legalize.operands import constant_number, is_float, limits, rank
from tfopt.passes.legalize.tables import NATIVE, PORTABLE


@NATIVE.on("tf.Const")
def constant(op: OpView, hlo: TargetBuilder) -> Value:
    """const  =>  constant"""
    value = op.attr("value", ElementsAttr)
    fits = shapes_compatible(value.type.shape, op.result.type.shape)
    require(fits, f"has a value of type '{value.type}', which does not fit its result")
    return hlo.constant(value)


@NATIVE.on("tf.Shape", takes_any_type=True)
def shape(op: OpView, hlo: TargetBuilder) -> Value:
    """shape(x)  =>  index_cast(shape_of(x))"""
    require(op["input"].type.rank is not None or op.result.type.size is None, "requires ranked operands")
    sizes = hlo.shape.shape_of(op["input"])
    return hlo.builder.value(
        "arith.index_cast", [sizes], TensorType(sizes.type.shape, op.result.type.element)
    )


@PORTABLE.on("tf.Shape", "tf.ShapeN")
def shape_by_axes(op: OpView, hlo: TargetBuilder) -> list[Value]:
    """shape(x)  =>  a vector of the size of each axis"""
    return [hlo.as_vector(hlo.extents(x), op.results[0].type.element) for x in op.operands]


@NATIVE.on("tf.ZerosLike", "tf.OnesLike")
def constant_like(op: OpView, hlo: TargetBuilder) -> Value:
    """zeros_like(x), ones_like(x)  =>  a constant of x's type"""
    return hlo.like(int(op.name == "tf.OnesLike"), op["x"])


@PORTABLE.on("tf.Empty")
def empty(op: OpView, hlo: TargetBuilder) -> Value:
    """empty(shape)  =>  zeros, whether or not they are asked for"""
    return hlo.tf.BroadcastTo(hlo.scalar(0, like=op.result), op["shape"])


@NATIVE.on("tf.Range")
def range_(op: OpView, hlo: TargetBuilder) -> Value:
    """range(start, limit, delta)  =>  iota * delta + start, of length ceil(|limit - start| / |delta|)"""
    start, limit, delta = op.operands
    length: Extent | None = op.result.type.size
    if length is None:
        distance, step = hlo.tf.Abs(hlo.subtract(limit, start)), hlo.tf.Abs(delta)
        if is_float(start):
            length = hlo.to(hlo.ceil(hlo.divide(distance, step)), I32)
        else:
            length = hlo.to(hlo.divide(hlo.add(distance, hlo.subtract(step, 1)), step), I32)
    steps = hlo.broadcasting("multiply", hlo.counting([length], start.type.element, 0), delta)
    return hlo.broadcasting("add", steps, start)


@NATIVE.on("tf.LinSpace")
def linspace(op: OpView, hlo: TargetBuilder) -> Value:
    """linspace(start, stop, n)  =>  iota * (stop - start) / (n - 1) + start, ending in exactly stop"""
    start, stop, count = op["start"], op["stop"], constant_number(op, "num")
    require(count > 0, "requires a positive 'num'")
    if count == 1:
        return hlo.reshape(start, [1])
    step = hlo.divide(hlo.subtract(stop, start), count - 1)
    steps = hlo.broadcasting("multiply", hlo.iota([count - 1], start.type.element, 0), step)
    return hlo.joined([hlo.broadcasting("add", steps, start), hlo.reshape(stop, [1])], 0)


@NATIVE.on("tf.OneHot")
def one_hot(op: OpView, hlo: TargetBuilder) -> Value:
    """one_hot(indices, depth, on, off)  =>  on where indices == iota along the new axis, else off"""
    indices, depth = op["indices"], constant_number(op, "depth")
    require(depth >= 0, "requires a depth that is not negative")
    if depth - 1 > limits(indices.type.element)[1]:
        indices = hlo.convert(indices, I32)
    axis = axis_in(op.integer("axis"), rank(indices) + 1)
    extents = hlo.extents(indices)
    extents.insert(axis, depth)
    positions = hlo.counting(extents, indices.type.element, axis)
    others = [each for each in range(len(extents)) if each != axis]
    is_hot = hlo.compare("EQ", hlo.expanded(indices, extents, others), positions)
    return hlo.select(is_hot, hlo.repeated(op["on_value"], extents), hlo.repeated(op["off_value"], extents))
