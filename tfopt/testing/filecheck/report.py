"""Explain events as compiler-style messages."""

from collections.abc import Iterator

from tfopt.testing.filecheck import display
from tfopt.testing.filecheck.matcher import Event, Sighting, line_breaks
from tfopt.testing.filecheck.source import Buffer

_HEADLINES = {
    Sighting.FOUND: "expected string found in input",
    Sighting.ABSENT: "excluded string not found in input",
    Sighting.DISCARDED: "match discarded, overlaps earlier DAG match",
    Sighting.MISSING: "expected string not found in input",
    Sighting.FORBIDDEN: "excluded string found in input",
}


def explain(event: Event, subject: Buffer, miss: int | None, colour: bool) -> str:
    """The messages for one event. `subject` is the input, and `miss` the offset of the nearest miss."""
    check = event.check
    if event.problems:
        messages = [
            display.message("error", str(problem), problem.source, point(problem.offset), colour)
            for problem in event.problems
        ]
    else:
        severity = "error" if event.is_error else "remark"
        headline = f"{check.name}: {_headline(event, subject)}"
        messages = [display.message(severity, headline, check.source, point(check.span.start), colour)]
    for note, span in _notes(event, subject, miss):
        messages.append(display.message("note", note, subject, span, colour))
    return "".join(messages)


def point(offset: int) -> range:
    return range(offset, offset)


def value_notes(event: Event) -> list[str]:
    notes = (f'with "{spelling}" equal to {display.quote(value)}' for spelling, value in event.values)
    return list(dict.fromkeys(notes))


def scan_start(event: Event, subject: Buffer) -> int:
    """Where a search began, moved on to the next line if it was at the end of one."""
    start = event.region.start
    return start + 1 if subject.text.startswith(b"\n", start, event.region.stop - 1) else start


def _headline(event: Event, subject: Buffer) -> str:
    if event.outcome is not Sighting.WRONG_LINE:
        repeats = event.check.repeats
        return _HEADLINES[event.outcome] + (f" ({event.repeat} out of {repeats})" if repeats > 1 else "")
    if event.check.suffix == "SAME":
        return "is not on the same line as the previous match"
    if _lines_skipped(event, subject) == 0:
        return "is on the same line as previous match"
    return "is not on the line after the previous match"


def _lines_skipped(event: Event, subject: Buffer) -> int:
    return 0 if event.match is None else line_breaks(subject.text, event.region.start, event.match.start)


def _notes(event: Event, subject: Buffer, miss: int | None) -> Iterator[tuple[str, range]]:
    place = point(scan_start(event, subject)) if event.match is None else event.match
    yield "scanning from here" if event.match is None else "found here", place
    for note in value_notes(event):
        yield note, place
    for name, span in event.captures:
        yield f'captured var "{name}"', span
    if miss is not None:
        yield "possible intended match here", point(miss)
    if event.outcome is Sighting.WRONG_LINE:
        yield "previous match ended here", point(event.region.start)
        next_line = subject.text.find(b"\n", event.region.start) + 1
        if next_line and event.check.suffix != "SAME" and _lines_skipped(event, subject) > 1:
            yield "non-matching line after previous match is here", point(next_line)
