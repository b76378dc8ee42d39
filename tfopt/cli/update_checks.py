"""The `tfopt-update-checks` command."""

import codecs
import sys
from typing import NoReturn

import click

from tfopt import files
from tfopt.cli.command import Arguments, Command, Flag, UsageError
from tfopt.errors import Error, printable
from tfopt.ir.term import to_bytes
from tfopt.testing.update_checks.running import updated

_GROUPS = {"Checking": [Flag("check", "Write nothing; exit with 1 if a file would change")]}


@click.command("tfopt-update-checks", cls=Command, usages=["[--check] FILE..."], groups=_GROUPS)
def command(arguments: Arguments) -> int:
    """Run each test's RUN lines, and rewrite its check lines to match what they print. All other lines stay.
    A file is written only if it passes with the new checks.
    """
    paths = arguments.paths
    if not paths or "-" in paths:
        raise UsageError("name the test files to update")
    status = 0
    for path in paths:
        try:
            outcome, is_fine = _update(path, only_report=arguments.on("check"))
        except Error as error:
            outcome = f"error: {error}"
            is_fine = False
        print(printable(f"{path}: {outcome}"), file=sys.stderr)
        status |= not is_fine
    return status


def _update(path: str, only_report: bool) -> tuple[str, bool]:
    data = files.read_bytes(path)
    text = files.decode(data, path)
    new = updated(path, text)
    if new is None:
        return "no RUN line has FileCheck read this file", True
    if new == text:
        return "up to date", True
    if only_report:
        return "out of date", False
    files.write_bytes(path, [codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8), to_bytes(new)])
    return "updated", True


def start() -> NoReturn:
    command.start()
