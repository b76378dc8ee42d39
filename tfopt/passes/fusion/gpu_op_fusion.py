"""Fuse a batch norm for inference with the sum and the `tf.Relu` that follow it.

    Relu(AddV2(FusedBatchNormV3(%x, ...), %side))     =>     _FusedBatchNormEx(%x, ..., %side)

TensorFlow has the fused kernel only for GPUs, but devices are not looked at. That kernel does not broadcast,
so the side input must have the static shape of the batch norm's result. If the sum has other users, the
`tf.Relu` stays. Nothing is fused if the sum, or a statistic of the batch norm, is used before the `tf.Relu`.
"""

from tfopt.ir import F32, Operation, StringAttr, Value
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.on("tf.FusedBatchNormV3")
def fuse_batch_norm(norm: Operation, rewriter: Rewriter) -> Outcome:
    normalized = norm.results[0]
    if norm.flag("is_training", True) or not normalized.has_one_use() or not _has_fused_form(norm):
        return None
    (user,) = normalized.users()
    total = user if user.name == "tf.AddV2" else None
    side_inputs = [] if total is None else _side_inputs(total, normalized)
    if side_inputs is None:
        return None
    users = [user] if total is None else total.users()
    relu = _leading_relu(users, [each for each in norm.users() if each is not user])
    if relu is None:
        return None

    is_activated = total is None or total.result.has_one_use()
    attributes = norm.attributes | ({"activation_mode": StringAttr("Relu")} if is_activated else {})
    operands = [*norm.operands, *side_inputs]
    fused = rewriter.before(relu).op("tf._FusedBatchNormEx", operands, norm.result_types, attributes)
    rewriter.replace(norm, fused.results)
    if total is not None:
        rewriter.replace(total, fused.results[:1])
    if is_activated:
        rewriter.replace(relu, fused.results[:1])
    return EDITED


def _has_fused_form(norm: Operation) -> bool:
    statistics = *norm.operand_types[1:], *norm.result_types[1:]
    is_planar = norm.string("data_format", "NHWC") in ("NHWC", "NCHW")
    return is_planar and all(type.element is F32 for type in statistics)


def _side_inputs(total: Operation, normalized: Value) -> list[Value] | None:
    """The sum's other operand, if it can be fused. Of two batch norms, the left one is."""
    left, right = total.operands
    if right is normalized and left.defined_by("tf.FusedBatchNormV3"):
        return None
    side = left if right is normalized else right
    shape = normalized.type.static_shape
    return [side] if shape is not None and side.type.shape == shape else None


def _leading_relu(users: list[Operation], others: list[Operation]) -> Operation | None:
    """The `Relu` among `users` that comes before all the rest, and before all the `others`."""
    relus = [user for user in users if user.name == "tf.Relu"]
    if not relus:
        return None
    first = relus[0]
    for relu in relus:
        if _is_reached_from(relu, first):
            first = relu
    return first if all(_is_reached_from(first, each) for each in (*users, *others)) else None


def _is_reached_from(start: Operation, op: Operation) -> bool:
    """Whether `op` is `start`, or follows it in its block, or is nested in an op that does."""
    holder = next((each for each in (op, *op.ancestors()) if each.block is start.block), None)
    return holder is not None and not holder.is_before(start)
