"""Ops that change a shape, or repeat elements to fill one."""

import math

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import common_shape, read_only_element, read_vector
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.policy import MOST_AXES, allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@TF.kernel("Reshape")
def reshape(x: Array, shape: Array) -> Array:
    """An inferred size is worked out from the sizes that are not 0, if the target has one that is."""
    sizes = read_vector(np.atleast_1d(shape), "the shape")
    require_supported(len(sizes) <= MOST_AXES, f"over {MOST_AXES} axes")
    misfit = f"cannot give the shape {sizes} to a tensor of shape {list(x.shape)}"
    require(min(sizes, default=0) >= -1 and sizes.count(-1) <= 1, misfit)
    if -1 in sizes:
        count = math.prod(filter(None, x.shape)) if 0 in sizes else x.size
        sizes[sizes.index(-1)] = count // -math.prod(filter(None, sizes))
    require(math.prod(sizes) == x.size, misfit)
    return x.reshape(allowed_shape(sizes, x))


@TF.kernel("ExpandDims")
def expand_dims(x: Array, axis: Array) -> Array:
    return np.expand_dims(x, axis_in(read_only_element(axis, "the axis"), x.ndim + 1))


@TF.kernel("Squeeze")
def squeeze(x: Array, *, squeeze_dims: list[int]) -> Array:
    axes = sorted({axis_in(axis, x.ndim) for axis in squeeze_dims})
    require(all(x.shape[axis] == 1 for axis in axes), f"cannot squeeze axes {axes} of shape {list(x.shape)}")
    return x.squeeze(tuple(axes) or None)


@TF.kernel("BroadcastTo")
def broadcast_to(x: Array, shape: Array) -> Array:
    sizes = allowed_shape(read_vector(shape, "the shape"), x)
    require(common_shape(x.shape, sizes) == sizes, f"cannot broadcast {list(x.shape)} to {list(sizes)}")
    return np.broadcast_to(x, sizes)


@TF.kernel("Tile")
def tile(x: Array, multiples: Array) -> Array:
    counts = read_vector(multiples, "multiples", x.ndim)
    require(min(counts, default=0) >= 0, f"requires multiples that are not negative, but got {counts}")
    require_certain(lambda: x.dtype != np.uint16, "ui16 elements")
    shape = allowed_shape((size * count for size, count in zip(x.shape, counts, strict=True)), x)
    return np.tile(x, counts) if math.prod(shape) else np.empty(shape, x.dtype)
