"""Find plain text in one region many times over, as a group of DAG checks does.

Each of those searches begins at the region's start, so together they would take quadratic time. Once they
have read the region many times, an index tells each where it is worth starting.
"""

_WIDTH = 8
_READINGS_BEFORE_INDEXING = 64
_SMALLEST_BUDGET = 1 << 20
_MOST_PIECES = 4_000_000  # bounds the memory that input with no repetition takes
_STRIDE = 1 << 16


class Finder:
    def __init__(self, text: bytes, region: range) -> None:
        self._text = text
        self._region = region
        self._budget = _SMALLEST_BUDGET + _READINGS_BEFORE_INDEXING * len(region)
        self._indexes: dict[int, tuple[dict[bytes, int], int]] = {}

    def find(self, needle: bytes, start: int, end: int) -> int:
        """The same as `text.find`, within the region."""
        if self._budget < 0 and needle:
            start = max(start, self._earliest(needle))
        found = self._text.find(needle, start, end)
        self._budget -= max(0, (end if found < 0 else found) - start)
        return found

    def _earliest(self, needle: bytes) -> int:
        """A needle cannot occur before each of its pieces has."""
        width = min(len(needle), _WIDTH)
        if width not in self._indexes:
            self._indexes[width] = self._index(width)
        first, covered = self._indexes[width]
        return max(first.get(needle[at : at + width], covered) - at for at in range(len(needle) - width + 1))

    def _index(self, width: int) -> tuple[dict[bytes, int], int]:
        """Where each piece of `width` bytes first occurs, and how far that was looked for."""
        first: dict[bytes, int] = {}
        text, region = self._text, self._region
        for start in region[::_STRIDE]:
            if len(first) > _MOST_PIECES:
                return first, start
            for at in range(start, min(start + _STRIDE, region.stop)):
                first.setdefault(text[at : at + width], at)
        return first, region.stop
