"""Reading the short vectors of integers that spell shapes and axes."""

from collections.abc import Sequence

from tfopt.inference.algebra import MAX_RANK, Size
from tfopt.ir import Attribute, DenseAttr, IntegerType, Value
from tfopt.opdefs import constant_of


def few_integers_of(constant: Attribute | None) -> list[int] | None:
    """The elements of an integer constant that is small enough to describe axes."""
    if isinstance(constant, DenseAttr) and isinstance(constant.type.element, IntegerType):
        return constant.values() if constant.size <= 2 * MAX_RANK else None
    return None


def literal_integers(value: Value) -> list[int] | None:
    """Likewise for the result of a constant op. What inference has worked out does not count."""
    return few_integers_of(constant_of(value))


def vector_length(value: Value) -> int | None:
    shape = value.type.shape
    return shape[0] if shape is not None and len(shape) == 1 else None


def element_at(numbers: Sequence[Size] | None, index: int) -> Size:
    return numbers[index] if numbers is not None and 0 <= index < len(numbers) else None
