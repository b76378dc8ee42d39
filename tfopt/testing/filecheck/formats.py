"""How a number is written in the input: `%u`, `%d`, `%x` or `%X`, with a precision and `#` for `0x`."""

from typing import NamedTuple

from tfopt.testing.filecheck.cursor import Cursor

MAX_PRECISION = 1_000_000


class Format(NamedTuple):
    conversion: str = "u"
    """Empty where a specifier gives only a precision."""
    precision: int = 0
    prefixed: bool = False

    def __str__(self) -> str:
        precision = f".{self.precision}" if self.precision else ""
        return f"%{'#' if self.prefixed else ''}{precision}{self.conversion}"

    @property
    def _prefix(self) -> str:
        return "0x" if self.prefixed else ""

    def wildcard(self) -> bytes:
        """A regex for any number in this format."""
        lead = "-?" if self.conversion == "d" else self._prefix
        letters = {"x": "a-f", "X": "A-F"}.get(self.conversion, "")
        digit = f"[0-9{letters}]"
        if self.precision:
            return f"{lead}([1-9{letters}]{digit}*)?{digit}{{{self.precision}}}".encode()
        return f"{lead}{digit}+".encode()

    def write(self, value: int) -> bytes:
        """Raises OverflowError for a negative value, unless the format is signed."""
        if value < 0 and self.conversion != "d":
            raise OverflowError(f"{value} is negative, and the format {self} is unsigned")
        lead = "-" if value < 0 else self._prefix
        digits = format(abs(value), self.conversion.replace("u", "d"))
        return (lead + digits.zfill(self.precision)).encode()

    def read(self, text: bytes) -> int:
        """The value of what `wildcard` matched. LLVM reads `0X`, which -ignore-case lets by, as just 0."""
        return int(text.partition(b"X")[0] or b"0", 16 if self.conversion in "xX" else 10)


def read_specifier(cursor: Cursor) -> Format:
    """Read all of `cursor`, which holds what precedes the comma in `[[#%.4x,N:]]`."""
    cursor.skip_blanks()
    cursor.drop_trailing_blanks()
    if not cursor.eat(b"%"):
        raise cursor.error("invalid matching format specification in expression")
    start = cursor.at
    prefixed = cursor.eat(b"#")
    precision = _precision(cursor) if cursor.eat(b".") else 0
    conversion = cursor.take(rb"[udxX]").decode()
    if cursor.more():
        raise cursor.error("invalid format specifier in expression")
    if prefixed and conversion not in ("x", "X"):
        raise cursor.error("alternate form only supported for hex values", start)
    return Format(conversion, precision, prefixed)


def _precision(cursor: Cursor) -> int:
    start = cursor.at
    digits = cursor.take(rb"[0-9]+")
    if not digits or int(digits) > MAX_PRECISION:
        raise cursor.error(f"invalid precision in format specifier: it must be 0 to {MAX_PRECISION:,}", start)
    return int(digits)
