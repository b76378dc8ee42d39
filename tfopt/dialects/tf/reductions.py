"""Reductions and scans, along axes or by segments."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank


@TF.verifier("All Any")
def verify_logical_reduction(op: OpView) -> None:
    input, axes = op.operands
    if not may_have_rank(axes.type, 0, 1):
        raise op.error("dimensions can only be 0D or 1D tensor")
    rank = input.type.rank
    for index, axis in enumerate(op.numbers("reduction_indices") or ()):
        if rank is not None and axes.type.rank is not None and not -rank <= axis < rank:
            raise op.error(f"{index}-th dimension should be in the range of [-{rank}, {rank})")


@TF.verifier("Cumprod Cumsum CumulativeLogsumexp")
def verify_scan(op: OpView) -> None:
    x, axis_value = op.operands
    require(may_have_rank(axis_value.type, 0), "requires scalar axis operand")
    rank = x.type.rank
    axis = op.number("axis")
    if rank is not None and axis is not None and not -rank <= axis < rank:
        raise op.error(f"axis operand should be within range [{-rank}, {rank}); actual value: {axis}")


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
