"""Summaries."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.inference.common_rules import scalar_result
from tfopt.inference.hooks import OWN_TYPES
from tfopt.inference.own_types import like_all_operands
from tfopt.ir import Type
from tfopt.opdefs import OpView

TF.shape("SummaryWriter")(scalar_result)


@TF.on(OWN_TYPES, "MergeSummary")
def merged_summary_types(op: OpView) -> Sequence[Type]:
    """The result is a scalar, which the dialect allows only if the operands are scalars too."""
    return () if any(type.shape for type in op.operand_types) else like_all_operands(op)
