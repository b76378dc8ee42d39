"""The `%` forms of a RUN line.

`%{name}`, `%if` and a suite's substitutions stand for shell text, so they are expanded before the line is
parsed. Paths are filled in while it is parsed, which keeps each one a single word whatever it holds.
"""

import os
import re
import sys
from collections.abc import Callable, Sequence

from tfopt.errors import Error

MAX_COMMAND_LENGTH = 1 << 20

PATH_MARK = (
    r"%(?:%|python\b|basename_[st]|[/:]?[sSptT]|/et|\{(?:pathsep|fs-sep|fs-src-root|fs-tmp-root"
    r"|/?[sSptT]:real|/[sSptT]:regex_replacement|[st]:stem|s:basename)\})"
)
"""Matches exactly the keys of `path_values`."""
READFILE = r"%\{readfile:([^}]*)\}"
"""Stands for what a file holds when the command starts."""

_PERCENT = "\ud800"  # hides `%%` from patterns; no text that was read from a file holds it


def path_values(test: str, scratch: str) -> dict[str, str]:
    """Map each mark to its value, for a test whose temporary files go in the folder `scratch`."""
    test = os.path.abspath(test)
    folder, name = os.path.split(test)
    paths = {"s": test, "S": folder, "p": folder, "t": os.path.join(scratch, f"{name}.tmp"), "T": scratch}
    values = {"%%": "%", "%python": sys.executable, "%{pathsep}": os.pathsep, "%{fs-sep}": os.sep}
    for letter, path in paths.items():
        slashed = path.replace(os.sep, "/")
        drive, rest = os.path.splitdrive(slashed)
        values[f"%{letter}"] = path
        values[f"%/{letter}"] = slashed
        values[f"%:{letter}"] = (drive.removesuffix(":") + rest).lstrip("/")
        values[f"%{{/{letter}:regex_replacement}}"] = slashed.replace("@", r"\@").replace("&", r"\&")
    values |= dict.fromkeys(["%basename_s", "%basename_t", "%{s:basename}", "%{t:stem}"], name)
    values["%{s:stem}"] = os.path.splitext(name)[0]
    values["%/et"] = paths["t"].replace("\\", "\\" * 8)
    values["%{fs-src-root}"] = os.path.splitdrive(test)[0] + os.sep
    values["%{fs-tmp-root}"] = os.path.splitdrive(scratch)[0] + os.sep
    return _RealPaths(values)


class _RealPaths(dict[str, str]):
    """Works out `%{s:real}` and its like on demand, since that asks the file system."""

    def __missing__(self, mark: str) -> str:
        path = os.path.realpath(self["%" + mark.removesuffix(":real}")[-1]])
        return path.replace(os.sep, "/") if "/" in mark else path


def expand_line_numbers(text: str, line: int) -> str:
    """Replace `%(line)`, `%(line+N)` and `%(line-N)`."""

    def number(match: re.Match[str]) -> str:
        return "%%" if match[0] == "%%" else str(line + int((match[1] or "0").replace(" ", "")))

    return re.sub(r"%%|%\(line *([-+] *\d{1,9})?\)", number, text) if "%(line" in text else text


class Substitutions:
    """The test's own, the newest first, and then the suite's. So a value may use those defined before it."""

    def __init__(self, of_suite: Sequence[tuple[str, str]], limit: int | None) -> None:
        self._rules = list(of_suite)
        self._limit = limit

    def define(self, name: str, value: str) -> None:
        if self._places_of(name):
            raise Error(f"'{name}' is already defined; REDEFINE changes it")
        self._rules.insert(0, (name, value.replace("\\", "\\\\")))

    def redefine(self, name: str, value: str) -> None:
        places = self._places_of(name)
        if not places:
            raise Error(f"'{name}' is not defined yet; DEFINE introduces it")
        if len(places) > 1 or self._rules[places[0]][0] != name:
            raise Error(
                f"'{name}' cannot be changed, since it is part of another of the suite's substitutions"
            )
        self._rules[places[0]] = (name, value.replace("\\", "\\\\"))

    def _places_of(self, name: str) -> list[int]:
        return [index for index, (pattern, _) in enumerate(self._rules) if name in pattern]

    def expand(self, text: str, holds: Callable[[str], bool]) -> str:
        text = self._expand_once(text, holds)
        if self._limit is None:
            return text
        for _ in range(self._limit + 1):
            text, before = self._expand_once(text, holds), text
            if text == before:
                return text
        raise Error(f"the substitutions go on past config.recursiveExpansionLimit, which is {self._limit}")

    def _expand_once(self, text: str, holds: Callable[[str], bool]) -> str:
        text = expand_conditionals(text, holds)
        for pattern, template in self._rules:
            text = text.replace("%%", _PERCENT)
            if len(text) + len(re.findall(pattern, text)) * len(template) > MAX_COMMAND_LENGTH:
                raise Error(f"the command grows past the limit of {MAX_COMMAND_LENGTH:,} characters")
            text = re.sub(pattern, template, text)
        return expand_conditionals(text.replace(_PERCENT, "%%"), holds)


def expand_conditionals(text: str, holds: Callable[[str], bool]) -> str:
    """Reduce each `%if condition %{ then %} %else %{ otherwise %}` to one branch. They may nest."""
    if "%if " not in text:
        return text
    kept = []
    branches: list[bool] = []  # whether each open branch is the one taken
    pieces = re.split(r"(%%|%if .*?%\{|%\}\s*%else\s*%\{|%\}|%if |%else)", text)
    for index, piece in enumerate(pieces):
        if index % 2 == 0 or piece == "%%":
            kept.append(piece if all(branches) else "")
        elif piece.startswith("%if ") and piece.endswith("%{"):
            branches.append(holds(piece[3:-2]))
        elif piece == "%}" and branches:
            branches.pop()
        elif piece.startswith("%}") and branches:
            branches[-1] = not branches[-1]
        else:
            raise Error(
                f"misplaced '{piece.strip()}'; the form is %if condition %{{ ... %}} %else %{{ ... %}}"
            )
    if branches:
        raise Error("'%if' has no closing '%}'")
    return "".join(kept)
