"""Read a regex into nodes."""

import re
from functools import lru_cache
from typing import NamedTuple

from tfopt.testing.filecheck.cursor import MAX_NESTING, Cursor
from tfopt.testing.filecheck.regex import brackets
from tfopt.testing.filecheck.regex.nodes import (
    Anchor,
    Backref,
    ByteRun,
    Choice,
    Literal,
    Loop,
    Mark,
    OneOf,
    RegexNode,
    RegexNodes,
    can_be_empty,
    table_of,
)
from tfopt.testing.filecheck.source import Buffer

MAX_BACKREF = 9
MAX_REPEAT = 255
MAX_STATES = 1_000_000

_SPECIAL = rb"[][(){}^$|*+?.\\]"
_ESCAPE = rb"\\([^1-9])"
_TEXT = rb"(?:(?:[^[(){^$|*+?.\\]|\\[^1-9])(?![*+?]|\{[0-9]))*"  # that no repetition applies to
_REPETITION = rb"[*+?]|\{(?=[0-9])"
_BAD_REPETITION = "repetition-operator operand invalid"
_SMALL_AUTOMATON = 64
_ANY = OneOf(table_of(b"\n", inverted=True))


class AnchorLimits(NamedTuple):
    """What decides how many anchors LLVM can cross at one place."""

    small: bool
    carets: int
    dollars: int


class Regex(NamedTuple):
    nodes: RegexNodes
    groups: int
    referenced: frozenset[int]
    """The groups that back-references name."""
    repeated: frozenset[int]
    """The groups that a repetition applies to."""
    multiline: bool
    """Whether a match might hold a newline."""
    has_empty_choice: bool
    """Whether an alternative that can be empty comes before another."""
    anchor_limits: AnchorLimits | None
    """None if they cannot matter."""


def escape(text: bytes) -> bytes:
    """A regex that matches just `text`."""
    return re.sub(_SPECIAL, lambda special: b"\\" + special[0], text)


@lru_cache(maxsize=512)
def parse(text: bytes, ignore_case: bool = False) -> Regex:
    """Raises CheckError with an offset in `text`. With `ignore_case`, the regex is for lower-cased input."""
    return _Parser(text, ignore_case).regex()


