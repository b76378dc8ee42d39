"""Turn a convolution between `SpaceToBatchND` and `BatchToSpaceND` into a dilated one.

    %0 = "tf.SpaceToBatchND"(%x, [2, 2], %paddings)
    %1 = "tf.Conv2D"(%0, %w) {padding = "VALID"}       =>      %2 = "tf.Conv2D"(%x, %w)
    %2 = "tf.BatchToSpaceND"(%1, [2, 2], %crops)                 {dilations = [1, 2, 2, 1], padding = "SAME"}

The paddings, less the crops, say whether it is `SAME` or `VALID`; any other amount becomes a `Pad`. They may
be computed from an unknown size, as TensorFlow does that. A convolution along one axis, between `ExpandDims`
and `Squeeze`, is found too. One with strides, channels first, or other users stays as it is. So does a
depthwise one, which TensorFlow cannot run with dilations on a CPU.
"""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.ir import I32, ArrayAttr, DenseAttr, Operation, StringAttr, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment.block_paddings import net_paddings
from tfopt.passes.deployment.rewriting import named_after, rewrite_module, sole_producer
from tfopt.passes.deployment.shapes import infer_shapes
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.rewrite.op_builder import OpBuilder
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import RuleSet

RULES = RuleSet()


def run(module: Operation) -> bool:
    if not module.walk("tf.BatchToSpaceND"):
        return False
    rewrite_module(module, RULES)
    for function in straight_functions(module):
        infer_shapes(function)
    return rewrite_module(module, RuleSet())


@RULES.on("tf.BatchToSpaceND")
def dilated_convolution(op: Operation, rewriter: Rewriter) -> Value | None:
    """batch_to_space(convolution(space_to_batch(x)))  =>  convolution(x) with dilations"""
    bias_add = sole_producer(op.operands[0], "tf.BiasAdd")
    squeeze = sole_producer((bias_add or op).operands[0], "tf.Squeeze")
    convolution = sole_producer((squeeze or bias_add or op).operands[0], "tf.Conv2D")
    if convolution is None or not _is_plain(convolution) or (bias_add and not _is_channels_last(bias_add)):
        return None
    expand = convolution.operands[0].defined_by("tf.ExpandDims") if squeeze else None
    split = (expand or convolution).operands[0].defined_by("tf.SpaceToBatchND")
    rates, kernel = constant_integers(op.operands[1]), convolution.operands[1].type.static_shape
    axes = _spatial_axes(expand, squeeze)
    if not (split and rates and kernel and axes) or constant_integers(split.operands[1]) != rates:
        return None
    paddings = net_paddings(split, op, rates) if len(rates) == len(axes) else None
    if paddings is None:
        return None

    tf = OpBuilder(TF, rewriter.before(op), writes_defaults=False)
    reaches = [(kernel[axis - 1] - 1) * rate for axis, rate in zip(axes, rates, strict=True)]
    is_same = paddings == [(reach // 2, reach - reach // 2) for reach in reaches]
    is_same &= expand is None or kernel[2 - axes[0]] == 1
    x = split.operands[0]
    if not is_same and any(map(any, paddings)):
        x = _padded(tf.at(named_after(convolution, "Pad")), x, paddings)
    if expand:
        x = tf.at(expand.where).ExpandDims(x, expand.operands[1])
    dilations = [dict(zip(axes, rates, strict=True)).get(axis, 1) for axis in range(4)]
    attributes = convolution.attributes | {
        "dilations": ArrayAttr.of_integers(dilations),
        "padding": StringAttr("SAME" if is_same else "VALID"),
    }
    x = tf.at(convolution.where).Conv2D(x, convolution.operands[1], attributes=attributes)
    if squeeze:
        x = tf.at(squeeze.where).Squeeze(x, attributes=squeeze.attributes)
    return tf.at(bias_add.where).BiasAdd(x, bias_add.operands[1]) if bias_add else x


def _is_channels_last(op: Operation) -> bool:
    return op.string("data_format", "NHWC") == "NHWC"


def _is_plain(convolution: Operation) -> bool:
    view = OpView(convolution)
    steps = {*view.integers("strides"), *view.integers("dilations")}
    return steps == {1} and view.string("padding") == "VALID" and _is_channels_last(convolution)


def _spatial_axes(expand: Operation | None, squeeze: Operation | None) -> list[int] | None:
    """The axes of the convolution's input that the blocks were taken from."""
    if squeeze is None:
        return [1, 2]
    added = [axis % 4 for axis in (constant_integers(expand.operands[1]) if expand else None) or ()]
    removed = [axis % 4 for axis in squeeze.integers("squeeze_dims") or ()]
    return [3 - added[0]] if added == removed and added in ([1], [2]) else None


def _padded(tf: OpBuilder, x: Value, paddings: Sequence[tuple[int, int]]) -> Value:
    rows = [(0, 0), *paddings, (0, 0)]
    amounts = DenseAttr.of(TensorType((len(rows), 2), I32), [amount for row in rows for amount in row])
    return tf.Pad(x, tf.constant(amounts))
