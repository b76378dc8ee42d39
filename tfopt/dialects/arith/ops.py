"""Constants and casts of the arith dialect. Traits cover its other ops."""

from tfopt.dialects.arith import ARITH
from tfopt.ir import INDEX, FloatAttr, FloatType, IntegerAttr, IntegerType, ShapedType, Type
from tfopt.opdefs import OpView, Refusal
from tfopt.opdefs.verifier.messages import incompatible_cast, unproven


@ARITH.verifier("constant")
def verify_constant(op: OpView) -> None:
    value = op.find("value")
    type = op.result.type
    if getattr(value, "type", None) is not type:
        raise unproven(op.operation, "all of {value, result} have same type")
    if isinstance(type, IntegerType) and type.sign:
        raise Refusal("integer return type must be signless")
    if not isinstance(value, IntegerAttr | FloatAttr) and not isinstance(type, ShapedType):
        raise Refusal("value must be an integer, float, or elements attribute")


def _width(type: Type) -> int:
    return type.element.width if isinstance(type.element, IntegerType | FloatType) else 0


def _check_cast(op: OpView, is_allowed: bool) -> None:
    source = op.operands[0].type
    target = op.result.type
    if source.shape != target.shape:
        raise unproven(op.operation, "input and output have the same tensor dimensions")
    if not is_allowed:
        raise incompatible_cast(op.operation)


@ARITH.verifier("extf extsi extui")
def verify_extension(op: OpView) -> None:
    _check_cast(op, _width(op.operands[0].type) < _width(op.result.type))


@ARITH.verifier("truncf trunci")
def verify_truncation(op: OpView) -> None:
    _check_cast(op, _width(op.operands[0].type) > _width(op.result.type))


@ARITH.verifier("bitcast")
def verify_bitcast(op: OpView) -> None:
    _check_cast(op, _width(op.operands[0].type) == _width(op.result.type))


@ARITH.verifier("convertf")
def verify_float_conversion(op: OpView) -> None:
    source = op.operands[0].type.element
    target = op.result.type.element
    _check_cast(op, source is not target and _width(source) == _width(target))


@ARITH.verifier("index_cast index_castui")
def verify_index_cast(op: OpView) -> None:
    _check_cast(op, (op.operands[0].type.element is INDEX) != (op.result.type.element is INDEX))


@ARITH.verifier("fptosi fptoui sitofp uitofp")
def verify_conversion(op: OpView) -> None:
    _check_cast(op, is_allowed=True)
