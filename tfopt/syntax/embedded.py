"""Modules that are held in strings. They are parsed with the settings of the run that meets them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tfopt.ir import Diagnostic, Failure, Operation
from tfopt.ir.diagnostic import reporting_to
from tfopt.syntax import parse

_allows_unregistered: ContextVar[bool] = ContextVar("unregistered dialects", default=False)


@contextmanager
def allowing_unregistered_dialects(are_allowed: bool) -> Iterator[None]:
    token = _allows_unregistered.set(are_allowed)
    try:
        yield
    finally:
        _allows_unregistered.reset(token)


def parse_embedded(text: str, name: str = "-") -> Operation:
    """Read and verify a module, or raise its first error. Nothing is reported."""
    reported: list[Diagnostic] = []
    try:
        with reporting_to(reported.append):
            return parse(text, name, allow_unregistered_dialects=_allows_unregistered.get())
    except Diagnostic as error:
        reported.append(error)
    except Failure:
        pass
    raise next(each for each in reported if each.severity == "error")
