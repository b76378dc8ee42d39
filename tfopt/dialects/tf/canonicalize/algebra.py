"""Identities that make two ops one, or one op a cheaper one."""

import math
from collections.abc import Sequence

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.references import follows_a_read
from tfopt.dialects.tf.rewriting import carried, dense_constant, never_widens, scalar
from tfopt.dialects.tf.sensitivity import reaches_a_step
from tfopt.interpreter.constants import real_splat
from tfopt.ir import (
    BF16,
    F16,
    F32,
    I32,
    I64,
    DenseAttr,
    FloatType,
    IntegerType,
    Operation,
    Result,
    Type,
    Value,
)
from tfopt.opdefs import constant_of
from tfopt.opdefs.type_rules import storage_bytes
from tfopt.opdefs.view import constant_integers
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome

_LEAST_NORMAL = 2.0**-126
_NEGATIONS = {
    "tf.Equal": "tf.NotEqual",
    "tf.NotEqual": "tf.Equal",
    "tf.Greater": "tf.LessEqual",
    "tf.GreaterEqual": "tf.Less",
    "tf.Less": "tf.GreaterEqual",
    "tf.LessEqual": "tf.Greater",
}


@TF.rewrite("AddV2", unless=follows_a_read)
def add_of_neg(op: Operation, rewriter: Rewriter) -> Outcome:
    """(-y) + x, x + (-y)  =>  x - y"""
    match op.operands:
        case [Result("tf.Neg", [y]) as negated, x] | [x, Result("tf.Neg", [y]) as negated]:
            rewriter.matched(negated)
            return rewriter.create("tf.Sub", x, y, like=op)
    return None


@TF.rewrite("Sub", unless=follows_a_read)
def sub_of_neg(op: Operation, rewriter: Rewriter) -> Outcome:
    """x - (-y)  =>  x + y"""
    match op.operands:
        case [x, Result("tf.Neg", [y]) as negated]:
            rewriter.matched(negated)
            return rewriter.create("tf.AddV2", x, y, like=op)
    return None


@TF.rewrite("Square", unless=follows_a_read)
def square_of_sub(op: Operation, rewriter: Rewriter) -> Outcome:
    """(x - y)^2  =>  squared_difference(x, y), but not of complex numbers, where that is |x - y|^2"""
    match op.operands:
        case [Result("tf.Sub", [x, y]) as difference] if _has_squared_difference(x.type):
            rewriter.matched(difference)
            return rewriter.create("tf.SquaredDifference", x, y, like=op)
    return None


def _has_squared_difference(type: Type) -> bool:
    return type.element in (BF16, F16, F32, I32, I64)


@TF.rewrite("Div RealDiv TruncateDiv Xdivy", unless=follows_a_read)
def div_by_sqrt(op: Operation, rewriter: Rewriter) -> Outcome:
    """x / sqrt(y)  =>  x * rsqrt(y), for real numbers whose last bits are of no consequence"""
    if op.name == "tf.TruncateDiv" and not quirks.enabled():
        return None
    match op.operands:
        case [x, Result("tf.Sqrt", [y]) as root] if isinstance(y.type.element, FloatType):
            if reaches_a_step(op.result):
                return None
            rewriter.matched(root)
            factor = rewriter.create("tf.Rsqrt", y, like=op, type=y.type)
            if op.name == "tf.Xdivy":
                return rewriter.create("tf.MulNoNan", factor, x, like=op)
            return rewriter.create("tf.Mul", x, factor, like=op)
    return None


@TF.rewrite("RealDiv", unless=follows_a_read)
def div_by_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    """x / c  =>  x * reciprocal(c), in f32, unless that overflows or moves a quotient across a step"""
    x, divisor = op.operands
    value = dense_constant(divisor)
    if value is None or value.type.element is not F32:
        return None
    if not _has_normal_reciprocals(value) or (not _is_power_of_two(value) and reaches_a_step(op.result)):
        return None
    rewriter.matched(divisor)
    factor = rewriter.create("tf.Reciprocal", rewriter.const(value), like=op, type=value.type)
    return rewriter.create("tf.Mul", x, factor, like=op)


def _has_normal_reciprocals(divisor: DenseAttr) -> bool:
    """Whether no reciprocal overflows, or is so small that kernels flush it to zero."""
    if divisor.is_splat or divisor.size <= 256:  # not worth loading numpy
        numbers = [divisor.splat_value()] if divisor.is_splat else divisor.values()
        return all(_LEAST_NORMAL <= abs(number) <= 1 / _LEAST_NORMAL for number in numbers)
    from tfopt.ir.arrays import to_array

    magnitudes = abs(to_array(divisor))
    return bool(magnitudes.min() >= _LEAST_NORMAL and magnitudes.max() <= 1 / _LEAST_NORMAL)


def _is_power_of_two(constant: DenseAttr) -> bool:
    return constant.is_splat and abs(math.frexp(constant.splat_value())[0]) == 0.5


@TF.rewrite("Log", unless=follows_a_read)
def log_of_softmax(op: Operation, rewriter: Rewriter) -> Outcome:
    """log(softmax(x))  =>  log_softmax(x). A quirk: that is finite where the softmax underflows to 0."""
    match op.operands:
        case [Result("tf.Softmax", [x]) as softmax] if quirks.enabled():
            rewriter.matched(softmax)
            return rewriter.create("tf.LogSoftmax", x, like=op)
    return None


