"""Bypass a `tf.BroadcastTo` where its user would broadcast the operand itself.

    Mul(%x, BroadcastTo(%y, [5, 7]))     =>     Mul(%x, %y)

This applies to binary element-wise ops and to `tf.BatchMatMulV2`, when static shapes show that the result
keeps its shape. If only one of two broadcasts can go, it is the left one.
"""

from collections.abc import Callable

from tfopt.dialects.tf.products import product_shape
from tfopt.ir import Operation, Shape
from tfopt.opdefs import OpView, Trait
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast, is_ref
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.on(trait=Trait.ResultsBroadcastableShape)
def elementwise(op: Operation, rewriter: Rewriter) -> Outcome:
    return _bypass(op, rewriter, lambda x, y: broadcast_shapes(x, y) if can_broadcast(x, y) else None)


@RULES.on("tf.Equal", "tf.NotEqual")
def equality(op: Operation, rewriter: Rewriter) -> Outcome:
    return elementwise(op, rewriter) if op.flag("incompatible_shape_error", True) else None


@RULES.on("tf.BatchMatMulV2")
def batched_product(op: Operation, rewriter: Rewriter) -> Outcome:
    return _bypass(op, rewriter, lambda x, y: product_shape(OpView(op), x, y))


def _bypass(op: Operation, rewriter: Rewriter, result_shape: Callable[[Shape, Shape], Shape]) -> Outcome:
    if len(op.operands) != 2 or len(op.results) != 1 or op.result.type.static_shape is None:
        return None
    outcome: Outcome = None
    for index in range(2):
        broadcast = op.operands[index].defined_by("tf.BroadcastTo")
        if broadcast is None or is_ref(broadcast.operands[0].type):  # a reference would be read later
            continue
        source = broadcast.operands[0]
        shapes = [type.static_shape for type in op.operand_types]
        shapes[index] = source.type.static_shape
        if result_shape(*shapes) == op.result.type.shape:
            op.set_operand(index, source)
            rewriter.modified(op)
            outcome = EDITED
    return outcome
