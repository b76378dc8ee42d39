"""Reading one size or element, and making a tensor of elements."""

import numpy as np

from tfopt.dialects.tensor import TENSOR
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@TENSOR.kernel("extract")
def extract(tensor: Array, *indices: Array) -> Array:
    position = list(map(int, indices))
    is_inside = all(0 <= index < size for index, size in zip(position, tensor.shape, strict=False))
    require(is_inside, f"reads {position} of a tensor of shape {list(tensor.shape)}")
    return np.asarray(tensor[tuple(position)], tensor.dtype)


@TENSOR.kernel("dim")
def size_of_axis(tensor: Array, axis: Array) -> int:
    require(0 <= axis < tensor.ndim, f"reads size {axis} of a tensor of rank {tensor.ndim}")
    return int(tensor.shape[int(axis)])


@TENSOR.kernel("from_elements")
def from_elements(op: OpView, *elements: Array) -> Array:
    return np.array(elements).reshape(op.result.type.static_shape or ())
