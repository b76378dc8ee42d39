"""The `tfopt-reduce` command."""

import gc
import os
import signal
import sys
from typing import TYPE_CHECKING, NoReturn

import click

from tfopt import files
from tfopt.cli import model_flags, opt, pass_flags, process, text_job
from tfopt.cli.command import Arguments, Command, Flag, UsageError, whole_number
from tfopt.cli.job import Job
from tfopt.cli.spinner import Spinner
from tfopt.ir import Operation
from tfopt.ir.nesting import room_to_recurse
from tfopt.protos.formats import InputFile
from tfopt.testing.reduce.oracles import Miscompiles, Oracle, Reports, Succeeds
from tfopt.testing.reduce.search import Reduction

if TYPE_CHECKING:
    from tfopt.models.model import Model

_USAGES = ["FILE --error TEXT [-- TFOPT-FLAGS]", "FILE --miscompile -- TFOPT-FLAGS", "FILE --test COMMAND"]
_GROUPS = {
    "Telling the problem": [
        Flag("error", "Go on while tfopt, with TFOPT-FLAGS, reports this text", "TEXT"),
        Flag("miscompile", "Go on while the passes in TFOPT-FLAGS change the program's results"),
        Flag(
            "test", "Go on while this shell command exits with 0; %s is the file, or it comes last", "COMMAND"
        ),
        Flag("timeout", "Count a test that runs longer than this as failed", "SECONDS", type=whole_number),
    ],
    "Writing": [Flag("o", "Write here instead of stdout; for a model, the name gives the format", "FILE")],
}


@click.command("tfopt-reduce", cls=Command, usages=_USAGES, groups=_GROUPS, takes_rest=True)
@room_to_recurse()
def command(arguments: Arguments) -> int:
    """Shrink an MLIR file or a model while it still shows a problem. Valid IR stays valid. Ctrl-C keeps the
    best result so far.
    """
    path, output = arguments.only_path(), arguments.text("o", "-")
    flags = _tfopt_flags(arguments, path)
    oracle = _oracle(arguments, flags)
    file = None if path != "-" and os.path.isdir(path) else InputFile.read(path)
    original: bytes | Operation
    if file is None or file.holds_model:
        oracle.model = _load(flags, file or path, output)
        original = oracle.model.module
    else:
        original = files.decode(file.data, file.name).encode()
    spinner = Spinner()
    reduction = Reduction(original, oracle, lambda status: setattr(spinner, "text", status))
    status = 0
    try:
        with spinner.showing():
            reduction.run()
    except KeyboardInterrupt:
        status = process.INTERRUPTED
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if isinstance(original, bytes):
        result = reduction.text()
        files.write_bytes(output, [result])
        change = f"{len(original):,} bytes to {len(result):,}"
    else:
        assert oracle.model is not None
        reduced = oracle.model.as_written(reduction.module())
        change = f"{len(original.walk()):,} ops to {len(reduced.module.walk()):,}"
        reduced.save(output)
    outcome = f"{change} in {reduction.trials:,} trials"
    print(f"tfopt-reduce: {'interrupted; ' if status else ''}{outcome}", file=sys.stderr)
    return status


def _tfopt_flags(arguments: Arguments, path: str) -> Arguments:
    """Those after `--`, as if tfopt had been given them with the file."""
    checking = ["-check-results"] * arguments.on("miscompile")
    flags = opt.command.read([*arguments.rest, *checking, "--", path])
    if len(flags.paths) > 1:
        raise UsageError(f"expected only flags of tfopt after --, but got '{flags.paths[0]}'")
    for name in ("o", *(flag.spelling for flag in text_job.FLAGS)):
        if flags.has(name):
            raise UsageError(f"-{name} has no meaning after --")
    return flags


def _oracle(arguments: Arguments, flags: Arguments) -> Oracle:
    if arguments.has("error") + arguments.on("miscompile") + arguments.has("test") != 1:
        raise UsageError("give one of --error TEXT, --miscompile and --test COMMAND")
    if arguments.has("test"):
        if arguments.rest:
            raise UsageError(
                "pass flags go with --error or --miscompile; with --test, put them in the command"
            )
        return Succeeds(arguments.text("test"), arguments.value("timeout", 0))
    if arguments.has("timeout"):
        raise UsageError("--timeout goes with --test")
    job = Job(pass_flags.read(flags))
    return Miscompiles(job) if arguments.on("miscompile") else Reports(arguments.text("error"), job)


def _load(flags: Arguments, source: str | InputFile, output: str) -> "Model":
    """A GraphDef has no list of outputs, so naming some prunes the rest."""
    from tfopt.cli.model_job import load_model

    boundary = model_flags.boundary_of(flags)
    model = load_model(flags, source, must_prune=bool(boundary.fetches or boundary.targets))
    model.output_format(output)
    return model


def start() -> NoReturn:
    gc.set_threshold(200_000)  # each trial leaves a module behind, but looking often is slow
    command.start()
