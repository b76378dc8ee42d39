"""Ops that tell a shape."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import common_shape, read_vector
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


@TF.kernel("Shape ShapeN")
def shape(*operands: Array) -> list[Array]:
    return [np.array(operand.shape, np.int64) for operand in operands]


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
