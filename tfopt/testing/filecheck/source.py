"""A file as it is matched, and the way back from an offset in it to the line that its author wrote."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from tfopt.errors import Error


def decode(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


class Buffer:
    """Offsets refer to `text`, which is what was `written` unless it is given."""

    def __init__(self, name: str, written: bytes, text: bytes | None = None) -> None:
        self.name = name
        self.written = written
        self.text = written if text is None else text

    @cached_property
    def lines(self) -> list[bytes]:
        """The lines as written."""
        return self.written.split(b"\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split(b"\n"))]

    def locate(self, offset: int) -> tuple[int, int]:
        """Return the index in `lines`, and the index in that line, of an offset in `text`."""
        row = bisect_right(self._line_starts, offset) - 1
        column = offset - self._line_starts[row]
        if len(self.text) != len(self.written):
            for blanks in re.finditer(rb"[ \t]{2,}", self.lines[row]):
                if blanks.start() >= column:
                    break
                column += len(blanks[0]) - 1
        return row, column


def canonical(name: str, data: bytes, strict_whitespace: bool = False) -> Buffer:
    """A file in which CRLF is LF, and a run of blanks is one space unless whitespace is strict."""
    written = data.replace(b"\r\n", b"\n")
    if strict_whitespace:
        return Buffer(name, written)
    return Buffer(name, written, re.sub(rb"  +", b" ", written.replace(b"\t", b" ")))


class CheckError(Error):
    """A fault at an offset in a check file, a flag or a regex, with the exit status that it earns."""

    def __init__(self, message: str, source: Buffer, offset: int, status: int = 2) -> None:
        super().__init__(message)
        self.source = source
        self.offset = offset
        self.status = status
