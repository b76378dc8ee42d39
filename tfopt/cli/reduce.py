"""The `tfopt-reduce` command."""

import gc
import signal
import sys
from typing import NoReturn

import click

from tfopt import files, quirks
from tfopt.cli import pass_flags, process
from tfopt.cli.command import Arguments, Command, Flag, UsageError, whole_number
from tfopt.cli.spinner import Spinner
from tfopt.ir.nesting import room_to_recurse
from tfopt.testing.reduce.oracles import Oracle, Reports, Succeeds
from tfopt.testing.reduce.search import Reduction

_USAGES = ["FILE --error TEXT [-- PASS-FLAGS]", "FILE --test COMMAND"]
_GROUPS = {
    "Telling the problem": [
        Flag("error", "Go on while tfopt, with PASS-FLAGS, reports this text", "TEXT"),
        Flag(
            "test", "Go on while this shell command exits with 0; %s is the file, or it comes last", "COMMAND"
        ),
        Flag("timeout", "Count a test that runs longer than this as failed", "SECONDS", type=whole_number),
    ],
    "Writing": [Flag("o", "Write here instead of stdout", "FILE")],
}
_AFTER_DASHES = Command(
    "tfopt-reduce",
    usages=[],
    groups={"Running passes": [*pass_flags.FLAGS, pass_flags.ALLOW_UNREGISTERED]},
    takes_passes=True,
)


@click.command("tfopt-reduce", cls=Command, usages=_USAGES, groups=_GROUPS, takes_rest=True)
@room_to_recurse()
def command(arguments: Arguments) -> int:
    """Shrink an MLIR file while it still shows a problem. Valid IR stays valid. Ctrl-C keeps the best result
    so far.
    """
    oracle = _oracle(arguments)
    spinner = Spinner()
    path = arguments.only_path()
    data = files.decode(files.read_bytes(path), files.shown_name(path)).encode()
    reduction = Reduction(data, oracle, lambda status: setattr(spinner, "text", status))
    status = 0
    try:
        with spinner.showing():
            reduction.run()
    except KeyboardInterrupt:
        status = process.INTERRUPTED
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    result = reduction.text()
    files.write_bytes(arguments.text("o", "-"), [result])
    outcome = f"{len(data):,} bytes to {len(result):,} in {reduction.trials:,} trials"
    print(f"tfopt-reduce: {'interrupted; ' if status else ''}{outcome}", file=sys.stderr)
    return status


def _oracle(arguments: Arguments) -> Oracle:
    if arguments.has("error") == arguments.has("test"):
        raise UsageError("give either --error TEXT or --test COMMAND")
    if arguments.has("test"):
        if arguments.rest:
            raise UsageError("pass flags go with --error; with --test, put them in the command")
        return Succeeds(arguments.text("test"), arguments.value("timeout", 0))
    if arguments.has("timeout"):
        raise UsageError("--timeout goes with --test")
    given, _, steps = pass_flags.read(_AFTER_DASHES.read(arguments.rest))
    if given.paths:
        raise UsageError(f"expected only pass flags after --, but got '{given.paths[0]}'")
    verify_each = given.on("verify-each", True)
    allow_unregistered = given.on("allow-unregistered-dialect")
    return Reports(arguments.text("error"), steps, verify_each, allow_unregistered, given.on(quirks.FLAG))


def start() -> NoReturn:
    gc.set_threshold(200_000)  # each trial leaves a module behind, but looking often is slow
    command.start()
