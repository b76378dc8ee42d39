"""The commands that are ours, and the upstream names that mean them."""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from tfopt import quirks

MODULES = {
    "tfopt": "tfopt.cli.opt",
    "tfopt-filecheck": "tfopt.cli.filecheck",
    "tfopt-lit": "tfopt.cli.lit",
    "tfopt-reduce": "tfopt.cli.reduce",
    "tfopt-run": "tfopt.cli.run",
    "tfopt-translate": "tfopt.cli.translate",
    "tfopt-update-checks": "tfopt.cli.update_checks",
}
"""Each module has its click `command`, a `start()` that runs it as the process, and perhaps `warm_up()`."""

ALIASES = {
    "tf-opt": "tfopt",
    "tf-quant-opt": "tfopt",
    "tf-tfrt-opt": "tfopt",
    "litert-opt": "tfopt",
    "tfr-opt": "tfopt",
    "tf-mlir-translate": "tfopt-translate",
    "FileCheck": "tfopt-filecheck",
    "filecheck": "tfopt-filecheck",
}

_YIELDING = [name for name in ALIASES if name != "FileCheck"]
"""In a suite, a program of such a name on PATH comes first: it may be the build under test, or the PyPI
package `filecheck`, whose rules are not LLVM's."""

UTILITIES = ("count", "split-file", "not", "cat", "echo")
"""The commands of `UTILITY_MODULE`. A program of the same name on PATH comes first."""
UTILITY_MODULE = "tfopt.cli.lit_utilities"


def own_name(name: str) -> str | None:
    """The installed name of the tool that `name` means, if it means one of ours."""
    return name if name in MODULES else ALIASES.get(name)


def own_words(name: str) -> list[str]:
    """The words that stand for a command's name. A test that names an upstream tool expects its quirks."""
    if ALIASES.get(name) == "tfopt":
        return ["tfopt", f"-{quirks.FLAG}"]
    return [own_name(name) or name]


def suites_own(name: str, environment: Mapping[str, str]) -> str | None:
    """The program that a suite has in the place of one of ours."""
    found = shutil.which(name, path=environment.get("PATH", os.defpath)) if name in _YIELDING else None
    return found and os.path.abspath(found)


def interpreter_command(module: str) -> list[str]:
    """The command line that calls a module's `start()` in a new interpreter."""
    return [sys.executable, "-P", "-c", f"from tfopt.testing.lit.crashes import start; start({module!r})"]


def write_launchers(folder: str, names: Iterable[str] = (*MODULES, *ALIASES)) -> None:
    """Fill a folder for PATH, so that the names also mean our tools inside `sh -c`, `xargs` and scripts."""
    for name in names:
        tool, *flags = own_words(name)
        _write_launcher(folder, name, [*interpreter_command(MODULES[tool]), *flags])


def _write_launcher(folder: str, name: str, command: list[str]) -> None:
    descriptor = os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT, 0o700)
    with open(descriptor, "wb") as launcher:
        launcher.write(os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'))


class Launchers(NamedTuple):
    """Folders for PATH."""

    tools: str
    yielding: str
    utilities: str

    def search_path(self, environment: Mapping[str, str], is_suite: bool = False) -> str:
        usual = list(map(os.path.abspath, os.get_exec_path(environment)))
        middle = [*usual, self.yielding] if is_suite else [self.yielding, *usual]
        return os.pathsep.join([self.tools, *middle, self.utilities])

    def added_to(self, environment: Mapping[str, str], is_suite: bool) -> dict[str, str]:
        return {**environment, "PATH": self.search_path(environment, is_suite)}


@contextmanager
def temporary_launchers() -> Iterator[Launchers]:
    with tempfile.TemporaryDirectory(prefix="tfopt-lit-") as folder:
        launchers = Launchers(*(os.path.join(folder, name) for name in Launchers._fields))
        for inner in launchers:
            os.mkdir(inner)
        write_launchers(launchers.tools, [name for name in (*MODULES, *ALIASES) if name not in _YIELDING])
        write_launchers(launchers.yielding, _YIELDING)
        for name in UTILITIES:
            _write_launcher(launchers.utilities, name, [*interpreter_command(UTILITY_MODULE), name])
        yield launchers
