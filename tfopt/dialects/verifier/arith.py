"""Constants and casts of the arith dialect. Traits cover its other ops."""

from tfopt.dialects.verifier.builtin import incompatible_cast
from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.traits import unproven
from tfopt.ir import INDEX, FloatAttr, FloatType, IntegerAttr, IntegerType, Operation, ShapedType, Type

RULES = Rules()


@RULES.on_signature("arith.constant")
def constant(op: Operation) -> None:
    value = op.attributes["value"]
    type = op.result.type
    if getattr(value, "type", None) is not type:
        raise unproven(op, "all of {value, result} have same type")
    if isinstance(type, IntegerType) and type.sign:
        raise op.op_error("integer return type must be signless")
    if not isinstance(value, IntegerAttr | FloatAttr) and not isinstance(type, ShapedType):
        raise op.op_error("value must be an integer, float, or elements attribute")


def _width(type: Type) -> int:
    return type.element.width if isinstance(type.element, IntegerType | FloatType) else 0


def _check_cast(op: Operation, is_allowed: bool) -> None:
    source = op.operands[0].type
    target = op.result.type
    if source.shape != target.shape:
        raise unproven(op, "input and output have the same tensor dimensions")
    if not is_allowed:
        raise incompatible_cast(op)


@RULES.on_signature("arith.extf", "arith.extsi", "arith.extui")
def extension(op: Operation) -> None:
    _check_cast(op, _width(op.operands[0].type) < _width(op.result.type))


@RULES.on_signature("arith.truncf", "arith.trunci")
def truncation(op: Operation) -> None:
    _check_cast(op, _width(op.operands[0].type) > _width(op.result.type))


@RULES.on_signature("arith.bitcast")
def bitcast(op: Operation) -> None:
    _check_cast(op, _width(op.operands[0].type) == _width(op.result.type))


@RULES.on_signature("arith.convertf")
def float_conversion(op: Operation) -> None:
    source = op.operands[0].type.element
    target = op.result.type.element
    _check_cast(op, source is not target and _width(source) == _width(target))


@RULES.on_signature("arith.index_cast", "arith.index_castui")
def index_cast(op: Operation) -> None:
    _check_cast(op, (op.operands[0].type.element is INDEX) != (op.result.type.element is INDEX))


@RULES.on_signature("arith.fptosi", "arith.fptoui", "arith.sitofp", "arith.uitofp")
def conversion(op: Operation) -> None:
    _check_cast(op, is_allowed=True)
