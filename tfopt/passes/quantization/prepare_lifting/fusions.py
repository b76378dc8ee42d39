"""Fold batch norms, scalings and additions of constants into the weights and the bias before them."""

import math
from collections.abc import Sequence

from tfopt.dialects.tf.rewriting import broadcasting, dense_constant
from tfopt.ir import (
    F32,
    Attributes,
    DenseAttr,
    FloatType,
    Operation,
    QuantizedType,
    StringAttr,
    TensorType,
    Value,
    clone,
)
from tfopt.opdefs.type_rules import can_broadcast, with_element
from tfopt.passes.quantization.ranges import is_valid_scale
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()

_CHANNELS_LAST = {"data_format": StringAttr("NHWC")}
_QCAST, _DCAST = "quantization.qcast", "quantization.dcast"


def _has_channels_last(op: Operation) -> bool:
    return op.string("data_format", "NHWC") in ("NHWC", "NDHWC")


def _affine(value: Value) -> Operation | None:
    """The op, if it multiplies by weights whose last dimension is the result's, and says so explicitly."""
    if op := value.defined_by("tf.Conv2D", "tf.Conv3D", "tf.DepthwiseConv2dNative"):
        return op if op.has_attr("data_format") and _has_channels_last(op) else None
    op = value.defined_by("tf.MatMul", "tf.BatchMatMulV2")
    return op if op and not op.flag("transpose_b" if op.name == "tf.MatMul" else "adj_y", True) else None


def _row(value: Value, rank: int | None = None) -> DenseAttr | None:
    """A float constant whose dimensions are all 1 but for the last."""
    constant = dense_constant(value)
    if constant is None or not isinstance(constant.type.element, FloatType) or not constant.shape:
        return None
    return constant if constant.size == constant.shape[-1] and rank in (None, len(constant.shape)) else None


def _has_length(value: Value, row: DenseAttr | None) -> bool:
    return row is not None and (value.type.shape or ())[-1:] == (row.size,)


def _keeps_rank(value: Value, *rows: Value) -> bool:
    """Whether broadcasting the rows adds no axis to a product or a biased tensor, which has at least two."""
    return all(len(row.shape) <= (value.type.rank or 2) for row in map(_row, rows) if row)


def _reshaped(rewriter: Rewriter, value: Value, shape: Sequence[int] | None = None) -> Value:
    """A new constant with the elements of a row: by default a vector."""
    row = _row(value)
    assert row is not None and value.op is not None
    constant = DenseAttr(TensorType([row.size] if shape is None else shape, row.type.element), row.data)
    if shape is None and len(row.shape) == 1:
        return rewriter.after(value.op, value.op.where).const(constant)
    return rewriter.const(constant)


def _format_of(bias_add: Operation) -> Attributes:
    return {**_CHANNELS_LAST, **bias_add.attributes.only("data_format")}


@RULES.on("tf.FusedBatchNormV3")
def expand_batch_norm(op: Operation, rewriter: Rewriter) -> Outcome:
    """y = x * k + (offset - mean * k), where k = scale / sqrt(variance + epsilon)"""
    if (
        op.flag("is_training", True)
        or not _has_channels_last(op)
        or any(each.has_uses() for each in op.results[1:])
    ):
        return None
    x, scale, offset, mean, variance = op.operands
    if x.type.element is not scale.type.element or not all(
        can_broadcast(a.type.shape, b.type.shape) for a in op.operands for b in op.operands
    ):
        raise op.error("non-broadcastable operands")
    epsilon = rewriter.const(DenseAttr.of(TensorType((), F32), [op.real("epsilon", 1e-4)]))
    spread = broadcasting(rewriter, "tf.AddV2", variance, epsilon)
    factor = broadcasting(rewriter, "tf.Mul", scale, rewriter.create("tf.Rsqrt", spread, type=spread.type))
    scaled = broadcasting(rewriter, "tf.Mul", x, factor)
    shift = broadcasting(rewriter, "tf.Sub", offset, broadcasting(rewriter, "tf.Mul", mean, factor))
    rewriter.replace_uses(op.results[0], rewriter.create("tf.AddV2", scaled, shift, type=op.results[0].type))
    rewriter.erase(op)
    return EDITED


@RULES.on("tf.AddV2")
def add_to_bias_add(op: Operation, rewriter: Rewriter) -> Outcome:
    """A + c  =>  BiasAdd(A, c), where A may be reshaped"""
    left, right = op.operands
    reshape = left.defined_by("tf.Reshape")
    if not _affine(reshape.operands[0] if reshape else left) or not _has_length(left, _row(right, rank=1)):
        return None
    if left.type.rank == 1:
        return None
    rewriter.matched(reshape, right)
    return rewriter.create("tf.BiasAdd", left, right, attributes=_CHANNELS_LAST)


