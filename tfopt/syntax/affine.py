"""Affine expressions, simplified as MLIR simplifies them while building, and spelled as it spells them."""

import math
from typing import NamedTuple


class Binary(NamedTuple):
    operator: str
    left: "Expression"
    right: "Expression"
    depth: int
    is_symbolic: bool


Expression = int | str | Binary
"""A constant, a variable (`d0`, `s1`), or an operation."""


def is_symbolic(expression: Expression) -> bool:
    """Whether it holds no dimension."""
    if isinstance(expression, Binary):
        return expression.is_symbolic
    return isinstance(expression, int) or expression[0] == "s"


def _binary(operator: str, left: Expression, right: Expression) -> Binary:
    depth = 1 + max(side.depth if isinstance(side, Binary) else 0 for side in (left, right))
    return Binary(operator, left, right, depth, is_symbolic(left) and is_symbolic(right))


def _fits(value: int) -> bool:
    return -(1 << 63) <= value < 1 << 63


def _divisor(expression: Expression) -> int:
    """The largest number that is known to divide it."""
    match expression:
        case int(value):
            return abs(value)
        case Binary("*", left, right):
            return _divisor(left) * _divisor(right)
        case Binary("+" | "mod", left, right):
            return math.gcd(_divisor(left), _divisor(right))
        case Binary(_, left, int(by)) if by and _divisor(left) % by == 0:
            return abs(_divisor(left) // by)
    return 1


def _scaled(expression: Expression) -> tuple[Expression, int]:
    match expression:
        case Binary("*", term, int(factor)):
            return term, factor
    return expression, 1


def _belongs_right(left: Expression, right: Expression) -> bool:
    """Constants go last, symbols after dimensions, and variables of one kind in order."""
    if isinstance(left, str) and isinstance(right, str) and left[0] == right[0]:
        return int(left[1:]) > int(right[1:])
    return isinstance(left, int) or (is_symbolic(left) and not is_symbolic(right))


def add(left: Expression, right: Expression) -> Expression:
    if isinstance(left, int) and isinstance(right, int):
        return left + right if _fits(left + right) else _binary("+", left, right)
    if isinstance(left, int) or (is_symbolic(left) and not is_symbolic(right)):
        return add(right, left)
    left_term, left_factor = _scaled(left)
    right_term, right_factor = _scaled(right)
    match left, right:
        case _, 0:
            return left
        case Binary("+", term, int(first)), int(second):
            return add(term, add(first, second))
        case _ if left_term == right_term:
            return multiply(left_term, add(left_factor, right_factor))
        case Binary("+", term, int(constant)), _:
            return add(add(term, right), constant)
        case _, Binary("*", Binary("*", Binary("floordiv", x, by), times), -1) if (x, by) == (left, times):
            return modulo(left, by)
        case _, Binary("*", Binary("floordiv", x, int(by)), int(times)) if (x, by) == (
            left,
            -times,
        ) and by > 0:
            return modulo(left, by)
    return _binary("+", *((right, left) if _belongs_right(left, right) else (left, right)))


def subtract(left: Expression, right: Expression) -> Expression:
    return add(left, multiply(right, -1))


def multiply(left: Expression, right: Expression) -> Expression:
    if isinstance(left, int) and isinstance(right, int):
        return left * right if _fits(left * right) else _binary("*", left, right)
    if isinstance(left, int) or not is_symbolic(right):
        return multiply(right, left)
    match left, right:
        case _, 0:
            return 0
        case _, 1:
            return left
        case Binary("*", term, int(first)), int(second):
            return multiply(term, multiply(first, second))
        case Binary("*", term, int(constant)), _:
            return multiply(multiply(term, right), constant)
    return _binary("*", *((right, left) if _belongs_right(left, right) else (left, right)))


def floor_divide(left: Expression, right: Expression) -> Expression:
    if isinstance(right, int) and right:
        match left:
            case int(value):
                return value // right
            case _ if right == 1:
                return left
            case Binary("*", term, int(factor)) if factor % right == 0:
                return multiply(term, factor // right)
            case Binary("+", first, second) if _divisor(first) % right == 0 or _divisor(second) % right == 0:
                return add(floor_divide(first, right), floor_divide(second, right))
    return _binary("floordiv", left, right)


def ceil_divide(left: Expression, right: Expression) -> Expression:
    if isinstance(right, int) and right:
        match left:
            case int(value):
                return -(-value // right)
            case _ if right == 1:
                return left
            case Binary("*", term, int(factor)) if factor % right == 0:
                return multiply(term, factor // right)
    return _binary("ceildiv", left, right)


def modulo(left: Expression, right: Expression) -> Expression:
    if isinstance(right, int) and right > 0:
        match left:
            case int(value):
                return value % right
            case _ if _divisor(left) % right == 0:
                return 0
            case Binary("+", first, second) if _divisor(first) % right == 0:
                return modulo(second, right)
            case Binary("+", first, second) if _divisor(second) % right == 0:
                return modulo(first, right)
            case Binary("mod", term, int(inner)) if inner > 0 and inner % right == 0:
                return modulo(term, right)
    return _binary("mod", left, right)


BUILDERS = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "floordiv": floor_divide,
    "ceildiv": ceil_divide,
    "mod": modulo,
}


def spell(expression: Expression) -> str:
    match expression:
        case Binary("*", term, -1):
            return f"-{_operand(term)}"
        case Binary("+", left, Binary("*", term, -1)):
            is_sum = isinstance(term, Binary) and term.operator == "+"
            return f"{spell(left)} - {_operand(term) if is_sum else spell(term)}"
        case Binary("+", left, Binary("*", term, int(factor))) if factor < -1:
            return f"{spell(left)} - {_operand(term)} * {-factor}"
        case Binary("+", left, int(constant)) if constant < 0:
            return f"{spell(left)} - {-constant}"
        case Binary("+", left, right):
            return f"{spell(left)} + {spell(right)}"
        case Binary(operator, left, right):
            return f"{_operand(left)} {operator} {_operand(right)}"
    return str(expression)


def _operand(expression: Expression) -> str:
    return f"({spell(expression)})" if isinstance(expression, Binary) else str(expression)
