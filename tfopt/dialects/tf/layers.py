"""Biases, normalization, softmax and losses."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.image_layout import has_channels_first, pack_image, unpack_image
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    at_least,
    broadcast,
    length,
    part,
    rank_of,
    replace,
    same_shape,
    same_size,
    size_at,
    unknown,
    with_rank,
)
from tfopt.ir import F32, FloatAttr, Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import broadcast_shapes, can_broadcast, differ, is_rank_below, may_have_rank


def _check_has_channels(op: OpView, name: str) -> None:
    layout = op.string("data_format")
    rank, word = (2, "two") if layout == "NHWC" else (3, "three")
    message = f"requires {name} operand to have rank at least {word} with `{layout}` data format"
    require(not is_rank_below(op.operands[0].type, rank), message)


@TF.verifier("BiasAdd")
def verify_bias_add(op: OpView) -> None:
    value, bias = op.operand_types
    _check_has_channels(op, "value")
    require(may_have_rank(bias, 1), "requires bias operand to have rank exactly one")
    channels = value.shape[1 if op.string("data_format") == "NCHW" else -1] if value.shape else None
    if differ(channels, bias.size):
        found = f"found {channels} and {bias.size}, respectively"
        raise Refusal(f"requires channel dimension and feature dimension to match; {found}")


def _channel_axis(op: ShapeView, x: Shape) -> int:
    is_first = has_channels_first(op)
    at_least(x, 3 if is_first else 2)
    return 1 if is_first else -1


@TF.shape("BiasAdd BiasAddV1")
def bias_add_shape(op: ShapeView, x: Shape, bias: Shape) -> Shape:
    axis = _channel_axis(op, x)
    channels = length(bias)
    return replace(x, axis, same_size(size_at(x, axis), channels))


@TF.verifier("BiasAddGrad")
def verify_bias_add_grad(op: OpView) -> None:
    _check_has_channels(op, "out_backprop")


@TF.shape("BiasAddGrad")
def bias_add_grad_shape(op: ShapeView, gradient: Shape) -> Shape:
    return (size_at(gradient, _channel_axis(op, gradient)),)


@TF.verifier("FusedBatchNorm")
def verify_fused_batch_norm(op: OpView) -> None:
    for name, type in zip(("x", "scale", "offset", "mean", "variance"), op.operand_types, strict=True):
        rank = 4 if name == "x" else 1
        is_valid = type.rank is None or (type.rank == rank and type.element is F32)
        require(is_valid, f"requires {name} to be a {rank}D float tensor")


@TF.shape("FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3")
def batch_norm_shape(
    op: ShapeView, x: Shape, scale: Shape, offset: Shape, mean: Shape, variance: Shape
) -> list[Shape]:
    """The image, four statistics for each channel, and in the third version a scratch space."""
    batch, *spatial, channels = unpack_image(op, x, len(op.string("data_format")))
    factor = op.attr("exponential_avg_factor", FloatAttr).value if op.has("exponential_avg_factor") else 1
    vectors = (scale, offset) if op.flag("is_training") and factor == 1 else (scale, offset, mean, variance)
    channels = same_size(channels, *map(length, vectors))
    results: list[Shape] = [pack_image(op, batch, *spatial, channels), *[(channels,)] * 4, None]
    return results[: len(op.results)]


@TF.shape("FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3")
def batch_norm_grad_shape(
    op: ShapeView, gradient: Shape, x: Shape, scale: Shape, *reserved: Shape
) -> list[Shape]:
    rank = len(op.string("data_format"))
    op.needs("is_training")
    batch, *spatial, channels = unpack_image(op, gradient, rank)
    channels = same_size(channels, unpack_image(op, x, rank)[-1], *map(length, (scale, *reserved[:2])))
    return [pack_image(op, batch, *spatial, channels), (channels,), (channels,), (0,), (0,)]


@TF.shape("BatchNormWithGlobalNormalization")
def global_batch_norm_shape(op: ShapeView, x: Shape, *vectors: Shape) -> Shape:
    *outer, channels = with_rank(x, 4)
    return *outer, same_size(channels, *map(length, vectors))


@TF.shape("LRN")
def local_response_norm_shape(op: ShapeView, x: Shape) -> Shape:
    return with_rank(x, 4)


@TF.shape("LRNGrad")
def local_response_norm_grad_shape(op: ShapeView, gradient: Shape, x: Shape, y: Shape) -> Shape:
    return same_shape(with_rank(gradient, 4), x, y)


@TF.verifier("Softmax")
def verify_softmax(op: OpView) -> None:
    require(op.operands[0].type.rank != 0, "requires operand to have rank at least 1")


@TF.shape("Softmax LogSoftmax")
def softmax_shape(op: ShapeView, logits: Shape) -> Shape:
    return at_least(logits, 1)


@TF.verifier("SoftmaxCrossEntropyWithLogits")
def verify_softmax_cross_entropy(op: OpView) -> None:
    features, labels = op.operand_types
    shape = broadcast_shapes(features.shape, labels.shape)
    is_valid = can_broadcast(features.shape, labels.shape) and (shape is None or len(shape) == 2)
    message = "requires features and labels to be broadcast compatible to rank two"
    require(is_valid and features.element is labels.element, message)


@TF.shape("SoftmaxCrossEntropyWithLogits")
def cross_entropy_shape(op: ShapeView, logits: Shape, labels: Shape) -> list[Shape]:
    """A loss for each row, and the gradient. The operands are matrices, or broadcast to one."""
    both = broadcast(*(unknown(2) if shape is None else shape for shape in (logits, labels)))
    require(rank_of(both) == 2, "Shape must be broadcasted with rank 2")
    return [part(both, 0, 1), both]


@TF.verifier("SparseSoftmaxCrossEntropyWithLogits")
def verify_sparse_softmax_cross_entropy(op: OpView) -> None:
    features, labels = op.operand_types
    require(may_have_rank(features, 2), "requires features operand of rank two")
    require(may_have_rank(labels, 1), "requires labels operand of rank one")
    batch = features.shape[0] if features.shape else None
    require(not differ(batch, labels.size), "requires features and labels with matching first dimension")


@TF.shape("SparseSoftmaxCrossEntropyWithLogits")
def sparse_cross_entropy_shape(op: ShapeView, logits: Shape, labels: Shape) -> list[Shape]:
    rows, classes = with_rank(logits, 2)
    rows = same_size(rows, length(labels))
    return [(rows,), (rows, classes)]
