"""Sparse and ragged tensors."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import at_least, join, part, same_shape, unknown
from tfopt.ir import Shape, StringAttr


@TF.shape("RaggedTensorToTensor")
def ragged_to_dense_shape(
    op: ShapeView, shape: Shape, values: Shape, default: Shape, *partitions: Shape
) -> Shape:
    """The shape asked for, with its inner sizes completed from the values."""
    kinds = [kind.value for kind in op.items("row_partition_types", StringAttr)]
    ragged_rank = len(kinds) - (kinds[:1] == ["FIRST_DIM_SIZE"])
    return same_shape(op.as_any_shape(0), join(unknown(ragged_rank + 1), part(at_least(values, 1), 1)))
