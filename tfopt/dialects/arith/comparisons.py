"""Folds of comparisons and selections."""

import math

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.constants import computed, constant_for, number_in
from tfopt.dialects.arith.elementwise import INTEGER_PREDICATES, compute, predicate_of
from tfopt.interpreter.folds import IN_PLACE, Folded
from tfopt.ir import I1, DenseAttr, IntegerAttr
from tfopt.opdefs import OpView


@ARITH.fold("cmpi")
def fold_integer_comparison(op: OpView) -> Folded:
    """x < x  =>  false;  p != false, p == true, ext(p) != 0  =>  p;  c < x  =>  x > c"""
    x, y = op.operands
    predicate = predicate_of(op.operation)
    if x is y:
        return constant_for(op.result.type, *compute(op.operation, 0, 0))
    test = predicate, number_in(op.constant(1))
    extension = x.defined_by("arith.extsi", "arith.extui")
    if test == ("ne", 0) and extension and extension.operands[0].type is op.result.type:
        return extension.operands[0]
    if test in (("ne", 0), ("eq", -1)) and x.type is op.result.type:
        return x
    if op.constant(0) is not None and op.constant(1) is None:
        mirrored = predicate.translate(str.maketrans("lg", "gl"))
        op.operation.set_attr("predicate", IntegerAttr(INTEGER_PREDICATES.index(mirrored)))
        op.operation.set_operands([y, x])
        return IN_PLACE
    return computed(op)


@ARITH.fold("cmpf")
def fold_float_comparison(op: OpView) -> Folded:
    """A NaN decides the comparison, whatever the other side is."""
    if any(math.isnan(number_in(constant) or 0) for constant in op.constants()):
        return constant_for(op.result.type, *compute(op.operation, math.nan, math.nan))
    return computed(op)


@ARITH.fold("select")
def fold_selection(op: OpView) -> Folded:
    """select(true, x, y), select(p, x, x), select(x != y, x, y)  =>  x;  select(p, true, false)  =>  p"""
    condition, x, y = op.operands
    choice, *numbers = map(number_in, op.constants())
    if x is y or choice is not None:
        return x if choice else y
    if numbers == [-1, 0] and x.type.element is I1 and condition.type is x.type:
        return condition
    comparison = condition.defined_by("arith.cmpi")
    if comparison and {*comparison.operands} == {x, y} and predicate_of(comparison) in ("eq", "ne"):
        return y if predicate_of(comparison) == "eq" else x
    mask, first, second = map(op.dense, range(3))
    if mask is None or first is None or second is None or not first.type is second.type is x.type:
        return None
    rows = zip(mask.values(), first.values(), second.values(), strict=False)
    return (
        DenseAttr.of(x.type, [a if is_set else b for is_set, a, b in rows])
        if mask.size == first.size
        else None
    )
