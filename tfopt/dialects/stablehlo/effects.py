"""A custom call says for itself whether it has effects. Ops without a row may have any."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.ir import Operation
from tfopt.opdefs.queries import PURITY


@STABLEHLO.on(PURITY, "custom_call")
def is_pure_call(op: Operation) -> bool:
    return not op.flag("has_side_effect")
