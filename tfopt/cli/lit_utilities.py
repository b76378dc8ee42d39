"""Small commands that lit tests count on, where PATH lacks them. The first argument names one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from typing import NoReturn

from tfopt import files
from tfopt.cli import process
from tfopt.errors import Error

_SEPARATOR = re.compile(rb"(?m)^(?:[^\n]|//)--- ([^\n]*)\n?")


def _count(arguments: Sequence[str]) -> int:
    if len(arguments) != 1 or not re.fullmatch("[0-9]{1,18}", arguments[0]):
        raise Error("it takes the number of lines to expect")
    expected, lines = int(arguments[0]), files.read_bytes("-").count(b"\n")
    if lines != expected:
        raise Error(f"expected {expected} lines, but got {lines}")
    return 0


def _split_file(arguments: Sequence[str]) -> int:
    """Write each part, which begins with a line such as `//--- name`, to that file of a new folder."""
    flags = [word.lstrip("-") for word in arguments if word.startswith("-") and word != "-"]
    paths = [word for word in arguments if word == "-" or not word.startswith("-")]
    if len(paths) != 2 or not set(flags) <= {"leading-lines", "no-leading-lines"}:
        raise Error("usage: split-file [--leading-lines] FILE FOLDER")
    source, folder = paths
    parts = _parts(source, files.read_bytes(source), keeps_line_numbers=flags[-1:] == ["leading-lines"])
    if os.path.isfile(folder):
        os.remove(folder)
    for name, content in parts.items():
        path = os.path.join(folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        files.write_bytes(path, [content])
    return 0


def _parts(source: str, data: bytes, keeps_line_numbers: bool) -> dict[str, bytes]:
    parts: dict[str, bytes] = {}
    head, *pieces = _SEPARATOR.split(data)
    if not pieces:
        raise Error(f"{source}: no part separator was found; a part begins with a line such as '//--- name'")
    line = head.count(b"\n") + 1
    for spelling, content in zip(pieces[::2], pieces[1::2], strict=True):
        name = os.fsdecode(spelling.removesuffix(b"\r"))
        if not name or name != name.strip() or "\0" in name:
            raise Error(f"{source}:{line}: a part needs a name, with no space around it")
        if os.path.isabs(name) or os.pardir in os.path.normpath(name).split(os.sep):
            raise Error(f"{source}:{line}: the part '{name}' would be outside the folder")
        if name in parts:
            raise Error(f"{source}:{line}: there is already a part '{name}'")
        ending = b"\r\n" if spelling.endswith(b"\r") else b"\n"
        parts[name] = ending * line + content if keeps_line_numbers else content
        line += 1 + content.count(b"\n")
    return parts


def _not(arguments: Sequence[str]) -> int:
    """For bash and scripts: our own shell reads `not` itself."""
    expects_crash = arguments[:1] == ["--crash"]
    if not (command := arguments[expects_crash:]):
        raise Error("expected a command")
    status = subprocess.call(command)
    return int(status >= 0 if expects_crash else status <= 0)


def _cat(arguments: Sequence[str]) -> int:
    for path in [word for word in arguments if word != "--"] or ["-"]:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            shutil.copyfileobj(stream, sys.stdout.buffer)
    return 0


def _echo(arguments: Sequence[str]) -> int:
    words, flags = list(arguments), ""
    while words and re.fullmatch("-[en]+", words[0]):
        flags += words.pop(0)
    data = os.fsencode(" ".join(words))
    if "e" in flags:
        data = data.decode("unicode_escape", "replace").encode("latin-1", "replace")
    sys.stdout.buffer.write(data if "n" in flags else data + b"\n")
    return 0


_COMMANDS = {"count": _count, "split-file": _split_file, "not": _not, "cat": _cat, "echo": _echo}


def start() -> NoReturn:
    process.own(lambda argv: process.guarded(argv[0], lambda: _COMMANDS[argv[0]](argv[1:]), lambda _: 1))
