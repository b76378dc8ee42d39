"""Fold batch normalization, fused or spelled out, into the convolution or the product before it.

    %0 = "tf.Conv2D"(%x, %w)                                   %0 = "tf.Conv2D"(%x, %scaled_w)
    %1:6 = "tf.FusedBatchNormV3"(%0, %g, %b, %mean, %var)  =>  %1 = "tf.BiasAdd"(%0, %offset)

Any chain of constant factors and terms that vary only by channel folds, into the weights and one `BiasAdd`.
Where others use the product or its weights, a `Mul` and an `AddV2` stay. A fused op that trains, whose
statistics are used, or that follows something else is left alone, and so are scales that are not finite.
A grouped convolution gets its bias by `AddV2`: TensorFlow would fuse a `BiasAdd` into an op that then fails.
"""

from typing import NamedTuple

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.ir import F32, F64, Builder, DenseAttr, FloatType, Operation, TensorType, Value
from tfopt.ir.arrays import Array, computed_in_place, from_array, to_array
from tfopt.opdefs import OpView, constant_of
from tfopt.passes.deployment.rewriting import named_after, rewrite_module, sole_producer
from tfopt.passes.deployment.weighted_ops import Product, is_grouped_convolution, product_behind
from tfopt.rewrite.op_builder import OpBuilder
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

RULES = RuleSet()

_LARGEST_COPIED_WEIGHTS = 8 << 10


def run(module: Operation) -> bool:
    rewrite_module(module, RULES)
    for op in module.walk("tf.BiasAdd"):
        if op.string("data_format", "NHWC") == "NHWC" and is_grouped_convolution(op.operands[0]):
            op.replace_with([OpBuilder(TF, Builder.before(op)).AddV2(*op.operands, type=op.result.type)])
    return True


class _Affine(NamedTuple):
    """`x * scale + offset`, with a scale and an offset for each channel."""

    scale: Array
    offset: Array


def _floats(value: Value) -> Array | None:
    constant = constant_of(value)
    is_float = isinstance(constant, DenseAttr) and isinstance(constant.type.element, FloatType)
    return to_array(constant).astype(np.float64) if constant is not None and is_float else None


def _by_channel(value: Value, product: Product) -> Array | None:
    """A vector of the constant's elements, if it broadcasts along all axes but that of the channels."""
    shape = getattr(constant_of(value), "shape", None)
    if shape is None or len(shape) > product.rank:
        return None
    sizes = [*[1] * (product.rank - len(shape)), *shape]
    if sizes.pop(product.axis) not in (1, product.channels) or any(size != 1 for size in sizes):
        return None
    array = _floats(value)
    return None if array is None else np.broadcast_to(array.reshape(-1), product.channels)


def _bias(op: Operation, product: Product) -> Array | None:
    axis = 1 if op.string("data_format") == "NCHW" else product.rank - 1
    fits = axis == product.axis and getattr(constant_of(op.operands[1]), "shape", None) == (product.channels,)
    return _floats(op.operands[1]) if fits else None


def _biased_product(value: Value) -> Product | None:
    bias_add = value.defined_by("tf.BiasAdd")
    return product_behind(bias_add.operands[0] if bias_add else value)


def _fold(op: Operation, x: Value, product: Product, affine: _Affine, rewriter: Rewriter) -> Value | None:
    """What replaces `op`, which applies `affine` to `x`, if all of that can go into the product."""
    scale, offset = affine
    if bias_add := x.defined_by("tf.BiasAdd"):
        if not sole_producer(x, "tf.BiasAdd") or (bias := _bias(bias_add, product)) is None:
            return None
        x, offset = bias_add.operands[0], offset + bias * scale
    if not np.isfinite(offset.astype(np.float32)).all():
        return None
    if (scale != 1).any() and not _scale_weights(product, scale, rewriter):
        return None
    if not offset.any():
        return x
    tf = OpBuilder(TF, rewriter.before(op))
    bias_value = tf.at(named_after(op, "bias")).constant(from_array(offset, x.type.element))
    layout = "NHWC" if product.axis == product.rank - 1 else "NCHW"
    return tf.BiasAdd(x, bias_value, data_format=layout, type=op.results[0].type)


def _scale_weights(product: Product, scale: Array, rewriter: Rewriter) -> bool:
    weights = product.op.operands[1]
    constant = constant_of(weights)
    if not isinstance(constant, DenseAttr) or constant.type.element not in (F32, F64) or product.is_shared:
        return False
    if not weights.has_one_use() and len(constant.data) > _LARGEST_COPIED_WEIGHTS:
        return False
    array = to_array(constant)
    with np.errstate(all="ignore"):
        factors = scale.astype(array.dtype).reshape(product.scale_shape)
        type = TensorType(array.shape, constant.type.element)
        scaled = computed_in_place(type, lambda out: np.multiply(array, factors, out=out))
    found = to_array(scaled)
    if not np.isfinite([found.min(initial=0), found.max(initial=0)]).all():
        return False
    builder: Builder = rewriter.before(product.op, named_after(product.op, "weights"))
    product.op.set_operand(1, builder.const(scaled))
    if weights.op and not weights.has_uses():
        rewriter.erase(weights.op)
        weights.op.remove_attr("value")  # an erased op waits for the collector, and large weights must not
    return True


