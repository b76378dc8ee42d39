"""Folds of arithmetic and logic."""

import math

from tfopt.fold.constants import real_splat
from tfopt.fold.rules import FoldTable, Known, Outcome
from tfopt.fold.sensitivity import shows_sign_of_zero
from tfopt.ir import Attribute, DenseAttr, FloatAttr, FloatType, IntegerType, Operation, TensorType, Type
from tfopt.opdefs.type_rules import can_broadcast

FOLDS = FoldTable()

_DEFAULT_ALPHA = FloatAttr(0.2)
_LONG_RANGE = 4096


@FOLDS.on("tf.AddV2", "tf.Sub", "tf.Mul", "tf.Div", "tf.RealDiv")
def neutral_operand(op: Operation, known: Known) -> Outcome:
    """x + 0, 0 + x, x - 0, x * 1, 1 * x, x / 1  =>  x, unless it matters that -0.0 + 0.0 is 0.0"""
    neutral = 0 if op.name in ("tf.AddV2", "tf.Sub") else 1
    for side in (1, 0) if op.name in ("tf.AddV2", "tf.Mul") else (1,):
        x = op.operands[1 - side]
        if known[side] is None or x.type is not op.result.type:
            continue
        if _is_exactly(known[side], neutral) and _surely_broadcasts(op.operands[side].type, x.type):
            return None if op.name == "tf.AddV2" and shows_sign_of_zero(op.result) else x
    return None


def _is_exactly(constant: Attribute | None, number: int) -> bool:
    """Whether the constant is a splat of the number. -0.0 is not 0."""
    if not isinstance(constant, DenseAttr):
        return False
    return real_splat(constant) == number and (number != 0 or not any(constant.data))


def _surely_broadcasts(constant: Type, other: Type) -> bool:
    if constant.rank == 0:
        return True
    return None not in (constant.size, other.size) and can_broadcast(constant.shape, other.shape)


@FOLDS.on("tf.AddN")
def add_n(op: Operation, known: Known) -> Outcome:
    """add_n(x), add_n(0, x, 0)  =>  x;  add_n(0, 0)  =>  0"""
    if len(op.operands) == 1:
        return op.operands[0]
    type = op.result.type
    if type.size is None or not known:
        return None
    match [x for x, value in zip(op.operands, known, strict=True) if real_splat(value) != 0], known[0]:
        case [], DenseAttr(zeros_type, zero) if zeros_type.element is type.element:
            return DenseAttr(type, zero)
        case [x], _ if x.type is type and not shows_sign_of_zero(op.result):
            return x
    return None


@FOLDS.on("tf.Cast")
def cast_to_same_type(op: Operation, known: Known) -> Outcome:
    """cast(x)  =>  x, when the type is the same"""
    return op.operands[0] if op.operands[0].type is op.result.type else None


@FOLDS.on("tf.LeakyRelu")
def leaky_relu(op: Operation, known: Known) -> Outcome:
    """leaky_relu(x)  =>  x, when alpha is 1; a splat is computed"""
    alpha = op.real("alpha", _DEFAULT_ALPHA.value)
    if alpha == 1 and op.operands[0].type is op.result.type:
        return op.operands[0]
    constant = known[0]
    value = real_splat(known[0])
    if (
        not isinstance(constant, DenseAttr)
        or not isinstance(constant.type.element, FloatType)
        or value is None
    ):
        return None
    if math.isnan(value) or value > 0:
        return constant
    return DenseAttr.of(constant.type, [value * FloatAttr(alpha, constant.type.element).value])


@FOLDS.on("tf.LogicalAnd")
def and_false(op: Operation, known: Known) -> Outcome:
    """x and false  =>  false"""
    for constant in known:
        if isinstance(constant, DenseAttr) and constant.type is op.result.type and real_splat(constant) == 0:
            return constant
    return None


@FOLDS.on("tf.Pow")
def power(op: Operation, known: Known) -> Outcome:
    """x ** 0.0  =>  1.0;  x ** 1.0  =>  x"""
    exponent = real_splat(known[1])
    type = op.result.type
    if not isinstance(exponent, float) or not isinstance(type.element, FloatType):
        return None
    if not _surely_broadcasts(op.operands[1].type, op.operands[0].type):
        return None
    if exponent == 0 and type.size is not None:
        return DenseAttr.of(type, [1.0])
    return op.operands[0] if exponent == 1 and op.operands[0].type is type else None


@FOLDS.on("tf.Sum")
def sum_over_no_axis(op: Operation, known: Known) -> Outcome:
    """sum(x)  =>  x, when the types show that no axis goes"""
    x = op.operands[0]
    return x if x.type is op.result.type and x.type.rank is not None and not op.flag("keep_dims") else None


@FOLDS.on("tf.Range")
def constant_range(op: Operation, known: Known) -> Outcome:
    """range(start, limit, delta)  =>  [start, start + delta, ...]. Long or float ones are for the kernel."""
    element = op.result.type.element
    scalar = TensorType((), element)
    start, limit, delta = (
        real_splat(c) if isinstance(c, DenseAttr) and c.type is scalar else None for c in known
    )
    if not (isinstance(start, int) and isinstance(limit, int) and isinstance(delta, int)):
        return None
    if not delta or (limit - start) * delta < 0:  # the kernel refuses these
        return None
    if not isinstance(element, IntegerType) or max(start, limit, delta) >= 1 << element.width - 1:
        return None  # TensorFlow reads these unsigned numbers as signed
    if (limit - start) // delta >= _LONG_RANGE:
        return None
    numbers = range(start, limit, delta)
    return DenseAttr.of(TensorType([len(numbers)], element), numbers)
