"""TensorFlow's copy of MLIR's early quantization ops."""

from tfopt.opdefs import Dialect

QUANTFORK = Dialect("quantfork", package=__name__, is_open=True)
