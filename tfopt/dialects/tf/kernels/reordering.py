"""Ops that move elements to other places."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import distinct_axes, read_vector, require_rank
from tfopt.dialects.tf.kernels.sliding import read_image, write_image
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@TF.kernel("Transpose")
def transpose(x: Array, permutation: Array) -> Array:
    return x.transpose(distinct_axes(read_vector(permutation, "the permutation", x.ndim), x.ndim))


@TF.kernel("InvertPermutation")
def invert_permutation(permutation: Array) -> Array:
    require_rank(permutation, "the permutation", 1)
    count = permutation.size
    require((np.sort(permutation) == np.arange(count)).all(), f"requires a permutation of [0, {count})")
    return np.argsort(permutation)


@TF.kernel("ReverseV2")
def reverse(x: Array, axes: Array) -> Array:
    return np.flip(x, distinct_axes(read_vector(axes, "the axes"), x.ndim))


@TF.kernel("DepthToSpace")
def depth_to_space(op: OpView, x: Array, *, block_size: int) -> Array:
    image = read_image(op, x, 4)
    batch, height, width, depth = image.shape
    channels, left = divmod(depth, block_size**2)
    require(not left, f"requires a depth that is a multiple of {block_size**2}, but got {depth}")
    parts = image.reshape(allowed_shape([batch, height, width, block_size, block_size, channels], x))
    return write_image(
        op, parts.swapaxes(2, 3).reshape(batch, height * block_size, width * block_size, channels)
    )


@TF.kernel("SpaceToDepth")
def space_to_depth(op: OpView, x: Array, *, block_size: int) -> Array:
    image = read_image(op, x, 4)
    batch, height, width, depth = image.shape
    require(
        height % block_size == width % block_size == 0,
        f"requires a height and a width that are multiples of {block_size}, but got {height} and {width}",
    )
    rows, columns = height // block_size, width // block_size
    parts = image.reshape(allowed_shape([batch, rows, block_size, columns, block_size, depth], x))
    return write_image(op, parts.swapaxes(2, 3).reshape(batch, rows, columns, depth * block_size**2))