@TF.rewrite("Log", unless=follows_a_read)
def log_of_one_plus(op: Operation, rewriter: Rewriter) -> Outcome:
    """log(x + 1)  =>  log1p(x), in f32. A quirk: that keeps the digits of a small x, which the sum drops."""
    if not quirks.enabled():
        return None
    match op.operands:
        case [Result("tf.AddV2", [x, one]) as total] if dense_constant(one) is scalar(1.0, F32):
            rewriter.matched(total, one)
            return rewriter.create("tf.Log1p", x, like=op)
    return None


@TF.rewrite("LogicalNot", unless=follows_a_read)
def not_of_comparison(op: Operation, rewriter: Rewriter) -> Outcome:
    """not (x < y)  =>  x >= y, and likewise for the other comparisons. A NaN fails every ordering."""
    comparison = op.operands[0].defined_by(*_NEGATIONS)
    if comparison is None:
        return None
    is_equality = comparison.name in ("tf.Equal", "tf.NotEqual")
    if not (is_equality or isinstance(comparison.operands[0].type.element, IntegerType) or quirks.enabled()):
        return None
    rewriter.matched(comparison)
    attributes = carried(comparison, "incompatible_shape_error") if is_equality else {}
    return rewriter.create(_NEGATIONS[comparison.name], *comparison.operands, like=op, attributes=attributes)


@TF.rewrite("Maximum", unless=follows_a_read)
def maximum_of_zero(op: Operation, rewriter: Rewriter) -> Outcome:
    """max(x, 0)  =>  relu(x), unless that is in i32 on a GPU, which has no such kernel"""
    x, bound = op.operands
    if not _is_plain_bound(bound, 0, x):
        return None
    device = parse_device(op.string("device", ""))
    if op.result.type.element is I32 and device is not None and device.type == "GPU":
        return None
    return rewriter.create("tf.Relu", x, like=op)


@TF.rewrite("Relu", unless=follows_a_read)
def relu_of_minimum(op: Operation, rewriter: Rewriter) -> Outcome:
    """relu(min(x, 6))  =>  relu6(x)"""
    match op.operands:
        case [Result("tf.Minimum", [x, bound]) as minimum] if _is_plain_bound(bound, 6, x):
            rewriter.matched(minimum)
            return rewriter.create("tf.Relu6", x, like=op)
    return None


def _is_plain_bound(bound: Value, number: int, bounded: Value) -> bool:
    """Whether `bound` is `number` throughout, and does not add to the shape of `bounded`."""
    constant = constant_of(bound)
    value = real_splat(constant)
    if value is None or value != number or math.copysign(1, value) < 0:
        return False
    return never_widens(getattr(constant, "type", bound.type), bounded.type)


@TF.rewrite("Bitcast", unless=follows_a_read)
def bitcast_of_bitcast(op: Operation, rewriter: Rewriter) -> Outcome:
    """bitcast(bitcast(x))  =>  bitcast(x), unless three different widths give another shape"""
    match op.operands:
        case [Result("tf.Bitcast", [x]) as inner]:
            if len({storage_bytes(value.type) for value in (x, inner, op.result)}) == 3:
                return None
            rewriter.matched(inner)
            return rewriter.create("tf.Bitcast", x, like=op)
    return None


@TF.rewrite("Bitcast", unless=follows_a_read)
def bitcast_to_same_element(op: Operation, rewriter: Rewriter) -> Outcome:
    """bitcast(x)  =>  x, when the element type stays"""
    (x,) = op.operands
    return x if x.type.element is op.result.type.element else None


@TF.rewrite("Reshape", unless=follows_a_read)
def reshape_of_reshape(op: Operation, rewriter: Rewriter) -> Outcome:
    """reshape(reshape(x, _), s)  =>  reshape(x, s), unless only the inner one could refuse x"""
    match op.operands:
        case [Result("tf.Reshape", [x, _]) as inner, shape] if _is_implied(inner.op, op):
            rewriter.matched(inner)
            return rewriter.create("tf.Reshape", x, shape, like=op)
    return None


def _is_implied(inner: Operation, outer: Operation) -> bool:
    """Whether the inner reshape accepts every number of elements that its input has and the outer accepts."""
    x = inner.operands[0]
    wanted = _target_sizes(inner)
    if wanted is None:
        return False
    factor = math.prod(size for size in wanted if size is not None)
    for sizes in (x.type.shape, _target_sizes(outer)):
        if sizes is None:
            continue
        count = math.prod(size for size in sizes if size is not None)
        if (factor and count % factor == 0) if None in wanted else (None not in sizes and count == factor):
            return True
    return False


def _target_sizes(reshape: Operation) -> Sequence[int | None] | None:
    """The sizes that a reshape is known to ask for, with None for the one that it infers."""
    sizes = constant_integers(reshape.operands[1])
    if sizes is None:
        return reshape.result.type.static_shape
    is_valid = min(sizes, default=0) >= -1 and sizes.count(-1) <= 1
    return [None if size == -1 else size for size in sizes] if is_valid else None


@TF.rewrite("Reshape", unless=follows_a_read)
def reshape_to_own_shape(op: Operation, rewriter: Rewriter) -> Outcome:
    """reshape(x, shape(x))  =>  x"""
    match op.operands:
        case [x, Result("tf.Shape", [measured])] if measured is x and x.type is op.result.type:
            return x
    return None


@TF.rewrite("ReadVariableOp", unless=follows_a_read)
def read_through_cast(op: Operation, rewriter: Rewriter) -> Outcome:
    """read(cast(v))  =>  read(v), when the cast is only ever read"""
    match op.operands:
        case [Result("tf.Cast", [variable]) as cast] if variable.type.is_tf("resource"):
            if cast.is_only_used_by(op.name):
                rewriter.matched(cast)
                return rewriter.create(op.name, variable, like=op)
    return None
