"""CHLO, which adds broadcasting ops and special functions to HLO. Its operands may be unranked."""

from tfopt.dialects.stablehlo.structures import COMPARISON_DIRECTION, COMPARISON_TYPE
from tfopt.opdefs import Dialect, Trait

CHLO = Dialect(
    "chlo",
    package=__name__,
    is_open=True,
    is_inlinable=True,
    constant="chlo.constant",
    traits=[Trait.NoConstantFold],
    attributes=[COMPARISON_DIRECTION, COMPARISON_TYPE],
)
