"""Match a regex at every position of a stretch of input at once.

A set of positions is an integer whose bit i stands for the place before byte i. A node maps the
places where it may begin to those where it may end, and back, with a few shifts and masks. So the
time is linear in the stretch, however many ways the regex has to match.
"""

from collections.abc import Callable

from tfopt.testing.filecheck.regex.nodes import (
    Anchor,
    Backref,
    ByteRun,
    Choice,
    Literal,
    Loop,
    OneOf,
    RegexNode,
    RegexNodes,
    table_of,
)

_NEWLINE = table_of(b"\n")
_WORD = table_of(byte for byte in range(128) if chr(byte).isalnum() or chr(byte) == "_")
_LOOP_STRETCH = 2048
_MAX_REMEMBERED = 256


def first(positions: int) -> int:
    return (positions & -positions).bit_length() - 1


def last(positions: int) -> int:
    return positions.bit_length() - 1


class Window:
    """The bytes from `start` to `end` of the `region` of `text` being searched.

    If the region goes on, the window's last position, `beyond`, stands for all that follows. Every
    node accepts it, so a match that ends there is one that takes a wider window to decide.
    A `closed` window has no such position.
    """

    def __init__(self, text: bytes, region: range, start: int, end: int, *, closed: bool = False) -> None:
        self.text = text
        self.region = region
        self.start = start
        self.content = text[start:end]
        self.everywhere = (2 << len(self.content)) - 1
        self.beyond = 1 << len(self.content) if end < region.stop and not closed else 0
        self._sets: dict[bytes, int] = {}
        self._literals: dict[bytes, int] = {}

    def after(self, nodes: RegexNodes, starts: int) -> int:
        """Where `nodes` can end, if they begin at one of `starts`."""
        for node in nodes:
            if not starts:
                break
            starts = self.forward(node, starts)
        return starts

    def before(self, nodes: RegexNodes, ends: int) -> int:
        """Where `nodes` can begin, if they are to end at one of `ends`."""
        for node in reversed(nodes):
            if not ends:
                break
            ends = self.backward(node, ends)
        return ends

    def forward(self, node: RegexNode, starts: int) -> int:
        """`after` for one node. A back-reference counts as its group's regex."""
        if type(node) is Literal:
            ends = (starts & self._occurrences(node.text)) << len(node.text)
            return ends | self.beyond if starts & self._cut_short(node.text) else ends
        if type(node) is ByteRun:
            passable = self._members(node.table)
            stride = 1
            while moving := starts & passable:
                starts |= moving << stride
                passable &= passable >> stride
                stride *= 2
            return starts
        if type(node) is OneOf:
            return (starts & self._members(node.table)) << 1 | starts & self.beyond
        return self._either_way(node, starts, Window.after)

    def backward(self, node: RegexNode, ends: int) -> int:
        """`before` for one node."""
        if type(node) is Literal:
            starts = (ends >> len(node.text)) & self._occurrences(node.text)
            return starts | self._cut_short(node.text) if ends & self.beyond else starts
        if type(node) is ByteRun:
            passable = self._members(node.table)
            stride = 1
            while moved := (ends >> stride) & passable:
                ends |= moved
                passable &= passable >> stride
                stride *= 2
            return ends
        if type(node) is OneOf:
            return (ends >> 1) & self._members(node.table) | ends & self.beyond
        return self._either_way(node, ends, Window.before)

    def _either_way(self, node: RegexNode, positions: int, move: "_Move") -> int:
        if type(node) is Choice:
            reached = 0
            for branch in node.branches:
                reached |= move(self, branch, positions)
            return reached
        if type(node) is Anchor:
            return positions & (self._anchors(node.kind) | self.beyond)
        if type(node) is Loop:
            return self._repeat(node.body, move(self, node.body, positions), move)
        if type(node) is Backref:
            return move(self, node.body, positions)
        return positions

    def _repeat(self, body: RegexNodes, positions: int, move: "_Move") -> int:
        """Add all that any number of repeats of `body` reach from `positions`."""
        fresh = positions
        while fresh := move(self, body, fresh) & ~positions:
            if len(self.content) > 2 * _LOOP_STRETCH:
                fresh |= self._repeat_nearby(body, fresh, move) & ~positions
            positions |= fresh
        return positions

    def _repeat_nearby(self, body: RegexNodes, positions: int, move: "_Move") -> int:
        """Repeat in a narrow window around the hindmost position, where each repeat costs little."""
        hindmost = first(positions) if move is Window.after else last(positions)
        offset = max(hindmost - _LOOP_STRETCH, 0)
        end = min(hindmost + _LOOP_STRETCH, len(self.content))
        narrow = Window(self.text, self.region, self.start + offset, self.start + end, closed=True)
        return narrow._repeat(body, positions >> offset & narrow.everywhere, move) << offset

    def _members(self, table: bytes) -> int:
        """The positions before a byte of a set."""
        if table not in self._sets:
            self._sets[table] = _bits(self.content.translate(table))
        return self._sets[table]

    def _occurrences(self, literal: bytes) -> int:
        """The positions where `literal` begins."""
        if literal not in self._literals:
            if len(self._literals) > _MAX_REMEMBERED:
                self._literals.clear()
            digits = bytearray(b"0") * len(self.content)
            found = -1
            while (found := self.content.find(literal, found + 1)) >= 0:
                digits[found] = ord("1")
            self._literals[literal] = _bits(digits)
        return self._literals[literal]

    def _cut_short(self, literal: bytes) -> int:
        """The positions from which `literal` would run on beyond the window."""
        return 2 * self.beyond - max(self.beyond >> (len(literal) - 1), 1) if self.beyond else 0

    def _anchors(self, kind: bytes) -> int:
        """Where an anchor holds. The region counts as having a newline on each side."""
        end = self.start + len(self.content)
        previous = self.text[self.start - 1 : self.start] if self.start > self.region.start else b"\n"
        following = self.text[end : end + 1] if end < self.region.stop else b"\n"
        table = _NEWLINE if kind in b"^$" else _WORD
        behind = self._members(table) << 1 | int(previous.translate(table))
        ahead = self._members(table) | int(following.translate(table)) << len(self.content)
        return {b"^": behind, b"$": ahead, b"<": ahead & ~behind, b">": behind & ~ahead}[kind]


_Move = Callable[[Window, RegexNodes, int], int]


def _bits(digits: bytes | bytearray) -> int:
    return int(digits[::-1] or b"0", 2)
