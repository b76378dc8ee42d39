"""Fuse a `tf.Conv2D` or a `tf.MatMul` with the bias, and the activation, that follow it.

    Relu(BiasAdd(MatMul(%a, %b), %bias))   =>   _FusedMatMul(%a, %b, %bias) {fused_ops = ["BiasAdd", "Relu"]}

Only what TensorFlow has a kernel for is fused: convolutions of `f32` and `f64`, on a GPU only with `tf.Relu`;
and products of `f32` and `bf16` that are not on a GPU. Ops in islands and other regions are left alone, so
convert a model with `-tf-executor-to-functional-conversion` first.
"""

from tfopt.dialects.tf.locality import has_type
from tfopt.ir import (
    BF16,
    F32,
    F64,
    I32,
    NO_ATTRIBUTES,
    ArrayAttr,
    Attributes,
    DenseArrayAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    TypeAttr,
    fuse,
)
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.on("tf.Conv2D")
def fuse_convolution(op: Operation, rewriter: Rewriter) -> Outcome:
    followers = _followers(op)
    element = op.result.type.element
    if not followers or element not in (F32, F64):
        return None
    if op.string("data_format", "NHWC") != followers[0].string("data_format", "NHWC"):
        return None
    if has_type(op.string("device"), "GPU") and followers[-1].name != "tf.Relu":
        return None
    attributes = {
        "num_args": IntegerAttr(1),
        OPERAND_SEGMENTS: DenseArrayAttr([1, 1, 1, 0], I32),
        "TArgs": ArrayAttr([TypeAttr(element)]),
    }
    return _fuse(op, followers, rewriter, "tf._FusedConv2D", attributes)


@RULES.on("tf.MatMul")
def fuse_product(op: Operation, rewriter: Rewriter) -> Outcome:
    followers = _followers(op)
    if not followers or op.result.type.element not in (F32, BF16):
        return None
    if op.flag("grad_a") or op.flag("grad_b") or has_type(op.string("device"), "GPU"):
        return None
    return _fuse(op, followers, rewriter, "tf._FusedMatMul")


def _followers(op: Operation) -> list[Operation]:
    """The `BiasAdd` that alone uses the op, and the activation that alone uses that, as far as they exist."""
    if op.parent is None or op.parent.name != "func.func":
        return []
    bias_add = _only_user(op, "tf.BiasAdd")
    if bias_add is None:
        return []
    activation = _only_user(bias_add, "tf.Elu", "tf.Relu", "tf.Relu6")
    return [bias_add] if activation is None else [bias_add, activation]


def _only_user(op: Operation, *names: str) -> Operation | None:
    if not op.result.has_one_use():
        return None
    ((user, position),) = op.result.uses()
    return user if user.name in names and position == 0 else None


def _fuse(
    op: Operation,
    followers: list[Operation],
    rewriter: Rewriter,
    name: str,
    extra: Attributes = NO_ATTRIBUTES,
) -> Outcome:
    bias_add, last = followers[0], followers[-1]
    fused_ops = ArrayAttr.of_strings(each.name.removeprefix("tf.") for each in followers)
    attributes = op.attributes | extra | {"fused_ops": fused_ops, "epsilon": FloatAttr(0)}
    builder = rewriter.before(bias_add, fuse(each.location for each in (op, *followers)))
    rewriter.replace(
        last, [builder.value(name, [*op.operands, bias_add.operands[1]], last.result.type, attributes)]
    )
    for each in reversed([op, *followers[:-1]]):
        rewriter.erase(each)
    return EDITED
