"""The kernels of the arith dialect, which compute each element just as a fold would."""

from typing import Any

import numpy as np

from tfopt.dialects.arith.constants import is_computable
from tfopt.dialects.arith.elementwise import compute
from tfopt.interpreter.policy import require_certain, require_supported
from tfopt.ir import FloatType, IntegerType, Type
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView, require


def each_element(op: OpView, *operands: Array) -> list[Array]:
    require_certain(lambda: False, "operands that its fold declines")
    require_supported(is_computable(op.operation), "this rounding or precision")
    require(len({each.shape for each in operands}) == 1, "requires operands of one shape")
    kind = float if isinstance(op.element(0), FloatType) else int
    columns = [map(kind, each.ravel().tolist()) for each in operands]
    rows = [compute(op.operation, *row) for row in zip(*columns, strict=True)]
    return [
        _array([row[result.index] for row in rows], result.type.element).reshape(operands[0].shape)
        for result in op.results
    ]


def _array(numbers: list[Any], element: Type) -> Array:
    wrapped = list(map(element.wrap, numbers)) if isinstance(element, IntegerType) else numbers
    return np.array(wrapped, numpy_dtype(element))
