"""Located errors, warnings and remarks, and where the ones that do not stop a run are sent."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Self, TypeVar

from tfopt.errors import Error, printable
from tfopt.ir.locations import UNKNOWN_LOC, FusedLoc, Location, NameLoc, Where, resolve

if TYPE_CHECKING:
    from tfopt.ir.operation import Operation

_Item = TypeVar("_Item")


class Diagnostic(Error):
    """A message about a place. Raise one to fail; `report` one to carry on."""

    def __init__(self, where: Where, message: str, severity: str = "error", function: str = "") -> None:
        super().__init__(message)
        self.location = resolve(where)
        self.message = message
        self.severity = severity
        self.function = function
        """The name of the function that holds the op, if the message is about one."""
        self.notes: list[Diagnostic] = []
        self.hints: list[Diagnostic] = []
        """Notes for people, which `-verify-diagnostics` does not ask a test to expect."""

    def note(self, where: Where, message: str) -> Self:
        """Attach a note, and return the diagnostic itself."""
        self.notes.append(Diagnostic(where, message, "note"))
        return self

    def place(self) -> str:
        if position := self.location.position():
            return f"{position.file}:{position.line}:{position.column}"
        if nodes := _node_names(self.location):
            function = f" in function '{self.function}'" if self.function else ""
            return " from ".join(f"node '{name}'" for name in nodes) + function
        return "<unknown>:0" if self.location is UNKNOWN_LOC else str(self.location)

    def __str__(self) -> str:
        parts = (self, *self.notes, *self.hints)
        return "\n".join(f"{each.place()}: {each.severity}: {each.message}" for each in parts)


def _node_names(location: Location) -> list[str]:
    """The node of a model that a location stands for, and then those that it was inlined from or fused with.

    Such a location is a name with metadata, which is the node's encoded form and means nothing to a reader.
    """
    annotated = (each for each in location.walk() if isinstance(each, FusedLoc) and each.metadata is not None)
    return [part.name for each in annotated for part in each.parts if isinstance(part, NameLoc)]


class Failure(Error):
    """Stops a run whose errors have all been reported already."""

    def __init__(self) -> None:
        super().__init__("failed with the errors reported before")


def _print(diagnostic: Diagnostic) -> None:
    print(printable(str(diagnostic)), file=sys.stderr)


_handler: ContextVar[Callable[[Diagnostic], None]] = ContextVar("handler", default=_print)


def report(diagnostic: Diagnostic) -> None:
    _handler.get()(diagnostic)


def attempt_each(work: Callable[[_Item], object], items: Iterable[_Item]) -> None:
    """Go on after an error, so that a run shows all of them. The last is raised, and the others reported."""
    failure: Diagnostic | Failure | None = None
    for item in items:
        try:
            work(item)
        except (Diagnostic, Failure) as error:
            if isinstance(failure, Diagnostic):
                report(failure)
            failure = error
    if failure is not None:
        raise failure


def raise_all(errors: Iterable[Diagnostic]) -> None:
    """Raise the last of these errors, if there are any, and report the others."""
    errors = list(errors)
    for error in errors[:-1]:
        report(error)
    if errors:
        raise errors[-1]


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Report a `Diagnostic` that is raised, and raise `Failure` in its place."""
    try:
        yield
    except Diagnostic as error:
        report(error)
        raise Failure from None


@contextmanager
def reporting_to(handler: Callable[[Diagnostic], None]) -> Iterator[None]:
    """Send what is reported to `handler` instead of stderr."""
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)


@contextmanager
def each_warning_once() -> Iterator[None]:
    """Passes that sweep until nothing changes meet the same fault again. Pass on only its first warning."""
    handler = _handler.get()
    seen: set[tuple[Location, str, str]] = set()

    def pass_on(diagnostic: Diagnostic) -> None:
        if diagnostic.severity == "warning":
            key = diagnostic.location, diagnostic.function, diagnostic.message
            if key in seen:
                return
            seen.add(key)
        handler(diagnostic)

    with reporting_to(pass_on):
        yield


Describer = Callable[["Operation"], str]
"""Gives the text of a note for each diagnostic about an op."""

_describers: ContextVar[Sequence[Describer]] = ContextVar("describers", default=())


def about(op: "Operation", diagnostic: Diagnostic) -> Diagnostic:
    """Attach the notes that `describing_ops` has asked for."""
    for describe in _describers.get():
        diagnostic.note(diagnostic.location, describe(op))
    return diagnostic


@contextmanager
def describing_ops(describers: Sequence[Describer]) -> Iterator[None]:
    token = _describers.set(describers)
    try:
        yield
    finally:
        _describers.reset(token)
