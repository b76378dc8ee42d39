"""Branches between blocks."""

from tfopt.opdefs import Dialect

CF = Dialect("cf", package=__name__, is_inlinable=True)
