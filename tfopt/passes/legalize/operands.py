"""What lowerings ask of their operands. Each function raises a `Refusal` that says what is missing."""

import math

from tfopt.inference.algebra import Sizes, axis_in
from tfopt.ir import F32, I1, I32, ComplexType, FloatType, IntegerType, Type, Value
from tfopt.opdefs import OpView, Refusal, require


def require_numbers(*values: Value) -> None:
    for value in values:
        if not isinstance(value.type.element, IntegerType | FloatType | ComplexType):
            raise Refusal(f"has a value of type '{value.type}', which HLO lacks")


def ranked_shape(value: Value) -> Sizes:
    if value.type.shape is None:
        raise Refusal(f"requires a known rank, but has '{value.type}'")
    return value.type.shape


def rank(value: Value) -> int:
    return len(ranked_shape(value))


def static_shape(value: Value) -> tuple[int, ...]:
    if value.type.static_shape is None:
        raise Refusal(f"requires known sizes, but has '{value.type}'")
    return value.type.static_shape


def known_size(value: Value, axis: int) -> int:
    shape = ranked_shape(value)
    size = shape[axis_in(axis, len(shape))]
    if size is None:
        raise Refusal(f"requires a known size on axis {axis}, but has '{value.type}'")
    return size


def constant_list(op: OpView, name: str) -> list[int]:
    numbers = op.numbers(name)
    if numbers is None:
        raise Refusal(f"requires a constant '{name}'")
    return numbers


def constant_number(op: OpView, name: str) -> int:
    numbers = constant_list(op, name)
    require(len(numbers) == 1, f"requires one number as '{name}'")
    return numbers[0]


def constant_pairs(op: OpView, name: str) -> list[tuple[int, int]]:
    numbers = constant_list(op, name)
    require(len(numbers) % 2 == 0, f"requires pairs as '{name}'")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def constant_axis(op: OpView, name: str, of: Value) -> int:
    return axis_in(constant_number(op, name), rank(of))


def constant_axes(op: OpView, name: str, of: Value) -> list[int]:
    """In ascending order, and each once."""
    return sorted({axis_in(axis, rank(of)) for axis in constant_list(op, name)})


def is_float(value: Value) -> bool:
    return isinstance(value.type.element, FloatType)


def is_complex(value: Value) -> bool:
    return isinstance(value.type.element, ComplexType)


def is_unsigned(value: Value) -> bool:
    element = value.type.element
    return isinstance(element, IntegerType) and element.sign == "u"


def limits(element: Type) -> tuple[float, float]:
    """The least and the greatest value, which for floats are infinite."""
    if not isinstance(element, IntegerType):
        require(isinstance(element, FloatType), f"cannot order values of type '{element}'")
        return -math.inf, math.inf
    if element is I1 or element.sign == "u":
        return 0, (1 << element.width) - 1
    return -(1 << element.width - 1), (1 << element.width - 1) - 1


def finite_limits(element: Type) -> tuple[float, float]:
    if not isinstance(element, FloatType):
        return limits(element)
    greatest = element.format.to_float(element.format.to_bits(math.inf) - 1)
    return -greatest, greatest


def accumulator(element: Type, widens_integers: bool = False) -> Type:
    """The type in which to sum such elements."""
    if isinstance(element, FloatType) and element.width < 32:
        return F32
    return I32 if widens_integers and isinstance(element, IntegerType) and element.width < 32 else element
