"""The ops that multiply by weights, and where in those weights each channel of the result comes from."""

from typing import NamedTuple

from tfopt.ir import Operation, Value

_BATCHED = ("tf.BatchMatMul", "tf.BatchMatMulV2", "tf.BatchMatMulV3")
_RESHAPES = ("tf.Reshape", "tf.Squeeze", "tf.ExpandDims", "tf.BatchToSpaceND")
_MOST_RESHAPES = 4


class Product(NamedTuple):
    op: Operation
    """Its second operand is the weights."""
    rank: int
    axis: int
    """That of the channels, in a value of that rank."""
    channels: int
    scale_shape: tuple[int, ...]
    """The shape in which a vector of factors for the channels multiplies the weights."""
    is_shared: bool = False
    """Whether others would see a change of the weights."""


def product_behind(value: Value) -> Product | None:
    """The product that gives the value, perhaps through reshapes that keep the last axis as it is."""
    is_shared = not value.has_one_use()
    source = value
    for _ in range(_MOST_RESHAPES):
        if (reshape := source.defined_by(*_RESHAPES)) is None or not _keeps_last_axis(reshape):
            break
        source = reshape.operands[0]
        is_shared |= not source.has_one_use()
    product = _product(source.op) if source.op else None
    if product is None or source is value:
        return product and product._replace(is_shared=is_shared)
    rank = value.type.rank
    if product.axis != product.rank - 1 or rank is None or rank < 2:
        return None
    return product._replace(rank=rank, axis=rank - 1, is_shared=is_shared)


def _keeps_last_axis(op: Operation) -> bool:
    before, after = op.operands[0].type.shape, op.result.type.shape
    if not before or not after or before[-1] is None or before[-1] != after[-1]:
        return False
    return op.name != "tf.BatchToSpaceND" or op.operands[1].type.shape == (len(before) - 2,)


def _product(op: Operation) -> Product | None:
    shape = op.operands[1].type.static_shape if len(op.operands) > 1 else None
    if shape is None or len(shape) < 2:
        return None
    rank = len(shape)
    axis = 1 if op.string("data_format", "").startswith("NC") else rank - 1
    if op.name in ("tf.Conv2D", "tf.Conv3D"):
        return Product(op, rank, axis, shape[-1], (-1,))
    if op.name == "tf.DepthwiseConv2dNative":
        return Product(op, rank, axis, shape[-2] * shape[-1], shape[-2:])
    if op.name in ("tf.Conv2DBackpropInput", "tf.Conv3DBackpropInputV2"):
        is_ungrouped = op.result.type.rank == rank and (op.result.type.shape or ())[axis] == shape[-2]
        return Product(op, rank, axis, shape[-2], (-1, 1)) if is_ungrouped else None
    result_rank = 2 if op.name == "tf.MatMul" else op.result.type.rank if op.name in _BATCHED else None
    if result_rank is None:
        return None
    if op.flag("transpose_b") or op.flag("adj_y"):
        return Product(op, result_rank, result_rank - 1, shape[-2], (-1, 1))
    return Product(op, result_rank, result_rank - 1, shape[-1], (-1,))


def is_grouped_convolution(value: Value) -> bool:
    """Whether the value is the result of one, squeezed or not."""
    squeeze = value.defined_by("tf.Squeeze")
    if (op := (squeeze.operands[0] if squeeze else value).defined_by("tf.Conv2D")) is None:
        return False
    image, weights = (each.type.shape for each in op.operands)
    return bool(image and weights and image[-1] and weights[-2] and image[-1] != weights[-2])
