"""The `tfopt` command: read IR, run passes, print it."""

import gc
import os
from collections.abc import Sequence
from typing import NoReturn

import click

from tfopt.cli import (
    completion,
    diagnostic_flags,
    instruments,
    job,
    library_flag,
    model_flags,
    pass_flags,
    printing_flags,
    response_files,
    run_flags,
    summary_flag,
    text_job,
)
from tfopt.cli.command import Arguments, Command, Flag, UsageError
from tfopt.errors import Error
from tfopt.files import holding_side_outputs
from tfopt.installed import plugin_fault
from tfopt.ir import Diagnostic, Failure
from tfopt.ir.diagnostic import describing_ops
from tfopt.ir.nesting import room_to_recurse
from tfopt.opdefs.dialect import all_dialects
from tfopt.pipeline.plugins import with_installed
from tfopt.pipeline.runner import converts_to_stablehlo
from tfopt.protos.formats import InputFile, names_graph, refuse_foreign_output
from tfopt.syntax import open_source, to_text
from tfopt.syntax.parser import Parser

_GROUPS = {
    "Running passes": [*pass_flags.FLAGS, library_flag.FLAG],
    "Working on a model": [
        summary_flag.FLAG,
        *model_flags.FLAGS,
        model_flags.ENTRY_FUNCTION,
    ],
    "Preparing a model for inference": model_flags.SERVING_FLAGS,
    "Checking results": run_flags.CHECK_FLAGS,
    "Reading and printing": [
        Flag("o", "Write here, only on success: a .pb, a .pbtxt, a SavedModel's folder, or MLIR", "FILE"),
        pass_flags.ALLOW_UNREGISTERED,
        *job.READING_FLAGS,
        *printing_flags.FLAGS,
    ],
    "Diagnostics": diagnostic_flags.FLAGS,
    "Writing tests": text_job.FLAGS,
    "Watching passes": instruments.FLAGS,
    "Repeating a failure": job.REPRODUCER_FLAGS,
    "Help": [
        Flag("list-passes", "Show the passes and their options"),
        Flag("show-dialects", "Show the dialects that tfopt and its plugins define"),
        Flag("completion", "Print a script that makes the shell complete flags", choices=completion.SHELLS),
    ],
}


@click.command(
    "tfopt",
    cls=Command,
    usages=["[FILE] [-PASS[=OPTIONS]]... [FLAG]..."],
    groups=_GROUPS,
    takes_passes=True,
    expand=response_files.expand,
)
@room_to_recurse()
def command(arguments: Arguments) -> int:
    """Read TensorFlow MLIR or a model from FILE or stdin, run the passes in the order given, and print the
    result. Flags take one dash or two, and @FILE stands for the flags in a file.

    To see what a model takes and gives, use -summary. To freeze it for a converter, use
    -tf-optimize-for-inference -o frozen.pb. For XLA and IREE, use -tf-to-stablehlo. A model is a SavedModel's
    folder, a GraphDef or a .meta file.

    -list-passes shows the passes, and -PASS --help shows one with its options and an example.
    """
    line = pass_flags.read(arguments)
    if arguments.on("help"):
        print(pass_flags.explain_passes(line))
        return 0
    if arguments.on("list-passes"):
        print(pass_flags.list_passes(line))
        return 0
    if arguments.on("show-dialects"):
        print(f"Available Dialects: {','.join(sorted(dialect.name for dialect in all_dialects()))}")
        return 0
    if arguments.has("completion"):
        print(completion.script(arguments.text("completion"), [*command.flags, *with_installed(line.passes)]))
        return 0
    path = arguments.only_path()
    refuse_foreign_output(arguments.text("o"))
    show = job.console(None)
    try:
        with describing_ops(diagnostic_flags.describers(arguments)):
            work = job.Job(line)
            show = job.console(None, others=work.library_sources)
            with library_flag.in_force(work.library_sources), holding_side_outputs():
                if _run(work, path):
                    raise Failure
                return 0
    except Diagnostic as error:
        show(error)
        return 1
    except Failure:
        return 1
    except Exception as error:
        if not isinstance(error, Error) and (fault := plugin_fault(error)):
            raise Error(fault) from None
        raise


def _run(work: job.Job, path: str) -> int:
    """Tell text from models. The code for those loads only if there is one."""
    file = None if path != "-" and os.path.isdir(path) else InputFile.read(path)
    is_model = file is None or file.holds_model
    entry_flag = model_flags.ENTRY_FUNCTION.spelling
    if work.arguments.has(entry_flag) and (is_model or not names_graph(work.arguments.text("o"))):
        raise UsageError(f"-{entry_flag} is for writing MLIR text as a GraphDef, as with -o graph.pb")
    is_converted = converts_to_stablehlo(work.steps)
    if is_converted and names_graph(work.arguments.text("o")):
        raise UsageError("StableHLO is written as text: end -o in .mlir")
    if file is None or is_model:
        from tfopt.cli.model_job import run_on_model

        return run_on_model(work, file or path)
    sizes_inputs = is_converted and work.arguments.has("tf-input-shapes")
    for flag in (*model_flags.FLAGS, *model_flags.SERVING_FLAGS):
        if sizes_inputs and flag.spelling in ("tf-input-arrays", "tf-input-shapes"):
            continue
        if work.arguments.has(flag.spelling):
            raise UsageError(f"-{flag.spelling} is for models, not for MLIR text")
    source = open_source(file.name, file.data)
    del file
    if summary_flag.is_wanted(work.arguments) or names_graph(work.arguments.text("o")):
        from tfopt.cli.model_job import run_on_text

        return run_on_text(work, source)
    return text_job.run(work, source)


def warm_up() -> None:
    """Load what nearly every run needs, for a process that will fork many runs."""
    constant = '%0 = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>'
    source = open_source("", f"func.func @f() {{\n{constant}\nreturn\n}}".encode())
    to_text(Parser(source, fast=True).parse())


def main(argv: Sequence[str]) -> int:
    return command.run(argv)


def start() -> NoReturn:
    gc.disable()  # the IR is all that there is to collect, and it lives until the end
    command.start()
