"""Find lines that look like FileCheck directives, but that FileCheck passes over or reads another way.

Only the first word of a line or of a comment is suspected, and not if it begins a sentence.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tfopt.testing.filecheck.directives import LITERAL, SUFFIXES

_SUFFIX = rf"-(?:{'|'.join(SUFFIXES)}|COUNT-[0-9]+)"
_HEAD = (
    r"(?:^[ \t\ufeff]*+(?:(?:[/#;*!]+|--)[ \t]*+)?|(?://|[ \t][#;])[ \t]*+)([A-Za-z][\w-]*+)(\{[\w ,]*\})?"
)
_PROSE_WORDS = (
    "about above all also an and any are as be because below but by can comment comments directive"
    " directives does each every from has have here if in is it line lines may must of on only or prefix"
    " prefixes should statement statements than that the these they this to was we when whether which will"
    " with would"
)
_CLASSES = {"d": "0-9", "s": "[:space:]", "w": "[:alnum:]_"}


class DeadCheck(NamedTuple):
    line: int
    column: int
    message: str


def find(
    text: str, prefixes: Collection[str], comment_prefixes: Collection[str] = ("COM", "RUN")
) -> list[DeadCheck]:
    """Return the dead checks of a file that is read with `prefixes`. Lines and columns count from 1."""
    if not prefixes:
        return []
    checks = "|".join(map(re.escape, prefixes))
    comments = "|".join(map(re.escape, comment_prefixes)) or "(?!)"
    live = re.compile(rf"(?a)(?<![\w-])(?:(?:{comments})|(?P<check>{checks})(?:{_SUFFIX})?({LITERAL})?):")
    suspects = _Suspects(prefixes, {*comment_prefixes, *_declared_prefixes(text)})
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        directive = live.search(line)
        if directive is None:
            faults = suspects.faults(line.rstrip())
        elif directive["check"] and not directive[2] and "\\" in line:
            faults = _perl_classes(line, directive.end())
        else:
            continue
        found += [DeadCheck(number, index + 1, message) for index, message in faults]
    return found


def directive_prefixes(text: str) -> dict[str, int]:
    """Return the prefixes that evidently head check lines, each with the first line that it heads.

    The evidence is a suffix such as `-NEXT`, a name that begins with `CHECK`, or a pattern with a
    regex or a variable in it. So `TODO:` and `NOTE:` are not prefixes.
    """
    first_lines: dict[str, int] = {}
    evident = set()
    for number, line in enumerate(text.split("\n"), 1):
        head = re.search(_HEAD, line)
        if not head or not head[1].isupper() or not line.startswith(":", head.end()):
            continue
        prefix = re.sub(f"{_SUFFIX}$", "", head[1])
        if prefix in ("COM", "RUN", "DEFINE", "REDEFINE", "TODO", "FIXME", "NOTE", "DO"):
            continue
        first_lines.setdefault(prefix, number)
        has_pattern = re.search(r"\{\{.{1,200}\}\}|\[\[[#$]?[A-Za-z_]\w*(:|\]\])", line)
        if prefix != head[1] or head[2] or has_pattern or re.match(r"CHECK(?![A-Z])", prefix):
            evident.add(prefix)
    return {prefix: number for prefix, number in first_lines.items() if prefix in evident}


def _declared_prefixes(text: str) -> Iterator[str]:
    """The prefixes that the file's own commands name. Another run reads those lines."""
    for listed in re.findall(r"""-prefix(?:es)?[= ]+["']?([\w,-]+)""", text):
        yield from listed.split(",")


def _perl_classes(line: str, start: int) -> Iterator[tuple[int, str]]:
    """Yield the index of each `\\d`, `\\s` and `\\w` in the regexes of a pattern, with a message."""
    blocks = re.compile(
        r"(?:\{\{(.*?)(?:\}\}|$)|\[\[\$?\w+:((?:\\.|\[(?>(?:[^][]|\[[^][]*+\])*)\]|.)*?)(?:\]\]|$))"
    )
    for block in blocks.finditer(line, start):
        for escape in re.compile(r"\\(.)").finditer(line, *block.span(block.lastindex or 0)):
            letter = escape[1]
            if members := _CLASSES.get(letter.lower()):
                meant = f"[{'^' if letter.isupper() else ''}{members}]"
                yield escape.start(), f"'\\{letter}' in a regex is the letter {letter}; write '{meant}'"


