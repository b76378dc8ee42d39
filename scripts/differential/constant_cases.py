"""Random ops whose operands all have values, for diff_folding.py and diff_kernels.py."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from shape_drawing import ELEMENTS, Case, Constant, Operand, shape_of

from tfopt.dialects.tf.registry import AttrDef
from tfopt.interpreter.kernels import is_inexact
from tfopt.ir import STRING, Type, dtypes
from tfopt.ir.arrays import from_array, numpy_dtype

TYPES = {
    str(dtypes.ELEMENTS[name]): name
    for name in (
        *("DT_BOOL", "DT_STRING", "DT_HALF", "DT_BFLOAT16", "DT_FLOAT", "DT_DOUBLE"),
        *("DT_COMPLEX64", "DT_COMPLEX128"),
        *(f"DT_{sign}INT{width}" for sign in ("", "U") for width in (8, 16, 32, 64)),
    )
}
ELEMENTS.update({name: spelled for spelled, name in TYPES.items()})
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, math.inf, -math.inf, math.nan, 1e-40, -1e-310, 3e38, 1e-20]


class ConstantCase(Case):
    """A case whose operands are all constants."""

    def blur(self, shape: Sequence[int]) -> list[int | None]:
        return list(shape)

    def _any_value(self, attribute: AttrDef) -> Any:
        if attribute.type == "type":
            allowed = [name for name in attribute.allowed or TYPES.values() if name in TYPES.values()]
            if "DT_FLOAT" in allowed and self.chance(0.4):
                return "DT_FLOAT"
            return self.random.choice(allowed or attribute.allowed)
        if attribute.type == "bool":
            return self.chance(0.3)
        if attribute.type == "string" and attribute.allowed:
            return self.random.choice(attribute.allowed)
        return super()._any_value(attribute)

    def _operand(self, operand: Operand, element: str) -> tuple[str, str]:
        type = dtypes.ELEMENTS[TYPES[element]]
        array = self.array(operand, type)
        with np.errstate(all="ignore"):
            if array.dtype.kind == "f" and not array.astype(numpy_dtype(type)).any():
                array = abs(array)  # TensorFlow loses the sign of a constant that is -0.0 throughout
            constant = from_array(array, type)
        return self._define("Const", [], f"value = {constant}", str(constant.type))

    def array(self, operand: Operand, element: Type) -> np.ndarray:
        if isinstance(operand, np.ndarray | np.generic):
            return np.asarray(operand)
        if isinstance(operand, Constant):
            return np.array(operand.value, object if element is STRING else None).reshape(
                shape_of(operand.value)
            )
        return self._values(math.prod(operand), element).reshape(operand)

    def _values(self, count: int, element: Type) -> np.ndarray:
        generator, dtype = np.random.default_rng(self.random.getrandbits(32)), numpy_dtype(element)
        if element is STRING:
            return generator.choice(np.array([b"", b"a", b"b\0"], object), count)
        if dtype.kind in "biu":
            if dtype.kind != "b" and self.chance(0.2):
                return generator.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, count, dtype, True)
            return generator.integers(*self.random.choice([(0, 2), (0, 2), (1, 4), (-7, 8)]), count)
        numbers = generator.normal(0, 2, (2, count))
        if dtype.kind == "c":
            return numbers[0] + 1j * numbers[1]
        if self.chance(0.3):
            return np.where(numbers[1] > 0, generator.choice(self.special_numbers(), count), numbers[0])
        return numbers[0]

    def special_numbers(self) -> list[float]:
        return SPECIAL[:9] if is_inexact(f"tf.{self.name}") else SPECIAL
