"""Negated comparisons, and selections that something simpler can do."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.canonicalize.arithmetic import new_splat
from tfopt.dialects.arith.constants import constant_for, number_of
from tfopt.dialects.arith.elementwise import INTEGER_PREDICATES, predicate_of
from tfopt.ir import I1, INDEX, IntegerAttr, IntegerType, Operation, Result, Value
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome

_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "le": "gt", "gt": "le"}


def negated_condition(value: Value) -> Value | None:
    """`p`, if the value is `p ^ true`."""
    match value:
        case Result("arith.xori", [condition, mask]) if number_of(mask) == -1:
            return condition
    return None


def negate(rewriter: Rewriter, condition: Value) -> Value:
    return rewriter.create(
        "arith.xori", condition, new_splat(rewriter, condition.type, 1), type=condition.type
    )


@ARITH.rewrite("xori")
def negated_comparison(op: Operation, rewriter: Rewriter) -> Outcome:
    """not(x < y)  =>  x >= y"""
    condition = negated_condition(op.result)
    comparison = condition.defined_by("arith.cmpi") if condition else None
    if comparison is None:
        return None
    predicate = predicate_of(comparison)
    opposite = INTEGER_PREDICATES.index(predicate[:-2] + _OPPOSITES[predicate[-2:]])
    return rewriter.create(
        "arith.cmpi", *comparison.operands, attributes={"predicate": IntegerAttr(opposite)}
    )


@ARITH.rewrite("select")
def select_on_negation(op: Operation, rewriter: Rewriter) -> Outcome:
    """select(not(p), x, y)  =>  select(p, y, x)"""
    test, x, y = op.operands
    condition = negated_condition(test)
    return rewriter.create(op.name, condition, y, x) if condition else None


@ARITH.rewrite("select")
def select_of_select(op: Operation, rewriter: Rewriter) -> Outcome:
    """select(p, select(p, x, y), z)  =>  select(p, x, z), and likewise on the other side"""
    operands = list(op.operands)
    for side in (1, 2):
        inner = operands[side].defined_by(op.name)
        if inner is not None and inner.operands[0] is operands[0]:
            operands[side] = inner.operands[side]
            return rewriter.create(op.name, *operands)
    return None


@ARITH.rewrite("select")
def select_of_bits(op: Operation, rewriter: Rewriter) -> Outcome:
    """select(p, 1, 0)  =>  extui(p);  select(p, 0, 1)  =>  extui(not(p))"""
    condition, x, y = op.operands
    element = x.type.element
    if not isinstance(element, IntegerType) or element is INDEX or element.sign:
        return None
    if condition.type.shape != x.type.shape or constant_for(condition.type, 1) is None:
        return None
    one = -1 if element is I1 else 1
    numbers = number_of(x), number_of(y)
    if numbers not in ((one, 0), (0, one)):
        return None
    bit = condition if numbers[0] else negate(rewriter, condition)
    return bit if element is I1 else rewriter.create("arith.extui", bit)


@ARITH.rewrite("select")
def select_of_extreme(op: Operation, rewriter: Rewriter) -> Outcome:
    """select(x < y, x, y)  =>  min(x, y)"""
    condition, x, y = op.operands
    comparison = condition.defined_by("arith.cmpi")
    if comparison is None or {*comparison.operands} != {x, y} or predicate_of(comparison) in ("eq", "ne"):
        return None
    sign, direction, _ = tuple(predicate_of(comparison))
    takes_less = (direction == "l") == (comparison.operands[0] is x)
    return rewriter.create(f"arith.{'min' if takes_less else 'max'}{sign}i", *comparison.operands)
