"""Ops on batches of matrices."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import blank, read_scalar, require_least_rank
from tfopt.interpreter.policy import allowed_shape, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@TF.kernel("MatrixBandPart")
def band_part(x: Array, lower: Array, upper: Array) -> Array:
    """A negative count keeps the whole triangle."""
    require_least_rank(x, "the input", 2)
    *_, rows, columns = x.shape
    below = read_scalar(lower, "num_lower")
    above = read_scalar(upper, "num_upper")
    require(below <= rows, f"requires num_lower to be at most {rows}, but got {below}")
    require(above <= columns, f"requires num_upper to be at most {columns}, but got {above}")
    require_supported(x.dtype != object, "strings")
    allowed_shape([rows, columns])
    if not x.size:
        return x
    offsets = np.arange(columns) - np.arange(rows)[:, None]
    is_kept = ((below < 0) | (-offsets <= below)) & ((above < 0) | (offsets <= above))
    return np.where(is_kept, x, blank(x))
