"""Ops that are defined as compositions of other ops, whatever the types of their tensors."""

from tfopt.dialects.tfr.types import CONSTRAINTS
from tfopt.opdefs import Dialect

TFR = Dialect("tfr", package=__name__, is_inlinable=True, type_constraints=CONSTRAINTS)

FUNC, CALL, CAST, BUILD_LIST = "tfr.func", "tfr.call", "tfr.cast", "tfr.build_list"

NAME, DEFAULT, KIND = "tfr.name", "tfr.default", "tfr.type"
"""On an argument of a `tfr.func`: the attribute that it stands for, its default, and its kind."""
