"""Show diagnostics to a person: the place, the message, the source line and a caret."""

import sys
from collections.abc import Container, Sequence

from tfopt.errors import printable
from tfopt.ir import UNKNOWN_LOC, CallSiteLoc, Diagnostic, Location
from tfopt.ir.locations import Source
from tfopt.ir.term import from_bytes
from tfopt.styles import columns, paint

_CONTEXT = 100  # bytes of a long line to show on each side of the caret
_LONGEST_MESSAGE = 10_000
_MOST_CALLERS = 10


class Console:
    """A handler that writes diagnostics to stderr, but for `hidden` severities. It quotes its sources."""

    def __init__(
        self,
        source: Source | None,
        colour: bool = False,
        hidden: Container[str] = (),
        others: Sequence[Source] = (),
    ) -> None:
        self._hidden = hidden
        self._sources = {each.name: each for each in (*others, source) if each}
        self._colour = colour
        self.speaker: str | None = None
        """What to show in place of an unknown location. A warning has `tfopt` there in any case."""

    def __call__(self, diagnostic: Diagnostic) -> None:
        if diagnostic.severity in self._hidden:
            return
        callers = [Diagnostic(caller, "called from", "note") for caller in _callers(diagnostic.location)]
        notes = [] if "note" in self._hidden else [*callers, *diagnostic.notes, *diagnostic.hints]
        sys.stderr.write("".join(map(self._render, [diagnostic, *notes])))

    def _render(self, diagnostic: Diagnostic) -> str:
        message = diagnostic.message
        if len(message) > _LONGEST_MESSAGE:
            message = f"{message[:_LONGEST_MESSAGE]}..."
        place = paint(printable(self._place(diagnostic)) + ":", "bold", self._colour)
        severity = paint(f"{diagnostic.severity}:", diagnostic.severity, self._colour)
        text = paint(printable(message), "bold", self._colour)
        return f"{place} {severity} {text}\n{self._excerpt(diagnostic)}"

    def _place(self, diagnostic: Diagnostic) -> str:
        speaker = self.speaker or ("tfopt" if diagnostic.severity == "warning" else None)
        return speaker if speaker and diagnostic.location is UNKNOWN_LOC else diagnostic.place()

    def _excerpt(self, diagnostic: Diagnostic) -> str:
        position = diagnostic.location.position()
        if position is None or (source := self._sources.get(position.file)) is None:
            return ""
        span = source.line_span(position.line)
        if span is None:
            return ""
        caret = min(span[0] + max(position.column - 1, 0), span[1])
        start = max(span[0], caret - _CONTEXT)
        end = min(span[1], caret + 2 * _CONTEXT)
        before = ("..." if start > span[0] else "") + _legible(source.text[start:caret])
        after = _legible(source.text[caret:end].rstrip("\r")) + ("..." if end < span[1] else "")
        marker = " " * columns(before.expandtabs()) + paint("^", "success", self._colour)
        return f"{(before + after).expandtabs()}\n{marker}\n"


def _callers(location: Location) -> list[Location]:
    callers: list[Location] = []
    while len(callers) < _MOST_CALLERS:
        call = next((each for each in location.walk() if isinstance(each, CallSiteLoc)), None)
        if call is None:
            break
        location = call.caller
        callers.append(location)
    return [caller for caller in callers if caller.position()]


def _legible(text: str) -> str:
    return printable(from_bytes(text.encode("latin-1")))
