"""How large a constant may be. An op that would pass a limit stays as it is."""

from collections.abc import Iterable, Sequence

from tfopt.ir import Attribute, DenseAttr, DenseStringAttr, FloatType, IntegerType, Operation, Type, Value
from tfopt.ir.elements import byte_width

MAX_OPERAND_BITS = 1 << 30
SMALL_RESULT_BITS = 1 << 16
MAX_GROWTH = 2

MAX_BYTES = 256 << 20
"""The cap on the operands that are read and the results that are built, whatever their declared types."""

MAX_STEPS = 1 << 32
"""The cap on the multiplications in a product or a convolution, and on the elements that a pooling visits."""


def is_small_enough(op: Operation) -> bool:
    """TensorFlow's rule, which sees only integer and float tensors of static shape."""
    operands = _bits(op.operand_types)
    results = _bits(op.result_types)
    return operands <= MAX_OPERAND_BITS and results <= max(SMALL_RESULT_BITS, MAX_GROWTH * operands)


def is_worth_storing(results: Sequence[Value | Attribute], operands: Sequence[Attribute | None]) -> bool:
    """Whether constants, as a file holds them, are small or about as large as those they are made from.

    Unlike `is_small_enough`, this needs no static types, and takes a splat for one element. Large results
    may have wider elements but not more of them, or a chain of folds could double a tensor at every step.
    """
    count, size = _stored(results)
    if 8 * size <= SMALL_RESULT_BITS:
        return True
    count_before, size_before = _stored(operands)
    return count <= count_before and size <= MAX_GROWTH * size_before


def _stored(values: Iterable[Value | Attribute | None]) -> tuple[int, int]:
    """How many elements and bytes the distinct constants hold."""
    count = size = 0
    for value in set(values):
        if isinstance(value, DenseAttr):
            count += len(value.data) // byte_width(value.type.element)
            size += len(value.data)
        elif isinstance(value, DenseStringAttr):
            count += len(value.strings)
            size += len(value.strings) + sum(map(len, value.strings))
    return count, size


def _bits(types: Iterable[Type]) -> int:
    return sum(
        (type.size or 0) * type.element.width
        for type in types
        if isinstance(type.element, IntegerType | FloatType)
    )
