"""The casts and statistics of TensorFlow's quantizer."""

from tfopt.opdefs import Dialect

QUANTIZATION = Dialect("quantization", package=__name__, is_open=True)
