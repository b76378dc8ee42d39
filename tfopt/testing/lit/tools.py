"""The commands that are ours, and the upstream names that mean them."""

import os
import shlex
import sys
import tempfile
from collections.abc import Iterator, Mapping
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
    "tf-mlir-translate": "tfopt-translate",
    "FileCheck": "tfopt-filecheck",
    "filecheck": "tfopt-filecheck",
}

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


def interpreter_command(module: str) -> list[str]:
    """The command line that calls a module's `start()` in a new interpreter."""
    return [sys.executable, "-P", "-c", f"from tfopt.testing.lit.crashes import start; start({module!r})"]


def write_launchers(folder: str) -> None:
    """Fill a folder for PATH, so that the names also mean our tools inside `sh -c`, `xargs` and scripts."""
    for name in (*MODULES, *ALIASES):
        tool, *flags = own_words(name)
        _write_launcher(folder, name, [*interpreter_command(MODULES[tool]), *flags])


def _write_launcher(folder: str, name: str, command: list[str]) -> None:
    descriptor = os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT, 0o700)
    with open(descriptor, "wb") as launcher:
        launcher.write(os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'))


class Launchers(NamedTuple):
    """The folders for the start and the end of PATH."""

    tools: str
    utilities: str

    def search_path(self, environment: Mapping[str, str]) -> str:
        usual = map(os.path.abspath, os.get_exec_path(environment))
        return os.pathsep.join([self.tools, *usual, self.utilities])

    def added_to(self, environment: Mapping[str, str] | None) -> Mapping[str, str]:
        """A suite's environment with our PATH, or else that of this process, which should have it already."""
        return os.environ if environment is None else {**environment, "PATH": self.search_path(environment)}


@contextmanager
def temporary_launchers() -> Iterator[Launchers]:
    with tempfile.TemporaryDirectory(prefix="tfopt-lit-") as folder:
        launchers = Launchers(folder, os.path.join(folder, "utilities"))
        write_launchers(folder)
        os.mkdir(launchers.utilities)
        for name in UTILITIES:
            _write_launcher(launchers.utilities, name, [*interpreter_command(UTILITY_MODULE), name])
        yield launchers
