"""Folds of floating-point arithmetic. They hold for NaNs and for both zeros, unless flags excuse that."""

import math

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.constants import computed, has_flags, is_exactly, number_in
from tfopt.interpreter.folds import Folded, involution
from tfopt.opdefs import OpView

_NEUTRAL = {
    "arith.addf": -0.0,
    "arith.subf": 0.0,
    "arith.mulf": 1.0,
    "arith.divf": 1.0,
    "arith.maximumf": -math.inf,
    "arith.minimumf": math.inf,
}

ARITH.fold("remf")(computed)


@ARITH.fold("addf subf mulf divf")
def fold_arithmetic(op: OpView) -> Folded:
    """x + -0.0, x - 0.0, x * 1.0, x / 1.0  =>  x;  x * 0.0  =>  0.0, with `nnan` and `nsz`"""
    number = number_in(op.constant(1))
    if is_exactly(number, _NEUTRAL[op.name]) and not op.operation.integer("roundingmode"):
        return op.operands[0]
    if number == 0 and op.name == "arith.mulf" and has_flags(op.operation, "fastmath", "nnan", "nsz"):
        return op.operands[1]
    return computed(op)


@ARITH.fold("maximumf minimumf maxnumf minnumf")
def fold_extreme(op: OpView) -> Folded:
    """max(x, x), maximum(x, -inf), maxnum(x, NaN)  =>  x"""
    x, y = op.operands
    number = number_in(op.constant(1))
    is_neutral = number == _NEUTRAL[op.name] if op.name in _NEUTRAL else math.isnan(number or 0)
    return x if x is y or is_neutral else computed(op)


@ARITH.fold("negf")
def fold_negation(op: OpView) -> Folded:
    """-(-x)  =>  x"""
    return involution(op) or computed(op)
