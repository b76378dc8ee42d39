"""Running a region of scalars on whole arrays."""

from collections.abc import Callable, Sequence

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.settings import mnemonic_of
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.planning import Captured, Planner
from tfopt.ir import Operation, Region
from tfopt.ir.arrays import Array
from tfopt.opdefs import is_constant

Combine = Callable[[Sequence[Array]], list[Array]]
"""From an array for each argument of a region, to an array for each result. They broadcast together."""

_UFUNCS: dict[str, np.ufunc] = {
    "add": np.add,
    "and": np.bitwise_and,
    "maximum": np.maximum,
    "minimum": np.minimum,
    "multiply": np.multiply,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}


def _works_on_arrays(op: Operation) -> bool:
    is_elementwise = STABLEHLO.family_of(f"stablehlo.{mnemonic_of(op)}") == "elementwise"
    is_scalar = all(type.shape == () for type in (*op.operand_types, *op.result_types))
    return is_scalar and (is_constant(op) or (is_elementwise and op.dialect in ("stablehlo", "mhlo")))


class ScalarFunction:
    """A planned region. One with only elementwise ops runs once, and any other once for each element.

    `ufunc` is numpy's function for it, if it applies one commutative op to its two arguments.
    """

    def __init__(self, region: Region, planner: Planner) -> None:
        block = region.entry
        self._is_vectorized = all(map(_works_on_arrays, block.ops()[:-1]))
        self._run = (planner.elementwise() if self._is_vectorized else planner).region(region)
        self.argument_dtypes = [dtype_of(type.element) for type in block.argument_types]
        self._result_dtypes = [dtype_of(type.element) for type in block.terminator.operand_types]
        self.ufunc: np.ufunc | None = None
        inner = block.wrapped_op()
        if (
            inner
            and self._is_vectorized
            and len(block.arguments) == 2
            and {*inner.operands} == {*block.arguments}
        ):
            self.ufunc = _UFUNCS.get(mnemonic_of(inner))

    def given(self, captured: Captured) -> Combine:
        return lambda arrays: self._apply(arrays, captured)

    def _apply(self, arrays: Sequence[Array], captured: Captured) -> list[Array]:
        arrays = np.broadcast_arrays(*map(np.asarray, arrays, self.argument_dtypes))
        shape = arrays[0].shape
        if self._is_vectorized:
            return [np.broadcast_to(each, shape) for each in self._run(arrays, captured)]
        results = [np.empty(shape, dtype) for dtype in self._result_dtypes]
        for index in np.ndindex(shape):
            scalars = self._run([np.asarray(array[index]) for array in arrays], captured)
            for result, scalar in zip(results, scalars, strict=True):
                result[index] = scalar
        return results