@RULES.on("tf.AddV2")
def merge_into_bias(op: Operation, rewriter: Rewriter) -> Outcome:
    """BiasAdd(x, d) + c  =>  BiasAdd(x, d + c)"""
    left, right = op.operands
    inner = left.defined_by("tf.BiasAdd")
    if inner is None or not left.has_one_use() or not _has_channels_last(inner):
        return None
    x, bias = inner.operands
    if not _row(bias) or not _has_length(bias, _row(right)) or not _keeps_rank(left, right):
        return None
    rewriter.matched(inner, bias, right)
    total = broadcasting(rewriter, "tf.AddV2", bias, _reshaped(rewriter, right))
    return rewriter.create("tf.BiasAdd", x, total, attributes=_format_of(inner))


@RULES.on("tf.Mul")
def distribute_over_difference(op: Operation, rewriter: Rewriter) -> Outcome:
    """(A - d) * c  =>  A * c + -d * c"""
    left, factor = op.operands
    difference = left.defined_by("tf.Sub")
    if difference is None:
        return None
    x, shift = difference.operands
    if not _affine(x) or not _has_length(x, _row(factor)) or not _has_length(x, _row(shift)):
        return None
    if not _keeps_rank(x, shift, factor):
        return None
    rewriter.matched(difference, shift, factor)
    scaled = broadcasting(rewriter, "tf.Mul", x, _reshaped(rewriter, factor))
    flat = _reshaped(rewriter, shift)
    negated = rewriter.create("tf.Neg", flat, type=flat.type)
    return rewriter.create(
        "tf.AddV2", scaled, broadcasting(rewriter, "tf.Mul", negated, _reshaped(rewriter, factor))
    )


@RULES.on("tf.Mul")
def scale_weights(op: Operation, rewriter: Rewriter) -> Outcome:
    """A(x, w) * c  =>  A(x, w * c), and BiasAdd(A(x, w), b) * c  =>  BiasAdd(A(x, w * c), b * c)"""
    left, factor = op.operands
    bias_add = left.defined_by("tf.BiasAdd")
    row = _row(factor, rank=1)
    affine = _affine(bias_add.operands[0] if bias_add else left)
    if affine is None or row is None or not left.has_one_use() or not affine.result.has_one_use():
        return None
    weights = affine.operands[1]
    shape = _suffix_of_size(weights.type.static_shape or (), row.size)
    if shape is None or not _can_scale(weights, row, len(shape)):
        return None
    if bias_add is None and not _has_length(left, row):
        return None
    if bias_add:
        bias = bias_add.operands[1]
        if bias.type.shape != row.shape or not _can_scale(bias, row, 1) or not _has_channels_last(bias_add):
            return None
    rewriter.matched(bias_add, factor)
    scaled = _times(rewriter, weights, _reshaped(rewriter, factor, shape))
    copy = rewriter.before(op).insert(clone(affine))
    copy.set_operand(1, scaled)
    if bias_add is None:
        return copy.result
    return rewriter.create(
        "tf.BiasAdd", copy.result, _times(rewriter, bias, factor), attributes=_format_of(bias_add)
    )


def _suffix_of_size(shape: Sequence[int], size: int) -> Sequence[int] | None:
    return next(
        (shape[-count:] for count in range(1, len(shape) + 1) if math.prod(shape[-count:]) == size), None
    )


def _can_scale(value: Value, factor: DenseAttr, rank: int) -> bool:
    """Whether it is not quantized, or else around zero and in a way that a factor of this rank can follow."""
    cast = value.defined_by(_DCAST)
    if cast is None:
        return True
    stored = cast.operands[0]
    element = stored.type.element
    if not isinstance(element, QuantizedType) or any(element.zero_points) or not stored.defined_by(_QCAST):
        return False
    extremes = min(element.scales), max(element.scales)
    if not all(is_valid_scale(each * scale) for each in factor.values() for scale in extremes):
        return False
    return rank == 1 and element.axis in (None, (stored.type.rank or 0) - 1)


def _times(rewriter: Rewriter, value: Value, factor: Value) -> Value:
    """The product. Casts to a quantized type and back move behind it, with scales that have grown alike."""
    back = value.defined_by(_DCAST)
    there = back.operands[0].op if back else None
    row = _row(factor)
    if back is None or there is None or row is None:
        return broadcasting(rewriter, "tf.Mul", value, factor)
    old = there.result.type.element
    assert isinstance(old, QuantizedType)
    product = broadcasting(rewriter, "tf.Mul", there.operands[0], factor)
    factors = row.values()[: 1 if row.is_splat and old.axis is None else None]
    count = max(len(factors), len(old.scales))
    scales = [factors[index % len(factors)] * old.scales[index % len(old.scales)] for index in range(count)]
    axis = old.axis if count == 1 else (product.type.rank or 0) - 1
    element = QuantizedType(old.storage, old.bounds, old.expressed, scales, [0] * count, axis)
    stored = rewriter.before(rewriter.root, there.where).value(
        _QCAST, [product], with_element(product.type, element)
    )
    return rewriter.before(rewriter.root, back.where).value(_DCAST, [stored], product.type)