class _Suspects:
    """Judges the lines that hold no directive."""

    def __init__(self, prefixes: Collection[str], other_prefixes: Collection[str]) -> None:
        self.prefixes = sorted(prefixes, key=lambda prefix: (-len(prefix), prefix))
        self.known = {"CHECK", *prefixes, *other_prefixes}
        self._meanings: dict[str, str | None] = {}

    def faults(self, line: str) -> Iterator[tuple[int, str]]:
        for head in re.finditer(_HEAD, line):
            if message := self._judge(head[1], head[2] or "", line[head.end() :]):
                yield head.start(1), message
                return

    def _judge(self, word: str, modifier: str, rest: str) -> str | None:
        prefix = re.sub(f"{_SUFFIX}$", "", word)
        if prefix in self.prefixes or word in self.prefixes:
            return _judge_punctuation(word, modifier, rest)
        if prefix in self.known or word in self.known:
            return None
        if not rest.lstrip().startswith(":"):
            if "-" not in word or not word.isupper() or _is_prose(rest):
                return None
        elif not word.isupper() and "-" not in word and not _is_code(rest):
            return None
        if word not in self._meanings:
            self._meanings[word] = self._meaning(word)
        meant = self._meanings[word]
        return meant and _misspelled(word + modifier, meant + modifier)

    def _meaning(self, word: str) -> str | None:
        """The directive that `word` is a slip for, if any."""
        for prefix in self.prefixes:
            if word.upper().startswith(prefix.upper()):
                tail = word[len(prefix) :]
                suffix = _meant_suffix(tail) if tail else ""
                if suffix is not None:
                    return prefix + suffix
        for prefix in self.prefixes:
            for length in (len(prefix), len(prefix) - 1, len(prefix) + 1):
                stem = word[:length]
                tail = word[length:]
                if tail and not tail.startswith(("-", "_")):
                    continue
                suffix = _meant_suffix(tail) if tail else ""
                if suffix is not None and stem not in self.known and _is_slip_for_prefix(stem, prefix):
                    return prefix + suffix
        return None


def _judge_punctuation(word: str, modifier: str, rest: str) -> str | None:
    """Say what is wrong after a well-spelled directive, unless the line is prose."""
    if rest.startswith(":"):
        return _misspelled(word + modifier, word + "{LITERAL}") if modifier else None
    if rest.lstrip().startswith(":"):
        return f"space before the colon of '{word}{modifier}', so this line checks nothing"
    if apart := re.match(rf"[ \t]+-?[ \t]*({'|'.join(SUFFIXES)}|LITERAL|\{{LITERAL\}}):", rest):
        joined = "{LITERAL}" if "LITERAL" in apart[1] else f"-{apart[1]}"
        return _misspelled(word + apart[0][:-1], word + joined)
    has_suffix = re.search(f"{_SUFFIX}$", word)
    if not rest:
        suspect = word.endswith("-EMPTY")
    elif rest[0] not in ' \t;%"@{[':
        suspect = False
    else:
        suspect = not _is_prose(rest) and bool(has_suffix or word.startswith("CHECK") or _is_code(rest))
    return f"missing colon after '{word}{modifier}', so this line checks nothing" if suspect else None


def _misspelled(written: str, meant: str) -> str:
    return f"misspelled directive '{written}:' checks nothing; did you mean '{meant}:'?"


def _is_code(text: str) -> bool:
    return bool(re.search(r'[%@^][\w[{]|\{\{|\[\[| = |\w<\w|"\w+\.\w+"', text))


def _is_prose(text: str) -> bool:
    """Whether `text` begins with plain words, among them one that holds sentences together."""
    plain = re.match(r"(?:[ \t]+[A-Za-z][A-Za-z'-]*[,.:]?(?!\S)){1,12}", text)
    words = re.findall(r"[a-z]+", plain[0].lower()) if plain else []
    if len(words) < 3 and _is_code(text):
        return False
    return any(word in _PROSE_WORDS.split() for word in words)


def _meant_suffix(tail: str) -> str | None:
    """The suffix that `tail`, the part of a word after a prefix, is a slip for."""
    bare = tail.strip("-_").upper()
    if not bare:
        return ""
    counted = re.fullmatch(r"([A-Z]+)[-_]*([0-9]*)", bare)
    if counted and (counted[1] == "COUNT" or _one_slip_apart(counted[1], "COUNT")):
        return f"-COUNT-{counted[2] or 'n'}"
    parts = re.split(r"[-_]+", bare)
    if all(part in SUFFIXES or part == "COUNT" or part.isdigit() for part in parts) and parts[0] in SUFFIXES:
        return f"-{parts[0]}"
    if parts[-1] == "LITERAL" and all(part in SUFFIXES for part in parts[:-1]):
        return "".join(f"-{part}" for part in parts[:-1]) + "{LITERAL}"
    if tail.startswith(("-", "_")):
        for suffix in SUFFIXES:
            if _one_slip_apart(bare, suffix) or sorted(bare) == sorted(suffix):
                return f"-{suffix}"
    return None


def _is_slip_for_prefix(stem: str, prefix: str) -> bool:
    """Short prefixes, and those told apart by a number, are too like their siblings to say."""
    if len(prefix) < 4 or re.sub("[0-9]", "", stem) == re.sub("[0-9]", "", prefix):
        return False
    if "-" in prefix and stem.rpartition("-")[0] == prefix.rpartition("-")[0]:
        return len(prefix.rpartition("-")[2]) >= 4 and _one_slip_apart(stem, prefix)
    return _one_slip_apart(stem.upper(), prefix.upper())


def _one_slip_apart(word: str, meant: str) -> bool:
    """Whether one letter added, dropped, changed or swapped with the next makes the difference."""
    if word == meant or abs(len(word) - len(meant)) > 1:
        return False
    while word[:1] == meant[:1]:
        word, meant = word[1:], meant[1:]
    swapped = word[1:2] + word[:1] + word[2:]
    return meant in (word[1:], swapped) or meant[1:] in (word, word[1:])
