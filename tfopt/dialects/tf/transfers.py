"""Transfers between devices."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import divide, multiply
from tfopt.inference.common_rules import same_as_first
from tfopt.ir import Shape
from tfopt.opdefs import require

TF.shape("CollectivePermute")(same_as_first)


@TF.shape("AllToAll")
def all_to_all_shape(op: ShapeView, x: Shape, groups: Shape) -> Shape:
    """One dimension is split among the replicas, and another joins what they send."""
    if x is None:
        return None
    count, split, joined = map(op.integer, ("split_count", "split_dimension", "concat_dimension"))
    require(0 <= split < len(x) and 0 <= joined < len(x), f"Dimensions must be in [0, {len(x)})")
    sizes = list(x)
    sizes[split] = divide(sizes[split], count)
    sizes[joined] = multiply(sizes[joined], count)
    return tuple(sizes)
