"""Queues, readers and accumulators."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.common_rules import scalar_result
from tfopt.ir import Shape

TF.shape(
    "FIFOQueueV2 FixedLengthRecordReaderV2 IdentityReaderV2 PaddingFIFOQueueV2 PriorityQueueV2",
    "RandomShuffleQueueV2 TFRecordReaderV2 TextLineReaderV2 WholeFileReaderV2",
)(scalar_result)


@TF.shape(
    "Barrier ConditionalAccumulator FIFOQueue FixedLengthRecordReader IdentityReader PaddingFIFOQueue",
    "PriorityQueue RandomShuffleQueue SparseConditionalAccumulator TFRecordReader TextLineReader",
    "WholeFileReader",
)
def string_handle_shape(op: ShapeView) -> Shape:
    """A container and a name."""
    return (2,)
