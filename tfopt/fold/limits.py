"""How large a constant may be. An op that would pass a limit stays as it is."""

from collections.abc import Iterable

from tfopt.ir import FloatType, IntegerType, Operation, Type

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


def _bits(types: Iterable[Type]) -> int:
    return sum(
        (type.size or 0) * type.element.width
        for type in types
        if isinstance(type.element, IntegerType | FloatType)
    )
