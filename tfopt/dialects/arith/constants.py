"""Reading and making the constants of this dialect, which are scalars or dense."""

import math
from collections.abc import Iterable
from typing import Any

from tfopt.dialects.arith.elementwise import compute, signed, width_of
from tfopt.interpreter.constants import real_splat
from tfopt.interpreter.folds import Folded
from tfopt.ir import (
    Attribute,
    DenseAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    OpaqueAttr,
    Operation,
    Type,
    Value,
)
from tfopt.opdefs import OpView, Refusal, constant_of

_MOST_ELEMENTS = 1 << 18
_WIDEST_FLOAT = 64


def number_in(constant: Attribute | None) -> int | float | None:
    """The value of a scalar or a splat. An integer is signed, so true is -1."""
    if not isinstance(constant, IntegerAttr | FloatAttr | DenseAttr) or _is_too_precise(constant.type):
        return None
    number = real_splat(constant) if isinstance(constant, DenseAttr) else constant.value
    return signed(number, width_of(constant.type)) if isinstance(number, int) else number


def number_of(value: Value) -> int | float | None:
    return number_in(constant_of(value))


def is_exactly(number: float | None, expected: float) -> bool:
    """Like `==`, but the two zeros differ."""
    return (
        number is not None and number == expected and math.copysign(1, number) == math.copysign(1, expected)
    )


def constant_for(type: Type, *numbers: Any) -> Attribute | None:
    """All the elements, or one for a splat. None if the type's shape is not static."""
    if isinstance(type, IntegerType):
        return IntegerAttr(numbers[0], type)
    if isinstance(type, FloatType):
        return FloatAttr(numbers[0], type)
    return None if type.size is None else DenseAttr.of(type, numbers)


def has_flags(op: Operation, key: str, *flags: str) -> bool:
    """Whether `overflowFlags` or `fastmath` has all of these."""
    given = str(op.attr(key)).partition("<")[2]
    return given == "fast>" or all(flag in given for flag in flags)


def _is_too_precise(type: Type) -> bool:
    return isinstance(type.element, FloatType) and type.element.width > _WIDEST_FLOAT


def is_computable(op: Operation) -> bool:
    """Whether Python's floats can stand for the op's, in precision and in how they round."""
    return not op.integer("roundingmode") and not any(
        map(_is_too_precise, op.operand_types + op.result_types)
    )


def _rows(op: OpView) -> Iterable[tuple[Any, ...]] | None:
    """The operands' elements at each position; just one row if all are scalars or splats."""
    constants = op.constants()
    if any(
        getattr(each, "type", None) is not type
        for each, type in zip(constants, op.operand_types, strict=True)
    ):
        return None
    numbers = tuple(map(number_in, constants))
    if None not in numbers:
        return [numbers]
    columns = [
        each.values() for each in constants if isinstance(each, DenseAttr) and each.size <= _MOST_ELEMENTS
    ]
    return zip(*columns, strict=True) if len(columns) == len(constants) else None


def computed(op: OpView) -> Folded:
    """f(c, d)  =>  the constant, unless an element of it is undefined"""
    rows = _rows(op) if is_computable(op.operation) else None
    if rows is None:
        return None
    try:
        columns = list(zip(*[compute(op.operation, *row) for row in rows], strict=True))
    except Refusal:
        return None
    made = [constant_for(type, *column) for type, column in zip(op.result_types, columns, strict=False)]
    return [each for each in made if each is not None] if made and None not in made else None


def shared_overflow_flags(first: Operation, second: Operation) -> dict[str, Attribute]:
    """The attribute for one op that does the work of two."""
    flags = [
        flag for flag in ("nsw", "nuw") if all(has_flags(op, "overflowFlags", flag) for op in (first, second))
    ]
    return {"overflowFlags": OpaqueAttr(f"#arith.overflow<{', '.join(flags) or 'none'}>")}
