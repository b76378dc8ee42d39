"""Ops that sort, search, count, or put values where indices say."""

import math

from tfopt.ir import I32, FloatAttr, FloatType, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.passes.legalize.formulas.table import formula, known_numbers, tf_builder
from tfopt.passes.legalize.formulas.traced import Traced, where


@formula("InTopK InTopKV2")
def in_top_k(op: OpView, scores: Traced, targets: Traced, *k: Traced) -> Traced:
    """Fewer than k scores beat the target's, and all are finite."""
    own = scores.take(targets, 1, batch_rank=1)
    better = (scores > own.expand(1)).astype(I32).sum(1)
    is_valid = (targets >= 0) & (targets < scores.shape[1]) & scores.is_finite().reduce("and", True, 1)
    return is_valid & (better < (k[0].astype(I32) if k else op.integer("k")))


@formula("LowerBound UpperBound")
def bound(op: OpView, ordered: Traced, values: Traced) -> Traced:
    """Count the elements that come before each value."""
    is_before = ordered.expand(1).apply("LT" if op.name == "tf.LowerBound" else "LE", values.expand(2))
    return is_before.astype(op.result.type.element).sum(2)


@formula("Bucketize")
def bucketize(op: OpView, x: Traced) -> Traced:
    """Count the boundaries that x is not below."""
    boundaries = [each.value for each in op.items("boundaries", FloatAttr)]
    if not isinstance(x.element, FloatType):
        boundaries = list(map(math.ceil, boundaries))
    return (~(x.expand(-1) < x.constant(boundaries))).astype(I32).sum(-1)


@formula("SegmentSumV2 SegmentProdV2 SegmentMinV2 SegmentMaxV2")
def sorted_segments(op: OpView, x: Traced, *_: Traced) -> Value:
    name = op.name.replace("tf.", "Unsorted").removesuffix("V2")
    return tf_builder(x).value(name, *op.operands, type=op.result.type)


@formula("Bincount DenseBincount")
def count_in_bins(op: OpView, bins: Traced, _: Traced, weights: Traced) -> Traced:
    size = known_numbers(op, 1, "size")[0]
    weights = weights if all(weights.shape) else weights.full(1, bins.shape)
    if op.name == "tf.Bincount":
        bins, weights = bins.reshape(-1), weights.reshape(-1)
    hits = bins.expand(-1).equals(bins.iota([size], 0, bins.element))
    if op.has("binary_output") and op.flag("binary_output"):
        return hits.reduce("or", False, -2).astype(weights.element)
    return where(hits, weights.expand(-1), 0).sum(-2)


@formula("SparseToDense")
def sparse_to_dense(op: OpView, indices: Traced, _: Traced, values: Traced, default: Traced) -> Value:
    shape = known_numbers(op, 1, "shape")
    rows = indices.reshape(-1, len(shape))
    operands = default.broadcast(shape), rows, values.broadcast(rows.shape[:1])
    type = TensorType(shape, values.element)
    return tf_builder(rows).TensorScatterUpdate(*(each.value for each in operands), type=type)
