"""Biases, normalization, softmax and losses."""

from tfopt.dialects.tf import TF
from tfopt.ir import F32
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


@TF.verifier("BiasAddGrad")
def verify_bias_add_grad(op: OpView) -> None:
    _check_has_channels(op, "out_backprop")


@TF.verifier("FusedBatchNorm")
def verify_fused_batch_norm(op: OpView) -> None:
    for name, type in zip(("x", "scale", "offset", "mean", "variance"), op.operand_types, strict=True):
        rank = 4 if name == "x" else 1
        is_valid = type.rank is None or (type.rank == rank and type.element is F32)
        require(is_valid, f"requires {name} to be a {rank}D float tensor")


@TF.verifier("Softmax")
def verify_softmax(op: OpView) -> None:
    require(op.operands[0].type.rank != 0, "requires operand to have rank at least 1")


@TF.verifier("SoftmaxCrossEntropyWithLogits")
def verify_softmax_cross_entropy(op: OpView) -> None:
    features, labels = op.operand_types
    shape = broadcast_shapes(features.shape, labels.shape)
    is_valid = can_broadcast(features.shape, labels.shape) and (shape is None or len(shape) == 2)
    message = "requires features and labels to be broadcast compatible to rank two"
    require(is_valid and features.element is labels.element, message)


@TF.verifier("SparseSoftmaxCrossEntropyWithLogits")
def verify_sparse_softmax_cross_entropy(op: OpView) -> None:
    features, labels = op.operand_types
    require(may_have_rank(features, 2), "requires features operand of rank two")
    require(may_have_rank(labels, 1), "requires labels operand of rank one")
    batch = features.shape[0] if features.shape else None
    require(not differ(batch, labels.size), "requires features and labels with matching first dimension")
