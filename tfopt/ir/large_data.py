"""The bytes of a large constant. Those read as hex stay in the text until something asks for them."""

from binascii import crc32, unhexlify
from collections.abc import Iterable, Iterator

LARGE = 4096
"""Data of more bytes than this is large."""

_DIGITS_AT_ONCE = 1 << 17


class LargeData:
    """Equal to another that has the same bytes, however the two are held."""

    __slots__ = ("_checksum", "_data", "_span", "_text", "size")

    def __init__(self, data: bytes) -> None:
        self.size = len(data)
        self._data: bytes | None = data
        self._checksum = crc32(data)
        self._text = ""
        self._span = range(0)

    @classmethod
    def spelled(cls, text: str, start: int, end: int) -> "LargeData | None":
        """The data that `text[start:end]` spells, unless that is not hex as the printer writes it."""
        large = cls(b"")
        large.size = (end - start) // 2
        large._data = None
        large._text, large._span = text, range(start, end)
        try:
            for digits in large.digits():
                if any(digit in digits for digit in "abcdef"):
                    return None
                large._checksum = crc32(unhexlify(digits), large._checksum)
        except ValueError:
            return None
        return large

    @property
    def data(self) -> bytes:
        if self._data is None:
            self._data = b"".join(self._pieces())
        return self._data

    def digits(self) -> Iterator[str]:
        """The data in upper-case hex, a piece at a time."""
        if not self._span:
            return (piece.hex().upper() for piece in self._pieces())
        text, end = self._text, self._span.stop
        return (text[at : min(at + _DIGITS_AT_ONCE, end)] for at in self._span[::_DIGITS_AT_ONCE])

    def _pieces(self) -> Iterable[bytes]:
        if (data := self._data) is None:
            return map(unhexlify, self.digits())
        step = _DIGITS_AT_ONCE // 2
        return (data[at : at + step] for at in range(0, len(data), step))

    def __hash__(self) -> int:
        return self._checksum

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LargeData) or (self.size, self._checksum) != (other.size, other._checksum):
            return False
        return all(mine == theirs for mine, theirs in zip(self._pieces(), other._pieces(), strict=True))

    def __reduce__(self) -> tuple[type["LargeData"], tuple[bytes]]:
        return LargeData, (self.data,)
