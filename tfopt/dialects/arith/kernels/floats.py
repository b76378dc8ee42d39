"""Floating-point arithmetic."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.kernels import each_element

ARITH.kernel("addf subf mulf divf remf negf maximumf minimumf maxnumf minnumf")(each_element)
