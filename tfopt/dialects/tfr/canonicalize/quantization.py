"""The stored numbers and the parameters of quantized tensors."""

from tfopt.dialects.tfr import BUILD_LIST, CALL, CAST, TFR
from tfopt.dialects.tfr.types import is_quantized
from tfopt.dialects.tfr.values import attribute_value, tensor_in, tensors_in, wrapped
from tfopt.ir import (
    F32,
    FALSE,
    I32,
    I64,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    SymbolRefAttr,
    TensorType,
    TypeAttr,
    Value,
)
from tfopt.ir.types import QuantizedType
from tfopt.opdefs import constant_of
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome


def _redirect(op: Operation, *values: Value) -> Outcome:
    """Unlike a replacement this queues no users, which decides the order of later constants."""
    for result, value in zip(op.results, values, strict=True):
        result.replace_uses(value)
    return EDITED


@TFR.rewrite("quant_raw_data")
def tfr_raw_data(op: Operation, rewriter: Rewriter) -> Outcome:
    """quant_raw_data(cast(q))  =>  what q was cast from, or cast(q) if q is an argument"""
    operand = op.operands[0]
    if building := operand.defined_by(BUILD_LIST):
        items = [raw for item in building.operands if (raw := _before_quantizing(item))]
        is_known = len(items) == len(building.operands)
        return _redirect(op, rewriter.create(BUILD_LIST, *items)) if is_known else None
    tensor = tensor_in(operand)
    if tensor is not None and tensor.op is None and is_quantized(tensor.type):
        return _redirect(op, operand)
    raw = _before_quantizing(operand)
    return raw and _redirect(op, raw)


def _before_quantizing(value: Value) -> Value | None:
    tensor = tensor_in(value)
    cast = tensor.defined_by(CAST) if tensor and is_quantized(tensor.type) else None
    return cast.operands[0] if cast and cast.operands[0].type is value.type else None


@TFR.rewrite("quant_qparam")
def tfr_quantization_parameters(op: Operation, rewriter: Rewriter) -> Outcome:
    """quant_qparam(cast(q))  =>  the scales and the zero points in the type of q"""
    tensor = tensor_in(op.operands[0])
    if tensor is None or not isinstance(type := tensor.type.element, QuantizedType):
        return None
    shape = () if type.axis is None else [len(type.scales)]
    scales = rewriter.const(DenseAttr.of(TensorType(shape, F32), type.scales))
    zero_points = rewriter.const(DenseAttr.of(TensorType(shape, I32), type.zero_points))
    pairs = zip((scales, zero_points), op.result_types, strict=True)
    return _redirect(op, *[wrapped(rewriter.before(op), *pair) for pair in pairs])


@TFR.rewrite("quant_scale_factor")
def tfr_scale_factor(op: Operation, rewriter: Rewriter) -> Outcome:
    """quant_scale_factor(output, [input, filter])  =>  input * filter / output"""
    match constant_of(op.operands[0]), [constant_of(each) for each in tensors_in(op.operands[1]) or ()]:
        case FloatAttr() as output, [DenseAttr() as input, DenseAttr() as filter] if (
            input.type.element is filter.type.element is F32
            and input.size == 1
            and len(filter.shape) <= 1
            and output.value != 0
        ):
            products = [FloatAttr(input.values()[0] * scale).value for scale in filter.values()]
            factors = DenseAttr.of(filter.type, [product / output.value for product in products])
            return _redirect(op, wrapped(rewriter.before(op), rewriter.const(factors), op.result.type))
    return None


@TFR.rewrite("quant_rescale")
def tfr_rescale(op: Operation, rewriter: Rewriter) -> Outcome:
    """quant_rescale(x, scale, zero)  =>  i32(round(f32(x) * scale) + f32(zero))"""
    x, scale, zero_point = op.operands
    if zero_point.op is None or not isinstance(number := constant_of(zero_point), IntegerAttr):
        return None
    builder, earlier = rewriter.before(op), rewriter.before(zero_point.op)
    false, f32, i32 = (attribute_value(builder, each) for each in (FALSE, TypeAttr(F32), TypeAttr(I32)))
    zero = wrapped(earlier, earlier.const(DenseAttr.of(TensorType((), I64), [number.value])))

    def call(name: str, *operands: Value) -> Value:
        return rewriter.create(CALL, *operands, attributes={"callee": SymbolRefAttr(f"tf__{name}")})

    rounded = call("round", call("mul", call("cast", x, f32, false), scale))
    return _redirect(op, call("cast", call("add", rounded, call("cast", zero, f32, false)), i32, false))
