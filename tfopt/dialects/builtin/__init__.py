"""Modules, and the cast that stands between two type systems."""

from tfopt.opdefs import Dialect

BUILTIN = Dialect("builtin", package=__name__, is_inlinable=True)
