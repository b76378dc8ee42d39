"""Patterns for `match` statements, which take a value that a constant op defines."""

from tfopt.ir import Result
from tfopt.opdefs.queries import constant_of


class _MatchesConstants(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, Result) and constant_of(value) is not None


class _MatchesSplats(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, Constant) and getattr(value, "_splat_number", None) is not None


class Constant(metaclass=_MatchesConstants):
    """`case Constant(attribute)` matches the result of a constant op of any dialect, and gives its value."""

    __match_args__ = ("_value_attribute",)


class Splat(metaclass=_MatchesSplats):
    """`case Splat(1)` or `case Splat(number)` matches a constant whose elements are all that one number.

    Numbers compare as in Python, so `Splat(0)` also matches `-0.0` and `false`.
    """

    __match_args__ = ("_splat_number",)
