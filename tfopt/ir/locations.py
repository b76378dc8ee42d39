"""Where an op came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Self

from tfopt.files import one_character_a_byte
from tfopt.ir.attributes import Attribute
from tfopt.ir.term import Show, quote

if TYPE_CHECKING:
    from mmap import mmap


class Location(Attribute):
    __slots__ = ()

    def body(self, show: Show) -> str:
        """The text inside `loc(...)`."""
        raise NotImplementedError

    def children(self) -> tuple["Location", ...]:
        return ()

    def walk(self) -> Iterator["Location"]:
        """This location and those inside it, outermost first, each once."""
        pending = [self]
        seen = set()
        while pending:
            location = pending.pop()
            if location not in seen:
                seen.add(location)
                yield location
                pending.extend(reversed(location.children()))

    def position(self) -> "FileLoc | None":
        """The first file position inside, if there is one."""
        return next((location for location in self.walk() if isinstance(location, FileLoc)), None)

    def spell(self, show: Show) -> str:
        return f"loc({self.body(show)})"


def _nested(location: Location, show: Show) -> str:
    text = show(location)
    return text[4:-1] if text.startswith("loc(") else text


class UnknownLoc(Location):
    __slots__ = ()

    def __new__(cls) -> Self:
        return cls._intern()

    def body(self, show: Show) -> str:
        return "unknown"


UNKNOWN_LOC = UnknownLoc()


class FileLoc(Location):
    """A position in a file, or a range if `end` is a (line, column) too. Columns count bytes."""

    __slots__ = __match_args__ = ("file", "line", "column", "end")
    file: str
    line: int
    column: int
    end: tuple[int, int] | None

    def __new__(cls, file: str, line: int, column: int, end: tuple[int, int] | None = None) -> Self:
        return cls._intern(file, line, column, None if end == (line, column) else end)

    def body(self, show: Show) -> str:
        start = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end is None:
            return start
        return f"{start} to {'' if self.end[0] == self.line else self.end[0]}:{self.end[1]}"


class NameLoc(Location):
    __slots__ = __match_args__ = ("name", "child")
    name: str
    child: Location

    def __new__(cls, name: str, child: Location = UNKNOWN_LOC) -> Self:
        return cls._intern(name, child)

    def children(self) -> tuple[Location, ...]:
        return (self.child,)

    def body(self, show: Show) -> str:
        name = quote(self.name)
        return name if self.child is UNKNOWN_LOC else f"{name}({_nested(self.child, show)})"


class CallSiteLoc(Location):
    __slots__ = __match_args__ = ("callee", "caller")
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> Self:
        return cls._intern(callee, caller)

    def children(self) -> tuple[Location, ...]:
        return self.callee, self.caller

    def body(self, show: Show) -> str:
        return f"callsite({_nested(self.callee, show)} at {_nested(self.caller, show)})"


class FusedLoc(Location):
    """Several locations as one. Make it with `fuse`."""

    __slots__ = __match_args__ = ("parts", "metadata")
    parts: tuple[Location, ...]
    metadata: Attribute | None

    def children(self) -> tuple[Location, ...]:
        return self.parts

    def body(self, show: Show) -> str:
        metadata = "" if self.metadata is None else f"<{show(self.metadata)}>"
        return f"fused{metadata}[{', '.join([_nested(part, show) for part in self.parts])}]"


def fuse(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
    """Join locations, without repeats, unknowns or needless nesting."""
    parts: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLoc) and location.metadata is metadata:
            parts.update(dict.fromkeys(location.parts))
        elif location is not UNKNOWN_LOC:
            parts[location] = None
    if metadata is None and len(parts) < 2:
        return next(iter(parts), UNKNOWN_LOC)
    return FusedLoc._intern(tuple(parts) or (UNKNOWN_LOC,), metadata)


class Source:
    """A file being read. `text` has one character for each of its bytes."""

    def __init__(self, name: str, data: "bytes | mmap", start: int = 0) -> None:
        self.name = name
        self.text = one_character_a_byte(data, start)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> FileLoc:
        line = bisect_right(self._line_starts, offset)
        return FileLoc(self.name, line, offset - self._line_starts[line - 1] + 1)

    def line_span(self, line: int) -> tuple[int, int] | None:
        """The offsets at which a line starts and ends, if the file has that line."""
        if not 1 <= line <= len(self._line_starts):
            return None
        start = self._line_starts[line - 1]
        end = self.text.find("\n", start)
        return start, len(self.text) if end < 0 else end


Where = Location | tuple[Source, int]
"""A location, or an offset in a source that becomes one only if someone asks."""


def resolve(where: Where) -> Location:
    return where[0].locate(where[1]) if isinstance(where, tuple) else where
