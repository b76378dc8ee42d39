"""Compute in f32 what was computed in bf16.

    %0 = "tf.Cast"(%x) : f32 -> bf16
    %1 = "tf.Neg"(%0) : bf16            =>     %2 = "tf.Neg"(%x) : f32
    %2 = "tf.Cast"(%1) : bf16 -> f32

Signatures do not change, so calls, returns, loops and the edges of a graph still pass bf16. A pair of casts
that rounds to an integer or to f16 stays, and so do bitcasts and the ops on variables and lists.
"""

from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.ir import BF16, F32, FloatType, IntegerType, Operation, TensorType, Type, Value
from tfopt.opdefs import is_constant, is_terminator
from tfopt.opdefs.interfaces import callee_keys
from tfopt.opdefs.type_rules import is_handle, with_element
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()


def run(module: Operation) -> bool:
    if not apply_greedily(module, RULES):
        raise module.error("quant-cast-bf16-ops-to-f32 failed.")
    return True


def _is_bf16(value: Value) -> bool:
    return value.type.element is BF16 and isinstance(value.type, TensorType)


def _has_signature(op: Operation) -> bool:
    """Whether its types must agree with those of a function, a global, a block or a graph's edges."""
    if op.dialect in ("func", "ml_program", "tf_executor") or op.successors or callee_keys(op):
        return True
    return any(_is_bf16(each) for region in op.regions for block in region.blocks for each in block.arguments)


def _needs_its_types(op: Operation) -> bool:
    """Whether the op reads bits, or moves elements into or out of something that holds them."""
    if op.name == "tf.Bitcast" or _has_signature(op):
        return True
    if is_terminator(op) and op.parent is not None and _has_signature(op.parent):
        return True
    has_handle = any(map(is_handle, (*op.operand_types, *op.result_types)))
    return has_handle and op.dialect == "tf" and op.name != "tf.IdentityN" and not op.regions


@RULES.on()
def widen(op: Operation, rewriter: Rewriter) -> Outcome:
    values = (*op.operands, *op.results)
    if op.name == "tf.Cast" or is_constant(op) or not any(map(_is_bf16, values)):
        return None
    if _needs_its_types(op):
        return None
    for index, operand in enumerate(op.operands):
        if _is_bf16(operand):
            op.set_operand(index, cast_to(rewriter.before(op), operand, with_element(operand.type, F32)))
    for result in filter(_is_bf16, op.results):
        narrow = result.type
        uses = result.uses()
        result.type = with_element(narrow, F32)
        for user, index in uses[:1] + [use for use in uses[1:] if _needs_its_types(use[0])]:
            user.set_operand(index, cast_to(rewriter.after(op, user.where), result, narrow))
    rewriter.modified(op)
    return EDITED


@RULES.on("tf.Cast")
def round_trip(op: Operation, rewriter: Rewriter) -> Outcome:
    inner = op.operands[0].defined_by("tf.Cast")
    if inner and inner.operands[0].type is op.result.type:
        return inner.operands[0] if _is_detour(op.result.type.element, inner.result.type.element) else None
    return None


def _is_detour(outer: Type, middle: Type) -> bool:
    """Whether the way through `middle` loses nothing, or only what bf16 loses."""
    if isinstance(outer, FloatType) and isinstance(middle, FloatType):
        return middle is BF16 or middle.width > outer.width
    return isinstance(outer, IntegerType) and isinstance(middle, IntegerType) and middle.width > outer.width
