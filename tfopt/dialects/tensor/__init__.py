"""MLIR's ops on tensors. Those without a row are read in generic form."""

from tfopt.opdefs import Dialect

TENSOR = Dialect("tensor", package=__name__, is_open=True, is_inlinable=True)
