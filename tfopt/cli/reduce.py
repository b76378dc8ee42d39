"""The `tfopt-reduce` command."""

import gc
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from tfopt import files, quirks
from tfopt.cli import pass_flags, process
from tfopt.cli.flags import Arguments, Flag, UsageError, answer_question
from tfopt.cli.progress import Progress
from tfopt.testing.reduce.oracles import Oracle, Reports, Succeeds
from tfopt.testing.reduce.search import Reduction

_ABOUT = """
Usage: tfopt-reduce FILE --error TEXT [-- PASS-FLAGS]
       tfopt-reduce FILE --test COMMAND

Shrink an MLIR file while it still shows a problem. Valid IR stays valid. Ctrl-C keeps the best result so far.
"""

FLAGS = [
    Flag("error", "Go on while tfopt, with PASS-FLAGS, reports this text", "TEXT"),
    Flag("test", "Go on while this shell command exits with 0; %s is the file, or it comes last", "COMMAND"),
    Flag("timeout", "Count a test that runs longer than this as failed", "SECONDS"),
    Flag("o", "Write here instead of stdout", "FILE"),
]


def main(argv: Sequence[str]) -> int:
    arguments = Arguments(argv, FLAGS)
    if answer_question(arguments, "tfopt-reduce", _ABOUT, FLAGS):
        return 0
    oracle = _oracle(arguments)
    progress = Progress()
    data = files.as_utf8(files.read_bytes(arguments.only_path()))
    reduction = Reduction(data, oracle, lambda status: setattr(progress, "text", status))
    status = 0
    try:
        with progress.showing():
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
        return Succeeds(arguments.text("test"), arguments.count("timeout", 0))
    if arguments.has("timeout"):
        raise UsageError("--timeout goes with --test")
    given, _, steps = pass_flags.read(arguments.rest, pass_flags.FLAGS)
    if given.paths:
        raise UsageError(f"expected only pass flags after --, but got '{given.paths[0]}'")
    verify_each = given.on("verify-each", True)
    allow_unregistered = given.on("allow-unregistered-dialect")
    return Reports(arguments.text("error"), steps, verify_each, allow_unregistered, given.on(quirks.FLAG))


def start() -> NoReturn:
    gc.set_threshold(200_000)  # each trial leaves a module behind, but looking often is slow
    process.run("tfopt-reduce", main)
