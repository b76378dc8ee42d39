"""Folds of integer arithmetic. The driver has moved the constant of a commutative op to the right."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.constants import computed, constant_for, has_flags, number_in, number_of
from tfopt.dialects.arith.elementwise import signed, width_of
from tfopt.interpreter.folds import Folded
from tfopt.ir import Result, Value
from tfopt.opdefs import OpView


def _is(op: OpView, operand: int, number: int) -> bool:
    return number_in(op.constant(operand)) == signed(number, width_of(op.operands[operand].type))


def _splat(op: OpView, number: int) -> Folded:
    return constant_for(op.result.type, number)


def _other_operand(value: Value, name: str, known: Value) -> Value | None:
    """`y`, if `value` is the commutative op so named of `known` and `y`."""
    inner = value.defined_by(name)
    if inner is None or known not in inner.operands:
        return None
    return inner.operands[inner.operands[0] is known]


def _are_complements(x: Value, y: Value) -> bool:
    masks = _other_operand(x, "arith.xori", y), _other_operand(y, "arith.xori", x)
    return any(mask is not None and number_of(mask) == -1 for mask in masks)


@ARITH.fold("addi")
def fold_sum(op: OpView) -> Folded:
    """x + 0, (x - y) + y  =>  x"""
    if _is(op, 1, 0):
        return op.operands[0]
    match op.operands:
        case [Result("arith.subi", [x, y]), z] if y is z:
            return x
        case [z, Result("arith.subi", [x, y])] if y is z:
            return x
    return computed(op)


@ARITH.fold("subi")
def fold_difference(op: OpView) -> Folded:
    """x - x  =>  0;  x - 0, (x + y) - y, y - (y - x)  =>  x"""
    left, right = op.operands
    if left is right:
        return _splat(op, 0)
    if _is(op, 1, 0):
        return left
    match right:
        case Result("arith.subi", [y, x]) if y is left:
            return x
    return _other_operand(left, "arith.addi", right) or computed(op)


@ARITH.fold("muli")
def fold_product(op: OpView) -> Folded:
    """x * 0  =>  0;  x * 1  =>  x"""
    if _is(op, 1, 0):
        return op.operands[1]
    return op.operands[0] if _is(op, 1, 1) else computed(op)


@ARITH.fold("divsi divui ceildivsi ceildivui floordivsi")
def fold_quotient(op: OpView) -> Folded:
    """x / 1, (x * y) / y  =>  x;  0 / x  =>  0;  x / x  =>  1. The product must not overflow."""
    x, y = op.operands
    if _is(op, 1, 0):
        return None
    if _is(op, 1, 1) or _is(op, 0, 0):
        return x
    if x is y:
        return _splat(op, 1)
    flag = {"arith.divsi": "nsw", "arith.divui": "nuw"}.get(op.name)
    if flag and x.op is not None and has_flags(x.op, "overflowFlags", flag):
        return _other_operand(x, "arith.muli", y)
    return computed(op)


@ARITH.fold("remsi remui")
def fold_remainder(op: OpView) -> Folded:
    """x % 1, 0 % x, x % x  =>  0"""
    if _is(op, 1, 0):
        return None
    return (
        _splat(op, 0) if _is(op, 1, 1) or _is(op, 0, 0) or op.operands[0] is op.operands[1] else computed(op)
    )


@ARITH.fold("shli shrsi shrui")
def fold_shift(op: OpView) -> Folded:
    """x << 0  =>  x;  0 << x, x >> x  =>  0;  -1 >> x  =>  -1, if signed"""
    x, distance = op.operands
    if _is(op, 1, 0) or _is(op, 0, 0) or (op.name == "arith.shrsi" and _is(op, 0, -1)):
        return x
    return _splat(op, 0) if x is distance and op.name != "arith.shli" else computed(op)


@ARITH.fold("andi")
def fold_and(op: OpView) -> Folded:
    """x & 0, x & ~x  =>  0;  x & -1, x & x  =>  x;  x & (x & y)  =>  x & y"""
    x, y = op.operands
    if _is(op, 1, 0) or _other_operand(y, op.name, x):
        return y
    if x is y or _is(op, 1, -1) or _other_operand(x, op.name, y):
        return x
    return _splat(op, 0) if _are_complements(x, y) else computed(op)


@ARITH.fold("ori")
def fold_or(op: OpView) -> Folded:
    """x | 0, x | x  =>  x;  x | -1, x | ~x  =>  -1"""
    x, y = op.operands
    if x is y or _is(op, 1, 0):
        return x
    if _is(op, 1, -1):
        return y
    return _splat(op, -1) if _are_complements(x, y) else computed(op)


@ARITH.fold("xori")
def fold_xor(op: OpView) -> Folded:
    """x ^ 0, (x ^ y) ^ y  =>  x;  x ^ x  =>  0"""
    x, y = op.operands
    if _is(op, 1, 0):
        return x
    if x is y:
        return _splat(op, 0)
    return _other_operand(x, op.name, y) or _other_operand(y, op.name, x) or computed(op)


@ARITH.fold("maxsi maxui minsi minui")
def fold_extreme(op: OpView) -> Folded:
    """max(x, x), max(x, least)  =>  x;  max(x, greatest)  =>  greatest"""
    x, y = op.operands
    least = -(1 << width_of(x.type) >> 1) if op.name.endswith("si") else 0
    loser, winner = (least, least - 1) if "max" in op.name else (least - 1, least)
    if x is y or _is(op, 1, loser):
        return x
    return y if _is(op, 1, winner) else computed(op)


@ARITH.fold("addui_extended mulsi_extended mului_extended subui_extended")
def fold_extended(op: OpView) -> Folded:
    """x + 0, x * 0, and x * 1 if unsigned, have nothing in their second result."""
    x, y = op.operands
    nothing = constant_for(op.results[1].type, 0)
    if nothing is not None and _is(op, 1, 0):
        return [y, y] if "mul" in op.name else [x, nothing]
    if nothing is not None and _is(op, 1, 1) and op.name == "arith.mului_extended":
        return [x, nothing]
    return computed(op)
