"""Show lines of users' files on a terminal: escaped, cut to a readable length, and perhaps in colour."""

from tfopt import styles
from tfopt.errors import printable
from tfopt.styles import paint
from tfopt.testing.filecheck.source import Buffer, decode

MAX_LINE = 400
_ELLIPSIS = "..."


def quote(value: bytes) -> str:
    """A value in double quotes, on one line."""
    shown = decode(value[:MAX_LINE]).replace("\\", "\\\\").replace('"', '\\"')
    shown = printable(shown.replace("\n", "\\n").replace("\t", "\\t"))
    return f'"{shown}"{_ELLIPSIS if len(value) > MAX_LINE else ""}'


class Excerpt:
    """A line, or if it is long, the part of it around the byte at `focus`."""

    def __init__(self, line: bytes, focus: int = 0) -> None:
        self._line = line
        self._start = self._boundary(max(min(focus - MAX_LINE // 4, len(line) - MAX_LINE), 0))
        self._end = self._boundary(min(self._start + MAX_LINE, len(line)))
        self.text = self._show(self._end) + (_ELLIPSIS if self._end < len(line) else "")

    def underline(self, start: int, end: int, head: str) -> str:
        """The line to print below `text`, which marks the bytes from `start` to `end`."""
        left = self._column(start)
        return " " * left + head.ljust(self._column(end) - left, "~")

    def _boundary(self, index: int) -> int:
        """The nearest start of a UTF-8 character, at or before `index`."""
        for candidate in range(index, max(index - 4, 0), -1):
            if candidate == len(self._line) or self._line[candidate] & 0xC0 != 0x80:
                return candidate
        return index

    def _show(self, end: int) -> str:
        shown = printable(decode(self._line[self._start : end])).replace("\ufeff", "\\EF\\BB\\BF")
        return ((_ELLIPSIS if self._start else "") + shown).expandtabs()

    def _column(self, index: int) -> int:
        return styles.columns(self._show(self._boundary(min(max(index, self._start), self._end))))


def message(severity: str, text: str, source: Buffer, span: range, colour: bool) -> str:
    """`file:line:column: severity: text`, then the line, with `span` marked."""
    row, start = source.locate(span.start)
    end_row, end = source.locate(span.stop)
    if end_row != row:
        end = len(source.lines[row])
    return message_at(severity, text, source, row, range(start, end), colour)


def message_at(severity: str, text: str, source: Buffer, row: int, columns: range, colour: bool) -> str:
    """`message`, for a place given by indices in `source.lines`."""
    place = paint(printable(f"{source.name}:{row + 1}:{columns.start + 1}:"), "bold", colour)
    excerpt = Excerpt(source.lines[row], columns.start)
    marker = paint(excerpt.underline(columns.start, columns.stop, "^"), "success", colour)
    return f"{place} {paint(f'{severity}:', severity, colour)} {printable(text)}\n{excerpt.text}\n{marker}\n"
