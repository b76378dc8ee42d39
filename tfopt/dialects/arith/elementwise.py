"""What each op makes of one element, for folds and kernels alike. Integers come signed, floats as doubles.

A function raises `Refusal` where the op's result is undefined.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from tfopt.ir import FloatType, IntegerType, Operation, Type
from tfopt.opdefs import require

INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
)

_UNSIGNED = {
    *("ceildivui", "divui", "extui", "index_castui", "maxui", "minui", "remui", "shrui", "uitofp"),
    *("addui_extended", "mului_extended", "subui_extended"),
}


def width_of(type: Type) -> int:
    return type.element.width if isinstance(type.element, IntegerType | FloatType) else 0


def signed(value: int, width: int) -> int:
    return (value + (1 << width >> 1)) % (1 << width) - (1 << width >> 1)


def predicate_of(comparison: Operation) -> str:
    names = INTEGER_PREDICATES if comparison.name == "arith.cmpi" else FLOAT_PREDICATES
    return names[comparison.integer("predicate", 0)]


def _toward_zero(x: int, y: int) -> int:
    return abs(x) // abs(y) * (-1 if (x < 0) != (y < 0) else 1)


def _divide_floats(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def _by_sign(x: float) -> tuple[float, float]:
    return x, math.copysign(1, x)


def _extreme(choose: Callable[..., float], prefers_numbers: bool) -> Callable[[float, float], float]:
    def extreme(x: float, y: float) -> float:
        if math.isnan(x) or math.isnan(y):
            return y if math.isnan(x) == prefers_numbers else x
        return choose(x, y, key=_by_sign)

    return extreme


_QUOTIENTS: dict[str, Callable[[int, int], int]] = {
    "divsi": _toward_zero,
    "divui": operator.floordiv,
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda x, y: -(-x // y),
    "ceildivui": lambda x, y: -(-x // y),
    "remsi": lambda x, y: x - y * _toward_zero(x, y),
    "remui": operator.mod,
}
_SHIFTS = {"shli": operator.lshift, "shrsi": operator.rshift, "shrui": operator.rshift}
_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    **dict.fromkeys(["maxsi", "maxui"], max),
    **dict.fromkeys(["minsi", "minui"], min),
    **dict.fromkeys(["extsi", "extui", "trunci", "index_cast", "index_castui"], int),
}
_ON_FLOATS: dict[str, Callable[..., float]] = {
    "addf": operator.add,
    "subf": operator.sub,
    "mulf": operator.mul,
    "divf": _divide_floats,
    "remf": lambda x, y: math.fmod(x, y) if y and not math.isinf(x) else math.nan,
    "negf": operator.neg,
    "maximumf": _extreme(max, prefers_numbers=False),
    "minimumf": _extreme(min, prefers_numbers=False),
    "maxnumf": _extreme(max, prefers_numbers=True),
    "minnumf": _extreme(min, prefers_numbers=True),
    **dict.fromkeys(["extf", "truncf"], float),
}


def compute(op: Operation, *operands: Any) -> tuple[Any, ...]:
    """An element of each result, which has yet to be wrapped or rounded to its type."""
    kind = op.name.removeprefix("arith.")
    if isinstance(op.operands[0].type.element, FloatType):
        return (_of_floats(op, kind, *operands),)
    width = width_of(op.operands[0].type)
    is_unsigned = kind in _UNSIGNED or (kind == "cmpi" and predicate_of(op).startswith("u"))
    numbers = [each % (1 << width) if is_unsigned else signed(each, width) for each in operands]
    if kind.endswith("_extended"):
        whole = _ON_INTEGERS[f"{kind[:3]}i"](*numbers)
        return whole, whole >> width
    return (_of_integers(op, kind, width, *numbers),)


def _of_integers(op: Operation, kind: str, width: int, *numbers: int) -> Any:
    if kind == "cmpi":
        return getattr(operator, predicate_of(op)[-2:])(*numbers)
    if kind in _QUOTIENTS:
        require(numbers[1], "divides by zero")
        quotient = _QUOTIENTS[kind](*numbers)
        require(kind in _UNSIGNED or signed(quotient, width) == quotient, "has a quotient that overflows")
        return quotient
    if kind in _SHIFTS:
        distance = numbers[1] % (1 << width)
        require(distance < width, "shifts by the width of its type or more")
        return _SHIFTS[kind](numbers[0], distance)
    if isinstance(target := op.result.type.element, FloatType):
        return target.format.to_float(target.format.round(numbers[0] < 0, abs(numbers[0]), 1))
    return _ON_INTEGERS[kind](*numbers)


def _of_floats(op: Operation, kind: str, *numbers: float) -> Any:
    has_nan = any(map(math.isnan, numbers))
    if kind == "cmpf":
        predicate = predicate_of(op)
        if has_nan or predicate in ("false", "true", "ord", "uno"):
            return predicate == "true" or (predicate.startswith("u") if has_nan else predicate == "ord")
        return getattr(operator, predicate[1:])(*numbers)
    if kind in ("fptosi", "fptoui"):
        require(math.isfinite(numbers[0]), "converts a number that is not finite")
        whole, width = int(numbers[0]), width_of(op.result.type)
        fitted = signed(whole, width) if kind == "fptosi" else whole % (1 << width)
        require(fitted == whole, "converts a number that is out of range")
        return whole
    result = _ON_FLOATS[kind](*numbers)
    return math.nan if math.isnan(result) and not has_nan else result
