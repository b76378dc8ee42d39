"""Functions, returns and calls."""

from tfopt.opdefs import Dialect

FUNC = Dialect("func", package=__name__, is_inlinable=True)
