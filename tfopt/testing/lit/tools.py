"""The commands that are ours, and the upstream names that mean them."""

import os
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from tfopt import quirks

MODULES = {
    "tfopt": "tfopt.cli.opt",
    "tfopt-filecheck": "tfopt.cli.filecheck",
    "tfopt-lit": "tfopt.cli.lit",
    "tfopt-reduce": "tfopt.cli.reduce",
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
    return [sys.executable, "-P", "-c", f"from {module} import start; start()"]


def write_launchers(folder: str) -> None:
    """Fill a folder for PATH, so that the names also mean our tools inside `sh -c`, `xargs` and scripts."""
    for name in (*MODULES, *ALIASES):
        tool, *flags = own_words(name)
        command = shlex.join([*interpreter_command(MODULES[tool]), *flags])
        descriptor = os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT, 0o700)
        with open(descriptor, "wb") as launcher:
            launcher.write(os.fsencode(f'#!/bin/sh\nexec {command} "$@"\n'))


@contextmanager
def search_path() -> Iterator[str]:
    """A value for PATH that starts with a temporary folder of launchers."""
    with tempfile.TemporaryDirectory(prefix="tfopt-lit-") as folder:
        write_launchers(folder)
        yield os.pathsep.join([folder, *map(os.path.abspath, os.get_exec_path())])
