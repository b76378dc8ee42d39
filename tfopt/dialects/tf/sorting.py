"""Ops that order elements, or tell them apart."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import length, replace, same_size, size_at, subtract, with_rank
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank


@TF.shape("Unique")
def unique_shape(op: ShapeView, x: Shape) -> list[Shape]:
    length(x)
    return [(None,), x]


@TF.shape("InTopK InTopKV2")
def in_top_k_shape(op: ShapeView, predictions: Shape, targets: Shape, *k: Shape) -> Shape:
    return (same_size(with_rank(predictions, 2)[0], length(targets)),)


@TF.verifier("TopKV2")
def verify_top_k(op: OpView) -> None:
    require(op.operands[0].type.rank != 0, "requires input operand to have at least 1 dimension")
    require(may_have_rank(op.operands[1].type, 0), "requires k operand to be 0D tensor")


@TF.shape("TopKV2")
def top_k_shape(op: ShapeView, x: Shape, k: Shape) -> list[Shape]:
    kept = op.size(1)
    subtract(size_at(x, -1), kept)
    return [replace(x, -1, kept)] * 2


@TF.shape("LowerBound UpperBound")
def bound_shape(op: ShapeView, rows: Shape, values: Shape) -> Shape:
    return with_rank(values, 2)
