"""MLIR's arithmetic on integers and floats."""

from tfopt.opdefs import Dialect

ARITH = Dialect("arith", package=__name__, is_inlinable=True)
