"""Ops that tell, change or fill a shape, and those that hand their operands on."""

import math

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, allowed_shape, axis_in, require, scalar, vector
from tfopt.dialects.tf.kernels.numbers import is_integer, rounded, widened
from tfopt.ir.arrays import Array

KERNELS = KernelTable()


@KERNELS.on("IdentityN PreventGradient Snapshot StopGradient")
def forward(node: Node, *operands: Array) -> list[Array]:
    return list(operands)


@KERNELS.on("EnsureShape")
def ensure_shape(node: Node, x: Array) -> Array:
    if node["shape"] is not None:
        require(all(wanted in (None, size) for wanted, size in zip(node["shape"], x.shape, strict=True)))
    return x


@KERNELS.on("Shape ShapeN")
def shape(node: Node, *operands: Array) -> list[Array]:
    return [np.array(operand.shape, np.int64) for operand in operands]


@KERNELS.on("Size")
def size(node: Node, x: Array) -> int:
    return x.size


@KERNELS.on("Rank")
def rank(node: Node, x: Array) -> int:
    return x.ndim


@KERNELS.on("Reshape")
def reshape(node: Node, x: Array, shape: Array) -> Array:
    """An inferred size is worked out from the sizes that are not 0, if the target has one that is."""
    sizes = vector(np.atleast_1d(shape))
    require(min(sizes, default=0) >= -1 and sizes.count(-1) <= 1)
    if -1 in sizes and 0 in sizes:
        sizes[sizes.index(-1)] = math.prod(filter(None, x.shape)) // -math.prod(filter(None, sizes))
    return x.reshape(sizes)


@KERNELS.on("ExpandDims")
def expand_dims(node: Node, x: Array, axis: Array) -> Array:
    return np.expand_dims(x, axis.item())


@KERNELS.on("Squeeze")
def squeeze(node: Node, x: Array) -> Array:
    axes = {axis_in(axis, x.ndim) for axis in node["squeeze_dims"]}
    return x.squeeze(tuple(axes) or None)


@KERNELS.on("Transpose")
def transpose(node: Node, x: Array, permutation: Array) -> Array:
    return x.transpose(vector(permutation))


@KERNELS.on("InvertPermutation")
def invert_permutation(node: Node, permutation: Array) -> Array:
    require(permutation.ndim == 1 and (np.sort(permutation) == np.arange(permutation.size)).all())
    return np.argsort(permutation)


@KERNELS.on("ReverseV2")
def reverse(node: Node, x: Array, axes: Array) -> Array:
    return np.flip(x, tuple(vector(axes)))


@KERNELS.on("Fill")
def fill(node: Node, sizes: Array, value: Array) -> Array:
    require(value.ndim <= 1)
    return np.broadcast_to(value.reshape(()), allowed_shape(vector(np.atleast_1d(sizes)), value))


@KERNELS.on("ZerosLike OnesLike")
def fill_like(node: Node, x: Array) -> Array:
    value = b"" if x.dtype == object else node.name == "OnesLike"
    return np.broadcast_to(np.array(value, x.dtype), x.shape)


@KERNELS.on("BroadcastTo")
def broadcast_to(node: Node, x: Array, shape: Array) -> Array:
    return np.broadcast_to(x, allowed_shape(vector(shape), x))


@KERNELS.on("BroadcastArgs")
def broadcast_args(node: Node, first: Array, second: Array) -> Array:
    return np.array(np.broadcast_shapes(vector(first), vector(second)), np.int64)


@KERNELS.on("Tile")
def tile(node: Node, x: Array, multiples: Array) -> Array:
    counts = vector(multiples)
    require(min(counts, default=0) >= 0 and x.dtype != np.uint16)
    shape = allowed_shape((size * count for size, count in zip(x.shape, counts, strict=True)), x)
    return np.tile(x, counts) if math.prod(shape) else np.empty(shape, x.dtype)


@KERNELS.on("Range")
def range_(node: Node, *bounds: Array) -> Array:
    start, limit, delta = map(scalar, bounds)
    require(delta != 0 and (start <= limit if delta > 0 else start >= limit))
    if is_integer(bounds[0]):
        require(max(start, limit, delta) < 1 << 8 * bounds[0].itemsize - 1)  # TensorFlow reads them as signed
        allowed_shape([-((start - limit) // delta)])
        return np.arange(start, limit, delta, dtype=np.int64)
    first, last, step = map(widened, bounds)

    def in_own_type(numbers: Array) -> Array:
        return widened(rounded(numbers, bounds[0]))

    [count] = allowed_shape([math.ceil(abs(in_own_type(in_own_type(last - first) / step)))])
    return np.asarray(first + in_own_type(in_own_type(np.arange(count)) * step))


@KERNELS.on("DepthToSpace SpaceToDepth")
def move_blocks(node: Node, x: Array) -> Array:
    require(node["data_format"] == "NHWC")
    block = node["block_size"]
    batch, height, width, depth = x.shape
    if node.name == "DepthToSpace":
        parts = x.reshape(batch, height, width, block, block, depth // block**2)
        return parts.swapaxes(2, 3).reshape(batch, height * block, width * block, depth // block**2)
    parts = x.reshape(batch, height // block, block, width // block, block, depth)
    return parts.swapaxes(2, 3).reshape(batch, height // block, width // block, depth * block**2)