class _Parser:
    def __init__(self, text: bytes, ignore_case: bool) -> None:
        self.cursor = Cursor(Buffer("regex", text))
        self.ignore_case = ignore_case
        self.groups = 0
        self.closed: dict[int, tuple[RegexNodes, int]] = {}
        """The body of each finished group, and how many states it has."""
        self.referenced: set[int] = set()
        self.repeated: set[int] = set()
        self.multiline = b"\n" in text
        self.has_empty_choice = False
        self.anchors = b""
        self.has_copies = False
        """Whether a count or a back-reference repeats a part."""
        self.states = 2
        """The size so far of the automaton that LLVM would build."""

    def regex(self) -> Regex:
        nodes = self._alternatives(depth=0)
        if self.cursor.more():
            raise self.cursor.error("parentheses not balanced")
        referenced = frozenset(self.referenced)
        repeated = frozenset(self.repeated)
        limits = self._anchor_limits()
        return Regex(nodes, self.groups, referenced, repeated, self.multiline, self.has_empty_choice, limits)

    def _anchor_limits(self) -> AnchorLimits | None:
        small = self.states <= _SMALL_AUTOMATON
        if self.anchors.strip(b"^$") or (self.anchors and small and self.has_copies):
            return AnchorLimits(small, self.anchors.count(b"^"), self.anchors.count(b"$"))
        return None

    def _alternatives(self, depth: int) -> RegexNodes:
        branches = [self._branch(depth)]
        while self.cursor.eat(b"|"):
            branches.append(self._branch(depth))
        if len(branches) == 1:
            return branches[0]
        self.states += 2 * len(branches)
        self.has_empty_choice |= any(map(can_be_empty, branches[:-1]))
        return (Choice(tuple(branches)),)

    def _branch(self, depth: int) -> RegexNodes:
        cursor = self.cursor
        nodes: list[RegexNode] = []
        while cursor.more() and not cursor.sees((b"|", b")")):
            if text := cursor.take(_TEXT):
                nodes.append(self._literal(b"".join(re.split(_ESCAPE, text))))
            else:
                nodes += self._piece(depth)
        if not nodes:
            raise cursor.error("empty (sub)expression")
        return tuple(nodes)

    def _piece(self, depth: int) -> RegexNodes:
        """An atom and its repetition."""
        cursor = self.cursor
        if cursor.take(_REPETITION):
            raise cursor.error(_BAD_REPETITION, cursor.at - 1)
        if cursor.eat(b"^"):  # which cannot be repeated
            return (self._anchor(b"^"),)
        groups_before, states_before = self.groups, self.states
        atom = self._atom(depth)
        operator = cursor.take(_REPETITION)
        least, most = self._bounds(operator) if operator else (1, 1)
        if operator:
            self.repeated.update(range(groups_before + 1, self.groups + 1))
        self.has_copies |= operator == b"{"
        states = self.states - states_before
        self.states = states_before + (
            4 + states if operator == b"*" else _repeat_states(states, least, most)
        )
        if operator and self.states > MAX_STATES:
            raise cursor.error(f"its repetitions take it over the limit of {MAX_STATES:,} states")
        return _repeat(atom, least, most)

    def _atom(self, depth: int) -> RegexNodes:
        cursor = self.cursor
        match byte := cursor.take_byte():
            case b"(":
                return self._group(depth + 1)
            case b"$":
                return (self._anchor(b"$"),)
            case b".":
                self.states += 1
                return (_ANY,)
            case b"[":
                return (self._bracket(),)
            case b"\\":
                return (self._escape(),)
        return (self._literal(byte),)

    def _literal(self, text: bytes) -> Literal:
        self.states += len(text)
        return Literal(text.lower() if self.ignore_case else text)

    def _anchor(self, kind: bytes) -> Anchor:
        self.states += 1
        self.anchors += kind
        return Anchor(kind)

    def _group(self, depth: int) -> RegexNodes:
        cursor = self.cursor
        opener = cursor.at - 1
        if depth > MAX_NESTING:
            raise cursor.error(f"parentheses nest deeper than the limit of {MAX_NESTING}")
        self.groups += 1
        number, states_before = self.groups, self.states
        body = self._alternatives(depth) if cursor.more() and not cursor.sees(b")") else ()
        if not cursor.eat(b")"):
            raise cursor.error("parentheses not balanced", opener)
        self.closed[number] = body, self.states - states_before
        self.states += 2
        return (Mark(2 * number), *body, Mark(2 * number + 1))

    def _bracket(self) -> RegexNode:
        for edge in (b"<", b">"):
            if self.cursor.eat(b"[:" + edge + b":]]"):
                return self._anchor(edge)
        members = brackets.read(self.cursor, self.ignore_case)
        self.multiline |= b"\n".translate(members.table) == b"1"
        self.states += 1
        return members

    def _escape(self) -> RegexNode:
        cursor = self.cursor
        reference = cursor.take(rb"[1-9]")
        if not reference:
            if not cursor.more():
                raise cursor.error("trailing backslash (\\)")
            return self._literal(cursor.take_byte())
        group = int(reference)
        if group not in self.closed:
            raise cursor.error("invalid backreference number", cursor.at - 2)
        self.referenced.add(group)
        body, states = self.closed[group]
        self.has_copies = True
        self.states += 2 + states
        if self.states > MAX_STATES:
            raise cursor.error(f"its back-references take it over the limit of {MAX_STATES:,} states")
        return Backref(group, body)

    def _bounds(self, operator: bytes) -> tuple[int, int | None]:
        """The least and the most repeats that an operator allows; None is no limit."""
        if operator != b"{":
            return int(operator == b"+"), 1 if operator == b"?" else None
        cursor = self.cursor
        least = int(cursor.take(rb"0*[0-9]{1,4}"))
        most: int | None = least
        if cursor.eat(b","):
            digits = cursor.take(rb"0*[0-9]{1,4}")
            most = int(digits) if digits else None
        if not cursor.more():
            raise cursor.error(
                "braces not balanced; a count that ends a {{regex}} needs parentheses: {{(a{2})}}"
            )
        if not (least <= (MAX_REPEAT if most is None else most) <= MAX_REPEAT and cursor.eat(b"}")):
            raise cursor.error("invalid repetition count(s)")
        return least, most


def _repeat(atom: RegexNodes, least: int, most: int | None) -> RegexNodes:
    """Write out a repetition. The order of the copies decides how captures share out a match."""
    if most == 0:
        return ()
    if most is None and (table := _single_byte(atom)):
        return (*atom * least, ByteRun(table))
    if least == 0:
        return (Choice((_repeat(atom, 1, most), ())),)
    if most is None:
        return (*atom * (least - 1), Loop(atom))
    optional = (Choice((atom, ())),)
    return atom * (least - 1) + optional * (most - least) + atom


def _repeat_states(states: int, least: int, most: int | None) -> int:
    """The size of `_repeat`'s result, in which a loop takes two states and an option four."""
    if most == 0:
        return 0
    if least == 0:
        return 4 + _repeat_states(states, 1, most)
    return least * states + (2 if most is None else (most - least) * (4 + states))


def _single_byte(atom: RegexNodes) -> bytes | None:
    match atom:
        case [OneOf(table)]:
            return table
        case [Literal(byte)]:
            return table_of(byte)
    return None
