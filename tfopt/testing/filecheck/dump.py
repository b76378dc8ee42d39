"""The input, with what each check did marked below the lines that it touched."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tfopt.errors import printable
from tfopt.styles import paint
from tfopt.testing.filecheck import report
from tfopt.testing.filecheck.display import Excerpt
from tfopt.testing.filecheck.matcher import Event, Sighting
from tfopt.testing.filecheck.source import Buffer

LEGEND = """\
The dump shows the input between <<<<<< and >>>>>>, with marks below the lines that checks touched.

  12:        line 12 of the input
  next:7     a mark made by the check on line 7 of the check file; not:imp is an implicit check
  ^~~        a good match (with -v)
  !~~        a bad match: on the wrong line, forbidden, or taken by another DAG check (with -vv)
  X~~        a region in which the pattern was not found: an error, except for a NOT check (with -vv)
  ?          the nearest miss
  ...        lines, or parts of a long line, that are left out

-dump-input-filter chooses the lines to show, and -dump-input-context how many to add around them.
"""

_MARKS = {  # the first character, the style and the words
    Sighting.FOUND: ("^", "success", ""),
    Sighting.ABSENT: ("X", "success", ""),
    Sighting.DISCARDED: ("!", "note", "discard: overlaps earlier match"),
    Sighting.MISSING: ("X", "error", "error: no match found"),
    Sighting.FORBIDDEN: ("!", "error", "error: no match expected"),
    Sighting.WRONG_LINE: ("!", "error", "error: match on wrong line"),
    Sighting.INVALID: ("X", "error", "error: match failed for invalid pattern"),
}


class _Mark(NamedTuple):
    label: str
    head: str
    style: str
    words: str
    is_error: bool
    start: tuple[int, int]
    end: tuple[int, int]

    def rows(self) -> range:
        """The lines that it touches. One that it reaches only the start of does not count."""
        row, column = self.end
        return range(self.start[0], max(row + (column > 0), self.start[0] + 1))


def annotate(
    subject: Buffer, events: Sequence[tuple[Event, int | None]], keep: str, context: int, colour: bool
) -> str:
    """Draw the events, each given with its nearest miss. `keep` is a value of -dump-input-filter."""
    marks = [mark for event, miss in events for mark in _marks(event, miss, subject)]
    by_row = defaultdict(list)
    for mark in marks:
        for row in mark.rows():
            by_row[row].append(mark)
    count = len(subject.lines) - (not subject.lines[-1] and len(subject.lines) - 1 not in by_row)
    width = max([len(str(count)) + 1, *(len(mark.label) for mark in marks)])
    lines = ["Input was:", "<<<<<<"]
    following = 0
    for row in _rows_to_show(marks, count, keep, context):
        if row > following:
            lines.append("...".rjust(width))
        lines += _draw_row(subject.lines[row], row, by_row.get(row, []), width, colour)
        following = row + 1
    if following < count:
        lines.append("...".rjust(width))
    return "\n".join([*lines, ">>>>>>", ""])


def _marks(event: Event, miss: int | None, subject: Buffer) -> Iterator[_Mark]:
    label = f"{event.check.suffix.lower() or 'check'}:{event.check.line or 'imp'}"

    def mark(head: str, style: str, words: str, span: range) -> _Mark:
        start = subject.locate(span.start)
        end = subject.locate(span.stop)
        return _Mark(label, head, style, words, event.is_error, start, end)

    span = event.match
    if span is None:
        span = range(report.scan_start(event, subject), event.region.stop)
    yield mark(*_MARKS[event.outcome], span)
    for words in (*map(str, event.problems), *report.value_notes(event)):
        yield mark(" ", "note", words, report.point(span.start))
    for name, capture in event.captures:
        yield mark("^", "note", f'captured var "{name}"', capture)
    if miss is not None:
        yield mark("?", "warning", "possible intended match", report.point(miss))


def _rows_to_show(marks: list[_Mark], count: int, keep: str, context: int) -> Iterator[int]:
    if keep == "all":
        wanted = set(range(count))
    elif keep == "annotation-full":
        wanted = {row for mark in marks for row in mark.rows()}
    else:
        wanted = {mark.start[0] for mark in marks if mark.is_error or keep == "annotation"}
    following = 0
    for row in sorted(wanted):
        start = max(row - context, following)
        following = min(row + context + 1, count)
        yield from range(start, following)


def _draw_row(line: bytes, row: int, marks: list[_Mark], width: int, colour: bool) -> Iterator[str]:
    starting = [mark for mark in marks if mark.start[0] == row]
    focus = max(starting, key=lambda mark: (mark.is_error, mark.head == "?")).start[1] if starting else 0
    excerpt = Excerpt(line, focus)
    yield f"{paint(f'{row + 1}:'.rjust(width), 'faint', colour)} {excerpt.text}".rstrip(" ")
    for mark in marks:
        end = mark.end[1] if mark.end[0] == row else len(line)
        if mark.start[0] == row:
            drawn = f"{excerpt.underline(mark.start[1], end, mark.head)} {printable(mark.words)}"
        else:
            drawn = excerpt.underline(0, end, "~")
        yield paint(f"{mark.label.ljust(width)} {drawn}".rstrip(" "), mark.style, colour)
