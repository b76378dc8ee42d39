"""The reading position that the parsers of patterns, expressions and regexes share."""

import re

from tfopt.testing.filecheck.source import Buffer, CheckError

MAX_NESTING = 100


class Cursor:
    """Reads `source.text[at:end]` from the left."""

    __slots__ = ("at", "end", "source", "text")

    def __init__(self, source: Buffer, at: int = 0, end: int | None = None) -> None:
        self.source = source
        self.text = source.text
        self.at = at
        self.end = len(self.text) if end is None else end

    def more(self) -> bool:
        return self.at < self.end

    def rest(self) -> bytes:
        return self.text[self.at : self.end]

    def sees(self, word: bytes | tuple[bytes, ...]) -> bool:
        return self.text.startswith(word, self.at, self.end)

    def eat(self, word: bytes) -> bool:
        """Pass over `word` if it is next, and say whether it was."""
        found = self.text.startswith(word, self.at, self.end)
        if found:
            self.at += len(word)
        return found

    def take(self, regex: bytes) -> bytes:
        """Pass over and return what `regex` matches here, which may be nothing."""
        match = re.compile(regex).match(self.text, self.at, self.end)
        if match is None:
            return b""
        self.at = match.end()
        return match[0]

    def take_byte(self) -> bytes:
        """Pass over and return the next byte, or nothing at the end."""
        if not self.more():
            return b""
        self.at += 1
        return self.text[self.at - 1 : self.at]

    def skip_blanks(self) -> None:
        while self.sees((b" ", b"\t")):
            self.at += 1

    def drop_trailing_blanks(self) -> None:
        self.end = self.at + len(self.rest().rstrip(b" \t"))

    def split(self, separator: bytes) -> "Cursor | None":
        """Pass over the next `separator`, if there is one, and return a cursor for what precedes it."""
        found = self.text.find(separator, self.at, self.end)
        if found < 0:
            return None
        before = Cursor(self.source, self.at, found)
        self.at = found + len(separator)
        return before

    def error(self, message: str, at: int | None = None) -> CheckError:
        return CheckError(message, self.source, self.at if at is None else at)
