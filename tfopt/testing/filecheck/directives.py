"""Find the directives in a check file. Anything may precede one on its line, except a word or a comment."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tfopt.testing.filecheck.source import Buffer, CheckError

SUFFIXES = ("NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL")
LITERAL = r"\{\s*LITERAL\s*(?:,\s*LITERAL\s*)*\}"
MAX_COUNT = 2**31 - 1

_SUFFIX = rf"(?P<joint>[-_])(?:(?P<suffix>{'|'.join(SUFFIXES)})|COUNT-(?P<count>[0-9]+))"
_TAIL = f"(?:{_SUFFIX})?(?P<literal>{LITERAL})?:".encode()


class Heading(NamedTuple):
    """A directive up to its colon, such as `CHECK-NEXT:`."""

    prefix: str
    suffix: str
    """One of SUFFIXES, `COUNT`, or nothing."""
    repeats: int
    literal: bool
    line: int
    body: range
    """The offsets of the rest of the line."""


def scan(source: Buffer, prefixes: Collection[str], comment_prefixes: Collection[str]) -> Iterator[Heading]:
    """Yield the directives in order. Raises CheckError at a misspelling that LLVM rejects."""
    text = source.text
    longest_first = sorted([*prefixes, *comment_prefixes], key=len, reverse=True)
    words = re.compile(rb"(?<![\w-])(%b)[\w-]*" % "|".join(longest_first).encode())
    tails = re.compile(_TAIL)
    position = counted = 0
    line = 1
    while word := words.search(text, position):
        prefix = word[1].decode()
        position = word.end()
        if prefix in comment_prefixes:
            if text.startswith(b":", word.end(1)):
                position = _line_end(text, position)
            continue
        tail = tails.match(text, word.end(1))
        if tail is None or tail["count"] or tail["joint"] == b"_":
            _reject_misspelling(source, word, tail)
        if tail is None:
            continue
        line += text.count(b"\n", counted, word.start())
        counted = position = _line_end(text, tail.end())
        # When the colon is the file's last byte, LLVM takes all that follows the prefix as the pattern.
        body = range(tail.end() if tail.end() < len(text) else tail.start(), position)
        suffix = "COUNT" if tail["count"] else (tail["suffix"] or b"").decode()
        yield Heading(prefix, suffix, int(tail["count"] or 1), bool(tail["literal"]), line, body)


def _line_end(text: bytes, position: int) -> int:
    found = re.compile(rb"[\n\r]").search(text, position)
    return found.start() if found else len(text)


def _reject_misspelling(source: Buffer, word: re.Match[bytes], tail: re.Match[bytes] | None) -> None:
    prefix = word[1].decode()
    after = word.end(1)
    combination = rb"[-_](?:(?:DAG|NEXT|SAME|EMPTY)-NOT|NOT-(?:DAG|NEXT|SAME|EMPTY)):"
    if re.compile(combination).match(source.text, after):
        raise CheckError(f"unsupported -NOT combo on prefix '{prefix}'", source, after + 1)
    count = re.compile(rb"[-_]COUNT-(?:([0-9]+)[:{])?").match(source.text, after)
    if count and not 0 < int(count[1] or 0) <= MAX_COUNT:
        message = f"invalid count in -COUNT specification on prefix '{prefix}'"
        raise CheckError(message, source, after + len("-COUNT-"))
    if tail and tail["joint"] == b"_":
        written = word[0].decode()
        meant = f"{prefix}-{written[len(prefix) + 1 :]}"
        raise CheckError(f"misspelled directive '{written}:'; did you mean '{meant}:'?", source, word.start())
