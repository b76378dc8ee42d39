"""MLIR's structured control flow. Ops without a row are read in generic form."""

from tfopt.opdefs import Dialect

SCF = Dialect("scf", package=__name__, is_open=True, is_inlinable=True)
