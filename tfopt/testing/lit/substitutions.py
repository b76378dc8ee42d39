"""The `%` forms of a RUN line.

`%{name}` and `%if` stand for shell text, so they are expanded before the line is parsed. Paths are
filled in while it is parsed, which keeps each one a single word whatever it holds.
"""

import os
import re
import sys
from collections.abc import Callable, Mapping

from tfopt.errors import Error

MAX_COMMAND_LENGTH = 1 << 20

PATH_MARK = r"%(?:%|python\b|basename_[st]|/?[sSptT]|\{pathsep\}|\{fs-sep\}|\{[sSptT]:real\}|\{[st]:stem\})"
"""Matches exactly the keys of `path_values`."""


def path_values(test: str, scratch: str) -> dict[str, str]:
    """Map each mark to its value, for a test whose temporary files go in the folder `scratch`."""
    test = os.path.abspath(test)
    folder, name = os.path.split(test)
    paths = {"s": test, "S": folder, "p": folder, "t": os.path.join(scratch, f"{name}.tmp"), "T": scratch}
    values = {"%%": "%", "%python": sys.executable, "%{pathsep}": os.pathsep, "%{fs-sep}": os.sep}
    for letter, path in paths.items():
        values[f"%{letter}"] = path
        values[f"%/{letter}"] = path.replace(os.sep, "/")
    values |= {"%basename_s": name, "%basename_t": name, "%{t:stem}": name}
    values["%{s:stem}"] = os.path.splitext(name)[0]
    return _RealPaths(values)


class _RealPaths(dict[str, str]):
    """Works out `%{s:real}` and its like on demand, since that asks the file system."""

    def __missing__(self, mark: str) -> str:
        return os.path.realpath(self[f"%{mark[2]}"])


def expand_line_numbers(text: str, line: int) -> str:
    """Replace `%(line)`, `%(line+N)` and `%(line-N)`."""

    def number(match: re.Match[str]) -> str:
        return "%%" if match[0] == "%%" else str(line + int((match[1] or "0").replace(" ", "")))

    return re.sub(r"%%|%\(line *([-+] *\d{1,9})?\)", number, text) if "%(line" in text else text


def expand_definitions(text: str, definitions: Mapping[str, str]) -> str:
    """Replace each `%{name}`, the newest first, so that a value may use those defined before it."""
    for name, value in reversed(list(definitions.items())):
        if len(text) + text.count(name) * len(value) > MAX_COMMAND_LENGTH:
            raise Error(f"the command grows past the limit of {MAX_COMMAND_LENGTH:,} characters")
        text = "%%".join(piece.replace(name, value) for piece in text.split("%%"))
    return text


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
