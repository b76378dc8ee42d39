"""Ops that tell a shape."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import common_shape, read_scalar, read_vector
from tfopt.dialects.tf.kernels.variables import variable_of
from tfopt.inference.algebra import axis_in
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@TF.kernel("Shape ShapeN")
def shape(*operands: Array) -> list[Array]:
    return [np.array(operand.shape, np.int64) for operand in operands]


@TF.kernel("TensorListElementShape")
def list_element_shape(handle: Array) -> Array:
    from tfopt.dialects.tf.kernels.lists import list_in

    known = list_in(handle).shape
    return np.array(-1 if known is None else [-1 if size is None else size for size in known], np.int64)


@TF.kernel("Size")
def size(x: Array) -> int:
    return x.size


@TF.kernel("Rank")
def rank(x: Array) -> int:
    return x.ndim


@TF.kernel("BroadcastArgs")
def broadcast_args(first: Array, second: Array) -> Array:
    shapes = tuple(read_vector(first, "s0")), tuple(read_vector(second, "s1"))
    require((first >= 0).all() and (second >= 0).all(), "requires sizes that are not negative")
    return np.array(common_shape(*shapes), np.int64)


@TF.kernel("BroadcastGradientArgs")
def broadcast_gradient_args(first: Array, second: Array) -> list[Array]:
    """The axes along which the gradient of each operand is summed."""
    rank = broadcast_args(first, second).size
    if np.array_equal(first, second):
        return [np.zeros(0), np.zeros(0)]
    return [
        np.flatnonzero(np.concatenate([np.ones(rank - sizes.size), sizes]) == 1) for sizes in (first, second)
    ]


@TF.kernel("ConcatOffset")
def concat_offsets(along: Array, *shapes: Array) -> list[Array]:
    sizes = np.array([read_vector(each, "every shape", shapes[0].size) for each in shapes])
    axis = axis_in(read_scalar(along, "the axis"), sizes.shape[1])
    require(
        not np.delete(sizes - sizes[0], axis, 1).any(), f"requires shapes that differ only on axis {axis}"
    )
    offsets = np.zeros_like(sizes)
    offsets[1:, axis] = sizes[:-1, axis].cumsum()
    return list(offsets)


@TF.kernel("VariableShape")
def variable_shape(resource: Array) -> Array:
    return np.array(variable_of(resource).read().shape, np.int64)
