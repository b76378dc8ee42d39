"""Ops that order or compare whole lists of elements."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import widened
from tfopt.dialects.tf.kernels.operands import require_rank
from tfopt.ir.arrays import Array


@TF.kernel("ListDiff")
def list_difference(x: Array, y: Array) -> list[Array]:
    require_rank(x, "x", 1)
    require_rank(y, "y", 1)
    kept = np.flatnonzero(np.isin(widened(x), widened(y), invert=True))
    return [x[kept], kept]
