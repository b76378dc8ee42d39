"""Conversions between element types."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.constants import computed, constant_for, shared_overflow_flags
from tfopt.dialects.arith.elementwise import width_of
from tfopt.interpreter.folds import IN_PLACE, Folded
from tfopt.ir import INDEX, DenseAttr, FloatAttr, FloatType, IntegerAttr, Operation
from tfopt.opdefs import OpView
from tfopt.opdefs.verifier.messages import incompatible_cast, unproven


def _check_cast(op: OpView, is_allowed: bool) -> None:
    source = op.operands[0].type
    target = op.result.type
    if source.shape != target.shape:
        raise unproven(op.operation, "input and output have the same tensor dimensions")
    if not is_allowed:
        raise incompatible_cast(op.operation)


@ARITH.verifier("extf extsi extui")
def verify_extension(op: OpView) -> None:
    _check_cast(op, width_of(op.operands[0].type) < width_of(op.result.type))


@ARITH.verifier("truncf trunci")
def verify_truncation(op: OpView) -> None:
    _check_cast(op, width_of(op.operands[0].type) > width_of(op.result.type))


@ARITH.verifier("bitcast")
def verify_bitcast(op: OpView) -> None:
    _check_cast(op, width_of(op.operands[0].type) == width_of(op.result.type))


@ARITH.verifier("convertf")
def verify_float_conversion(op: OpView) -> None:
    source = op.operands[0].type.element
    target = op.result.type.element
    _check_cast(op, source is not target and width_of(source) == width_of(target))


@ARITH.verifier("index_cast index_castui")
def verify_index_cast(op: OpView) -> None:
    _check_cast(op, (op.operands[0].type.element is INDEX) != (op.result.type.element is INDEX))


@ARITH.verifier("fptosi fptoui sitofp uitofp")
def verify_conversion(op: OpView) -> None:
    _check_cast(op, is_allowed=True)


def _skip(op: OpView, inner: Operation) -> Folded:
    """Take the operand of the inner cast. What the outer one's flags promised need not hold of that."""
    outer = op.operation
    outer.set_operand(0, inner.operands[0])
    if not inner.has_attr("nonNeg"):
        outer.remove_attr("nonNeg")
    if outer.has_attr("overflowFlags") and inner.has_attr("overflowFlags"):
        outer.attributes = outer.attributes | shared_overflow_flags(outer, inner)
    return IN_PLACE


ARITH.fold("extf fptosi fptoui sitofp uitofp")(computed)


@ARITH.fold("extsi extui")
def fold_extension(op: OpView) -> Folded:
    """ext(ext(x))  =>  ext(x)"""
    inner = op.operands[0].defined_by(op.name)
    return _skip(op, inner) if inner else computed(op)


@ARITH.fold("trunci")
def fold_truncation(op: OpView) -> Folded:
    """trunc(ext(x))  =>  x or trunc(x), if x is wide enough;  trunc(trunc(x))  =>  trunc(x)"""
    inner = op.operands[0].defined_by("arith.extsi", "arith.extui", "arith.trunci")
    if inner is None:
        return computed(op)
    x = inner.operands[0]
    if x.type is op.result.type:
        return x
    return _skip(op, inner) if width_of(x.type) > width_of(op.result.type) else None


@ARITH.fold("truncf")
def fold_exact_truncation(op: OpView) -> Folded:
    """truncf(c)  =>  the constant, if nothing is lost"""
    constant, folded = op.constant(0), computed(op)
    if not isinstance(folded, list) or _spelled_exactly(constant) != _spelled_exactly(folded[0]):
        return None
    return folded


def _spelled_exactly(constant: object) -> list[str]:
    if isinstance(constant, DenseAttr):
        return list(map(repr, [constant.splat_value()] if constant.is_splat else constant.values()))
    return [repr(constant.value)] if isinstance(constant, FloatAttr) else []


@ARITH.fold("index_cast index_castui")
def fold_index_cast(op: OpView) -> Folded:
    """A cast there and back  =>  x, if no bits can be lost"""
    middle = op.operands[0]
    inner = middle.defined_by(op.name)
    if (
        inner
        and inner.operands[0].type is op.result.type
        and width_of(middle.type) >= width_of(op.result.type)
    ):
        return inner.operands[0]
    return computed(op)


@ARITH.fold("bitcast")
def fold_bitcast(op: OpView) -> Folded:
    """bitcast(x)  =>  x, when the type is the same;  bitcast(bitcast(x))  =>  bitcast(x)"""
    x, type, constant = op.operands[0], op.result.type, op.constant(0)
    if x.type is type:
        return x
    if inner := x.defined_by(op.name):
        return _skip(op, inner)
    if isinstance(constant, DenseAttr) and constant.type is x.type:
        return DenseAttr(type, constant.data)
    if not isinstance(constant, IntegerAttr | FloatAttr):
        return None
    bits = constant.bits if isinstance(constant, FloatAttr) else constant.value % (1 << width_of(type))
    return FloatAttr.from_bits(bits, type) if isinstance(type, FloatType) else constant_for(type, bits)
