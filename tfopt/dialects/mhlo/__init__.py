"""MHLO, which TensorFlow lowers to. It has the ops of StableHLO and two more, and spells lists as tensors."""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.opdefs import Dialect, Trait
from tfopt.opdefs.structures import Enumeration

MHLO = Dialect(
    "mhlo",
    package=__name__,
    is_open=True,
    is_inlinable=True,
    constant="mhlo.constant",
    traits=[Trait.RankedOperands],
    variant_of=STABLEHLO,
    forms_of=STABLEHLO,
    respelled={"dense_ints": "int_elements", "dense_bools": "bool_elements"},
    attributes=[
        Enumeration("rng_algorithm", "DEFAULT THREE_FRY PHILOX", is_dotted=True),
        Enumeration("rng_distribution", "UNIFORM NORMAL", is_dotted=True),
    ],
)
