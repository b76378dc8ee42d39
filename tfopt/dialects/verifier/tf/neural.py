"""The layers of neural networks."""

from tfopt.dialects.type_rules import broadcast_shapes, can_broadcast
from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import differ, is_rank_below, may_have_rank, require
from tfopt.ir import F32, Operation

RULES = Rules()


def _check_has_channels(op: Operation, name: str) -> None:
    layout = op.string("data_format", "NHWC")
    rank, word = (2, "two") if layout == "NHWC" else (3, "three")
    message = f"requires {name} operand to have rank at least {word} with `{layout}` data format"
    require(op, not is_rank_below(op.operands[0].type, rank), message)


@RULES.on_signature("tf.BiasAdd")
def bias_add(op: Operation) -> None:
    value, bias = op.operand_types
    _check_has_channels(op, "value")
    require(op, may_have_rank(bias, 1), "requires bias operand to have rank exactly one")
    channels = value.shape[1 if op.string("data_format") == "NCHW" else -1] if value.shape else None
    if differ(channels, bias.size):
        found = f"found {channels} and {bias.size}, respectively"
        raise op.op_error(f"requires channel dimension and feature dimension to match; {found}")


@RULES.on_signature("tf.BiasAddGrad")
def bias_add_grad(op: Operation) -> None:
    _check_has_channels(op, "out_backprop")


@RULES.on_signature("tf.FusedBatchNorm")
def fused_batch_norm(op: Operation) -> None:
    for name, type in zip(("x", "scale", "offset", "mean", "variance"), op.operand_types, strict=True):
        rank = 4 if name == "x" else 1
        is_valid = type.rank is None or (type.rank == rank and type.element is F32)
        require(op, is_valid, f"requires {name} to be a {rank}D float tensor")


@RULES.on_signature("tf.MaxPoolGrad")
def max_pool_grad(op: Operation) -> None:
    for name, type in zip(("orig_input", "orig_output", "grad"), op.operand_types, strict=True):
        require(op, may_have_rank(type, 4), f"requires {name} to be rank 4")


@RULES.on_signature("tf.Softmax")
def softmax(op: Operation) -> None:
    require(op, op.operands[0].type.rank != 0, "requires operand to have rank at least 1")


@RULES.on_signature("tf.SoftmaxCrossEntropyWithLogits")
def softmax_cross_entropy(op: Operation) -> None:
    features, labels = op.operand_types
    shape = broadcast_shapes(features.shape, labels.shape)
    is_valid = can_broadcast(features.shape, labels.shape) and (shape is None or len(shape) == 2)
    message = "requires features and labels to be broadcast compatible to rank two"
    require(op, is_valid and features.element is labels.element, message)


@RULES.on_signature("tf.SparseSoftmaxCrossEntropyWithLogits")
def sparse_softmax_cross_entropy(op: Operation) -> None:
    features, labels = op.operand_types
    require(op, may_have_rank(features, 2), "requires features operand of rank two")
    require(op, may_have_rank(labels, 1), "requires labels operand of rank one")
    batch = features.shape[0] if features.shape else None
    require(op, not differ(batch, labels.size), "requires features and labels with matching first dimension")
