"""The `tfopt` command of this checkout, run in this process so that it costs no start-up."""

import contextlib
import gc
import io
import runpy
import sys
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[3]))


class Refused(Exception):
    """tfopt failed. The text is what it printed."""


def tfopt(*arguments):
    """Run a command, and return what it wrote to stderr. What would be a traceback is raised."""
    with (
        mock.patch("sys.argv", ["tfopt", *map(str, arguments)]),
        mock.patch("os._exit", sys.exit),
        contextlib.redirect_stderr(io.StringIO()) as messages,
    ):
        try:
            runpy.run_module("tfopt", run_name="__main__")
        except SystemExit as end:
            if end.code:
                raise Refused(messages.getvalue().strip()) from None
        finally:
            gc.enable()
    return messages.getvalue()


def pass_families():
    """The flags of each family, but for those that refuse a model or cut it down to what it serves."""
    from tfopt.passes import families

    return {
        each.title: [f"-{row.name}" for row in each.passes if row.takes_models and not row.serves]
        for each in families.pass_families()
    }
