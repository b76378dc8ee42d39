"""Move work on constants out of the way of a convolution, and shrink some broadcasts.

    %0 = "tf.Conv2D"(%x, %filter)
    %1 = "tf.Mul"(%0, %scales)         =>      %1 = "tf.Conv2D"(%x, %scaled_filter)

Like any run of the greedy driver, this also folds ops and erases dead ones.
"""

import math

from tfopt import quirks
from tfopt.dialects.tf.rewriting import broadcasting, carried, dense_constant, vector
from tfopt.ir import F32, I32, I64, ComplexType, DenseAttr, Operation, Result, TensorType, Value, Where
from tfopt.opdefs.type_rules import can_broadcast
from tfopt.rewrite.driver import Changes, apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()

_CONVOLUTION = ("strides", "use_cudnn_on_gpu", "padding", "explicit_paddings", "data_format", "dilations")


def run(function: Operation) -> bool:
    changes = Changes()
    apply_greedily(function, RULES, changes=changes)
    return changes.any


@RULES.on("tf.Mul")
def scale_filter(op: Operation, rewriter: Rewriter) -> Outcome:
    """conv(x, w) * m  =>  conv(x, w * m), when m varies only by channel"""
    match op.operands:
        case [Result("tf.Conv2D", [x, w]) as conv, m] if conv.has_one_use() and _is_nhwc(conv.op):
            weights, factor = _floats(w), _finite_floats(m)
            if weights is None or factor is None or not _scales_channels(factor, weights):
                return None
            left = _copy(rewriter, weights, w.location)
            right = _copy(rewriter, factor, m.location)
            scaled = broadcasting(rewriter, "tf.Mul", left, right)
            rewriter.where = conv.op.where
            return rewriter.create("tf.Conv2D", x, scaled, attributes=carried(conv.op, *_CONVOLUTION))
    return None


@RULES.on("tf.Mul")
def scale_before_bias(op: Operation, rewriter: Rewriter) -> Outcome:
    """(conv + b) * m  =>  conv * m + b * m, so that m can reach the filter"""
    match op.operands:
        case [Result("tf.BiasAdd" | "tf.AddV2", [Result("tf.Conv2D") as conv, b]) as total, m]:
            bias, factor = _floats(b), _finite_floats(m)
            if bias is None or factor is None or not total.has_one_use() or not _is_nhwc(total.op):
                return None
            if not all(can_broadcast(shape, factor.shape) for shape in (bias.shape, conv.type.shape)):
                return None
            rewriter.matched(total, b, m)
            left = broadcasting(rewriter, "tf.Mul", conv, _copy(rewriter, factor))
            right = broadcasting(rewriter, "tf.Mul", _copy(rewriter, bias), _copy(rewriter, factor))
            return rewriter.create("tf.AddV2", left, right)
    return None


def _is_nhwc(op: Operation) -> bool:
    return op.name == "tf.AddV2" or op.string("data_format", "NHWC") == "NHWC"


def _floats(value: Value) -> DenseAttr | None:
    constant = dense_constant(value, "arith.constant")
    return constant if constant is not None and constant.type.element is F32 else None


def _finite_floats(value: Value) -> DenseAttr | None:
    """An infinite factor does not distribute over a sum."""
    constant = _floats(value)
    if constant is None:
        return None
    numbers = [constant.splat_value()] if constant.is_splat else constant.values()
    return constant if all(map(math.isfinite, numbers)) else None


def _scales_channels(factor: DenseAttr, weights: DenseAttr) -> bool:
    fits = len(factor.shape) <= len(weights.shape) and can_broadcast(factor.shape, weights.shape)
    return fits and all(size == 1 for size in factor.shape[:-1])


def _copy(rewriter: Rewriter, value: DenseAttr, where: Where | None = None) -> Value:
    return rewriter.before(rewriter.root, where).value("arith.constant", (), value.type, {"value": value})


@RULES.on("tf.FFT")
def fft_of_real(op: Operation, rewriter: Rewriter) -> Outcome:
    """fft(cast(x))  =>  rfft(x, n), for a real x whose last size is n. A quirk: that has n/2 + 1 terms."""
    match op.operands:
        case [Result("tf.Cast", [x]) as cast] if quirks.enabled() and not cast.op.flag("Truncate"):
            length = x.type.shape[-1] if x.type.shape else None
            if length is None or isinstance(x.type.element, ComplexType):
                return None
            rewriter.matched(cast)
            return rewriter.create("tf.RFFT", x, _copy(rewriter, vector([length], I32)))
    return None


@RULES.on("tf.BroadcastTo")
def reshape_before_broadcast(op: Operation, rewriter: Rewriter) -> Outcome:
    """reshape(broadcast(x))  =>  broadcast(reshape(x)), when the reshape only moves axes of size 1"""
    if not op.result.has_one_use():
        return None
    ((reshape, position),) = op.result.uses()
    if reshape.name != "tf.Reshape" or position != 0:
        return None
    x = op.operands[0]
    target = reshape.result.type.static_shape
    sizes = None if target is None else _sizes_before_broadcast(op, target)
    if target is None or sizes is None:
        return None
    type = TensorType(sizes, x.type.element)
    reshaped = rewriter.create("tf.Reshape", x, rewriter.const(vector(sizes, I64)), type=type)
    broadcast = rewriter.create(
        op.name, reshaped, rewriter.const(vector(target, I64)), type=reshape.result.type
    )
    rewriter.replace(reshape, [broadcast])
    return EDITED


def _sizes_before_broadcast(broadcast: Operation, target: tuple[int, ...]) -> list[int] | None:
    """`target`, with each size other than 1 put back to what it was before the broadcast."""
    before = broadcast.operands[0].type.shape
    after = broadcast.result.type.shape
    if before is None or after is None or not len(target) <= len(before) <= len(after):
        return None
    if [size for size in after if size != 1] != [size for size in target if size != 1]:
        return None
    aligned = (1,) * (len(after) - len(before)) + before
    originals = iter([old for old, new in zip(aligned, after, strict=True) if new != 1])
    sizes = [1 if size == 1 else next(originals) for size in target]
    return None if None in sizes else [size for size in sizes if size is not None]
