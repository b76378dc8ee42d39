"""Biases, normalisation, losses, and ops on images."""

from tfopt.ir import FloatAttr, Shape
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    Sizes,
    at_least,
    broadcast,
    divide,
    from_numbers,
    length,
    multiply,
    part,
    rank_of,
    replace,
    require,
    same_shape,
    same_size,
    size_at,
    unknown,
    with_rank,
)
from tfopt.shapes.node import Node, RuleTable
from tfopt.shapes.rules.windows import has_channels_first, pack_image, unpack_image

SHAPES = RuleTable()


@SHAPES.on("tf.BiasAdd", "tf.BiasAddV1")
def bias_add(op: Node, x: Shape, bias: Shape) -> Shape:
    axis = _channel_axis(op, x)
    channels = length(bias)
    return replace(x, axis, same_size(size_at(x, axis), channels))


@SHAPES.on("tf.BiasAddGrad")
def bias_add_grad(op: Node, gradient: Shape) -> Shape:
    return (size_at(gradient, _channel_axis(op, gradient)),)


def _channel_axis(op: Node, x: Shape) -> int:
    is_first = has_channels_first(op)
    at_least(x, 3 if is_first else 2)
    return 1 if is_first else -1


@SHAPES.on("tf.FusedBatchNorm", "tf.FusedBatchNormV2", "tf.FusedBatchNormV3")
def batch_norm(op: Node, x: Shape, scale: Shape, offset: Shape, mean: Shape, variance: Shape) -> list[Shape]:
    """The image, four statistics for each channel, and in the third version a scratch space."""
    batch, *spatial, channels = unpack_image(op, x, len(op.string("data_format")))
    factor = op.attr("exponential_avg_factor", FloatAttr).value if op.has("exponential_avg_factor") else 1
    vectors = (scale, offset) if op.flag("is_training") and factor == 1 else (scale, offset, mean, variance)
    channels = same_size(channels, *map(length, vectors))
    results: list[Shape] = [pack_image(op, batch, *spatial, channels), *[(channels,)] * 4, None]
    return results[: op.result_count]


@SHAPES.on("tf.FusedBatchNormGrad", "tf.FusedBatchNormGradV2", "tf.FusedBatchNormGradV3")
def batch_norm_grad(op: Node, gradient: Shape, x: Shape, scale: Shape, *reserved: Shape) -> list[Shape]:
    rank = len(op.string("data_format"))
    op.needs("is_training")
    batch, *spatial, channels = unpack_image(op, gradient, rank)
    channels = same_size(channels, unpack_image(op, x, rank)[-1], *map(length, (scale, *reserved[:2])))
    return [pack_image(op, batch, *spatial, channels), (channels,), (channels,), (0,), (0,)]


@SHAPES.on("tf.BatchNormWithGlobalNormalization")
def global_batch_norm(op: Node, x: Shape, *vectors: Shape) -> Shape:
    *outer, channels = with_rank(x, 4)
    return *outer, same_size(channels, *map(length, vectors))


@SHAPES.on("tf.LRN")
def local_response_norm(op: Node, x: Shape) -> Shape:
    return with_rank(x, 4)


@SHAPES.on("tf.LRNGrad")
def local_response_norm_grad(op: Node, gradient: Shape, x: Shape, y: Shape) -> Shape:
    return same_shape(with_rank(gradient, 4), x, y)


@SHAPES.on("tf.Softmax", "tf.LogSoftmax")
def softmax(op: Node, logits: Shape) -> Shape:
    return at_least(logits, 1)


@SHAPES.on("tf.SoftmaxCrossEntropyWithLogits")
def cross_entropy(op: Node, logits: Shape, labels: Shape) -> list[Shape]:
    """A loss for each row, and the gradient. The operands are matrices, or broadcast to one."""
    both = broadcast(*(unknown(2) if shape is None else shape for shape in (logits, labels)))
    require(rank_of(both) == 2, "Shape must be broadcasted with rank 2")
    return [part(both, 0, 1), both]


@SHAPES.on("tf.SparseSoftmaxCrossEntropyWithLogits")
def sparse_cross_entropy(op: Node, logits: Shape, labels: Shape) -> list[Shape]:
    rows, classes = with_rank(logits, 2)
    rows = same_size(rows, length(labels))
    return [(rows,), (rows, classes)]


@SHAPES.on("tf.InTopKV2")
def in_top_k(op: Node, predictions: Shape, targets: Shape, k: Shape) -> Shape:
    return (same_size(with_rank(predictions, 2)[0], length(targets)),)


@SHAPES.on(*tf_ops("ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor"))
@SHAPES.on("tf.ResizeNearestNeighborGrad", "tf.ScaleAndTranslate")
def resize(op: Node, images: Shape, size: Shape, *transform: Shape) -> Shape:
    """[n, h, w, c]  ->  [n, size..., c]"""
    batch, _, _, channels = with_rank(images, 4)
    return batch, *_height_and_width(op, size, 1), channels


@SHAPES.on("tf.ResizeBilinearGrad", "tf.ResizeBicubicGrad")
def resize_grad(op: Node, gradient: Shape, images: Shape) -> Shape:
    return images


@SHAPES.on("tf.CropAndResize")
def crop_and_resize(op: Node, images: Shape, boxes: Shape, indices: Shape, size: Shape) -> Shape:
    crops, corners = with_rank(boxes, 2)
    same_size(corners, 4)
    return same_size(crops, length(indices)), *_height_and_width(op, size, 3), with_rank(images, 4)[3]


def _height_and_width(op: Node, size: Shape, index: int) -> Sizes:
    same_shape(size, (2,))
    numbers = op.numbers(index)
    return with_rank(None if numbers is None else from_numbers(numbers), 2)


@SHAPES.on("tf.DepthToSpace")
def depth_to_space(op: Node, x: Shape) -> Shape:
    op.needs("data_format")
    block = op.integer("block_size")
    batch, height, width, channels = unpack_image(op, x, 4)
    return pack_image(
        op, batch, multiply(height, block), multiply(width, block), divide(channels, block * block)
    )


@SHAPES.on("tf.SpaceToDepth")
def space_to_depth(op: Node, x: Shape) -> Shape:
    op.needs("data_format")
    block = op.integer("block_size")
    batch, height, width, channels = unpack_image(op, x, 4)
    return pack_image(
        op, batch, divide(height, block), divide(width, block), multiply(channels, block * block)
    )
