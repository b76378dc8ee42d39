"""What a regex is made of. A regex is a flat tuple of nodes: a group is its contents between two marks."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias


class Literal(NamedTuple):
    text: bytes


class OneOf(NamedTuple):
    """One byte of a set. `table` translates the members to `1` and other bytes to `0`."""

    table: bytes


class ByteRun(NamedTuple):
    """Any number of bytes of a set."""

    table: bytes


class Anchor(NamedTuple):
    """`^`, `$`, or `<` and `>` for the edges of a word."""

    kind: bytes


class Mark(NamedTuple):
    """The edge of a group: group n opens at slot 2n and closes at slot 2n + 1."""

    slot: int


class Choice(NamedTuple):
    branches: "tuple[RegexNodes, ...]"


class Loop(NamedTuple):
    """The body, once or more."""

    body: "RegexNodes"


class Backref(NamedTuple):
    """The text of an earlier group again. `body` is that group's regex, which the text must fit."""

    group: int
    body: "RegexNodes"


RegexNode: TypeAlias = Literal | OneOf | ByteRun | Anchor | Mark | Choice | Loop | Backref
RegexNodes: TypeAlias = tuple[RegexNode, ...]
Marks: TypeAlias = dict[int, int]
"""The place of each group's edges, by slot. A whole match is group 0."""


def table_of(members: Iterable[int], *, inverted: bool = False) -> bytes:
    """The table of a set of bytes, or of all other bytes."""
    outside, inside = b"10" if inverted else b"01"
    table = bytearray([outside]) * 256
    for member in members:
        table[member] = inside
    return bytes(table)


def can_be_empty(nodes: RegexNodes) -> bool:
    """Whether `nodes` match the empty string at any place."""
    for node in nodes:
        match node:
            case Literal() | OneOf() | Anchor():
                return False
            case Choice(branches) if not any(map(can_be_empty, branches)):
                return False
            case Loop(body) | Backref(_, body) if not can_be_empty(body):
                return False
    return True
