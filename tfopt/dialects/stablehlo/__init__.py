"""StableHLO, which XLA, IREE and JAX read. Ops without a row, such as collectives, are read in generic form.

As in StableHLO's own tools, `-canonicalize` does not fold these ops. It folds their twins in `mhlo`.
"""

from tfopt.dialects.stablehlo.structures import ATTRIBUTES
from tfopt.opdefs import Dialect, Trait

STABLEHLO = Dialect(
    "stablehlo",
    package=__name__,
    is_open=True,
    is_inlinable=True,
    constant="stablehlo.constant",
    traits=[Trait.RankedOperands, Trait.NoConstantFold],
    attributes=ATTRIBUTES,
)
