"""Comparisons and selections."""

import numpy as np

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.kernels import each_element
from tfopt.ir.arrays import Array
from tfopt.opdefs import require

ARITH.kernel("cmpi cmpf")(each_element)


@ARITH.kernel("select")
def select(condition: Array, x: Array, y: Array) -> Array:
    require(x.shape == y.shape and condition.shape in ((), x.shape), "requires operands of one shape")
    return np.where(condition, x, y)
