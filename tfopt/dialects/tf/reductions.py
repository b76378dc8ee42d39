"""Reductions and scans, along axes or by segments."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    SCALAR,
    at_most,
    axis_in,
    join,
    length,
    part,
    rank_of,
    replace,
    same_shape,
    scalars,
    unknown,
)
from tfopt.inference.common_rules import same_as_first, scalar_of_operand
from tfopt.interpreter.folds import Folded
from tfopt.ir import Shape
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank

TF.shape("L2Loss")(scalar_of_operand)
TF.shape("Cumprod Cumsum CumulativeLogsumexp")(same_as_first)


@TF.verifier("All Any")
def verify_logical_reduction(op: OpView) -> None:
    input, axes = op.operands
    if not may_have_rank(axes.type, 0, 1):
        raise op.error("dimensions can only be 0D or 1D tensor")
    rank = input.type.rank
    for index, axis in enumerate(op.numbers("reduction_indices") or ()):
        if rank is not None and axes.type.rank is not None and not -rank <= axis < rank:
            raise op.error(f"{index}-th dimension should be in the range of [-{rank}, {rank})")


@TF.shape("All Any EuclideanNorm Max Mean Min Prod Sum")
def reduction_shape(op: ShapeView, x: Shape, indices: Shape) -> Shape:
    if op.producer >= 21:
        at_most(indices, 1)
    keep_dims = op.flag("keep_dims")
    listed = op.numbers(1)
    if x is None or listed is None:
        return unknown(rank_of(x)) if keep_dims else None
    axes = {axis_in(axis, len(x)) for axis in listed}
    return tuple(1 if axis in axes else size for axis, size in enumerate(x) if keep_dims or axis not in axes)


@TF.fold("Sum")
def sum_over_no_axis(op: OpView) -> Folded:
    """sum(x)  =>  x, when the types show that no axis goes"""
    x = op.operands[0]
    return x if x.type is op.result.type and x.type.rank is not None and not op.flag("keep_dims") else None


@TF.shape("ArgMax ArgMin")
def arg_reduction_shape(op: ShapeView, x: Shape, dimension: Shape) -> Shape:
    scalars(dimension)
    if x is None:
        return None
    if len(x) <= 1:
        return SCALAR
    axis = op.number(1)
    return unknown(len(x) - 1) if axis is None else replace(x, axis)


@TF.shape("SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum")
def segment_reduction_shape(op: ShapeView, data: Shape, ids: Shape) -> Shape:
    length(ids)
    return replace(data, 0, None)


@TF.verifier("UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum")
def verify_unsorted_segments(op: OpView) -> None:
    data, ids, count = op.operand_types
    require(may_have_rank(count, 0), "number of segments should be a 0-D tensor")
    if data.shape is not None and ids.shape is not None:
        message = "requires segment ids rank to be less than or equal to data's rank"
        require(len(ids.shape) <= len(data.shape), message)
        for axis, (size, data_size) in enumerate(zip(ids.shape, data.shape, strict=False)):
            if differ(size, data_size):
                rule = "requires segment ids shape to be a prefix of data shape"
                raise Refusal(f"{rule}, but dimension #{axis} differs: {size} vs. {data_size}")
    require((op.number(2) or 0) >= 0, "num of segments cannot be negative")


@TF.shape("SegmentMaxV2 SegmentMinV2 SegmentProdV2 SegmentSumV2")
@TF.shape("UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum")
def unsorted_segment_reduction_shape(op: ShapeView, data: Shape, ids: Shape, segments: Shape) -> Shape:
    """[ids..., rest...]  ->  [segments, rest...]"""
    scalars(segments)
    if ids is None:
        return None
    same_shape(part(data, 0, len(ids)), ids)
    return join((op.size(2),), part(data, len(ids)))


@TF.shape("Bincount DenseBincount")
def bincount_shape(op: ShapeView, x: Shape, size: Shape, weights: Shape) -> Shape:
    """The dense form counts each row of a matrix by itself."""
    return join(SCALAR if op.name == "tf.Bincount" else part(at_most(x, 2), 0, -1), (op.size(1),))


@TF.verifier("Cumprod Cumsum CumulativeLogsumexp")
def verify_scan(op: OpView) -> None:
    x, axis_value = op.operands
    require(may_have_rank(axis_value.type, 0), "requires scalar axis operand")
    rank = x.type.rank
    axis = op.number("axis")
    if rank is not None and axis is not None and not -rank <= axis < rank:
        raise op.error(f"axis operand should be within range [{-rank}, {rank}); actual value: {axis}")