@RULES.on("tf.Mul", "tf.RealDiv", "tf.Add", "tf.AddV2", "tf.Sub")
def arithmetic_by_channel(op: Operation, rewriter: Rewriter) -> Outcome:
    """product(x, w) * c  =>  product(x, w * c);  product(x, w) + c  =>  bias_add(product(x, w), c)"""
    x, other = op.operands
    if op.name in ("tf.Mul", "tf.Add", "tf.AddV2") and constant_of(x) is not None:
        x, other = other, x
    product = _biased_product(x) if constant_of(other) is not None else None
    if product is None or (vector := _by_channel(other, product)) is None:
        return None
    ones, zeros = np.ones_like(vector), np.zeros_like(vector)
    if op.name == "tf.Mul":
        return _fold(op, x, product, _Affine(vector, zeros), rewriter)
    if op.name == "tf.RealDiv":
        return _fold(op, x, product, _Affine(1 / vector, zeros), rewriter) if vector.all() else None
    return _fold(op, x, product, _Affine(ones, -vector if op.name == "tf.Sub" else vector), rewriter)


@RULES.on("tf.BiasAdd")
def second_bias(op: Operation, rewriter: Rewriter) -> Outcome:
    """bias_add(bias_add(product, a), b)  =>  bias_add(product, a + b)"""
    x = op.operands[0]
    product = _biased_product(x) if x.defined_by("tf.BiasAdd") else None
    if product is None or (bias := _bias(op, product)) is None:
        return None
    return _fold(op, x, product, _Affine(np.ones_like(bias), bias), rewriter)


@RULES.on("tf.FusedBatchNorm", "tf.FusedBatchNormV2", "tf.FusedBatchNormV3")
def fused_batch_norm(op: Operation, rewriter: Rewriter) -> Outcome:
    """batch_norm(product(x, w))  =>  bias_add(product(x, w * scale), offset)"""
    view = OpView(op)
    if view.flag("is_training") or any(result.has_uses() for result in op.results[1:]):
        return None
    scale, offset, mean, variance = op.operands[1:]
    is_channels_first = view.string("data_format").startswith("NC")
    return _normalization(
        op, (scale, offset, mean, variance), view.real("epsilon"), is_channels_first, rewriter
    )


@RULES.on("tf.BatchNormWithGlobalNormalization")
def global_normalization(op: Operation, rewriter: Rewriter) -> Outcome:
    """Likewise for the op of the first Inception models."""
    view = OpView(op)
    mean, variance, offset, scale = op.operands[1:]
    parameters = (scale if view.flag("scale_after_normalization") else None, offset, mean, variance)
    return _normalization(op, parameters, view.real("variance_epsilon"), False, rewriter, is_obsolete=True)


def _normalization(
    op: Operation,
    parameters: tuple[Value | None, Value, Value, Value],
    epsilon: float,
    is_channels_first: bool,
    rewriter: Rewriter,
    is_obsolete: bool = False,
) -> Outcome:
    x = op.operands[0]
    product = _biased_product(x)
    offset, mean, variance = map(_floats, parameters[1:])
    if offset is None or mean is None or variance is None or not (product or is_obsolete):
        return None
    scale = _floats(parameters[0]) if parameters[0] else np.ones_like(offset)
    if scale is None or {each.shape for each in (scale, offset, mean, variance)} != {(offset.size,)}:
        return None
    with np.errstate(all="ignore"):
        scale = scale / np.sqrt(variance + epsilon)
        affine = _Affine(scale, offset - mean * scale)
    rank = len(op.string("data_format", "NHWC"))
    result = None
    if product and (product.axis, product.channels) == (1 if is_channels_first else rank - 1, scale.size):
        result = _fold(op, x, product, affine, rewriter)
    if result is None:
        result = _spelled_out(op, affine, (-1, *[1] * (rank - 2)) if is_channels_first else (-1,), rewriter)
    return [result] * len(op.results)  # the others have no uses


def _spelled_out(op: Operation, affine: _Affine, shape: tuple[int, ...], rewriter: Rewriter) -> Value:
    x, type = op.operands[0], op.results[0].type
    tf = OpBuilder(TF, rewriter.before(op))
    scale, offset = (
        tf.at(named_after(op, part)).constant(from_array(array.reshape(shape), x.type.element))
        for part, array in zip(affine._fields, affine, strict=True)
    )
    return tf.AddV2(tf.at(named_after(op, "mul")).Mul(x, scale, type=type), offset, type=type)
