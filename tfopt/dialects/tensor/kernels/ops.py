"""Reading one element."""

import numpy as np

from tfopt.dialects.tensor import TENSOR
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@TENSOR.kernel("extract")
def extract(tensor: Array, *indices: Array) -> Array:
    position = list(map(int, indices))
    is_inside = all(0 <= index < size for index, size in zip(position, tensor.shape, strict=False))
    require(is_inside, f"reads {position} of a tensor of shape {list(tensor.shape)}")
    return np.asarray(tensor[tuple(position)], tensor.dtype)
