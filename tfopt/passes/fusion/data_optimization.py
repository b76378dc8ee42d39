"""Fuse the map of a dataset with the batching that follows it.

    BatchDatasetV2(MapDataset(%input), %size, %drop)     =>     MapAndBatchDataset(%input, %size, 1, %drop)

A `tf.ParallelMapDataset` keeps its number of parallel calls, and must have the `metadata` of the batch op.
The map stays if it has other users.
"""

from tfopt.dialects.tf.cast_insertion import cast
from tfopt.dialects.tf.rewriting import carried, scalar
from tfopt.ir import I64, Operation, Result, TensorType, Value
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

RULES = RuleSet()


def run(function: Operation) -> bool:
    apply_greedily(function, RULES)
    return True


@RULES.on("tf.BatchDatasetV2")
def fuse_map_and_batch(op: Operation, rewriter: Rewriter) -> Outcome:
    dataset, size, drops_remainder = op.operands
    calls: Value
    match dataset:
        case Result("tf.MapDataset", [*inputs]):
            rewriter.matched(dataset)
            calls = rewriter.const(scalar(1, I64))
        case Result("tf.ParallelMapDataset", [*inputs, count]) if _metadata(dataset.op) == _metadata(op):
            calls = cast(rewriter.before(op), count, TensorType(None, I64))
        case _:
            return None
    attributes = carried(dataset.op, "f", "preserve_cardinality", "metadata")
    attributes |= carried(op, "output_types", "output_shapes")
    return rewriter.create(
        "tf.MapAndBatchDataset", *inputs, size, calls, drops_remainder, attributes=attributes
    )


def _metadata(op: Operation) -> str:
    return op.string("metadata", "")
