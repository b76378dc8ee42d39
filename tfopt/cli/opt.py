"""The `tfopt` command: read IR, run passes, print it."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from tfopt import files
from tfopt.cli import completion, instruments, job, model_flags, pass_flags, process, text_job
from tfopt.cli.flags import HELP, VERSION, Flag, UsageError, answer_question
from tfopt.diagnostics import Console
from tfopt.ir import Diagnostic, Failure
from tfopt.pipeline.plugins import with_installed
from tfopt.syntax import open_source, parse, to_text

_ABOUT = """
Usage: tfopt [FILE] [-PASS[=OPTIONS]]... [FLAG]...

Read TensorFlow MLIR from FILE or stdin, run the passes in the order given, and print the result.
-list-passes shows the passes. Flags take one dash or two.
"""

FLAGS = [
    Flag("o", "Write here instead of stdout; replaced only on success", "FILE"),
    Flag("list-passes", "Show the passes and their options"),
    *pass_flags.FLAGS,
    *text_job.FLAGS,
    *model_flags.FLAGS,
    *job.FLAGS,
    *instruments.FLAGS,
    Flag("completion", "Print a script that makes the shell complete flags", choices=completion.SHELLS),
]


def main(argv: Sequence[str]) -> int:
    command = pass_flags.read(argv, FLAGS)
    arguments = command.arguments
    if answer_question(arguments, "tfopt", _ABOUT, FLAGS):
        return 0
    if arguments.on("list-passes"):
        print(pass_flags.list_passes(with_installed(command.passes)))
        return 0
    if arguments.has("completion"):
        names = [*(flag.name for flag in (*FLAGS, HELP, VERSION)), *with_installed(command.passes)]
        print(completion.script(arguments.text("completion"), names))
        return 0
    path = arguments.only_path(also=arguments.rest)
    try:
        return _run(job.Job(command), path)
    except Diagnostic as error:
        Console(None, process.use_colour(sys.stderr))(error)
        return 1
    except Failure:
        return 1


def _run(work: job.Job, path: str) -> int:
    """Tell text from models. The code for those loads only if there is one."""
    data = None if path != "-" and os.path.isdir(path) else files.read_bytes(path)
    if data is None or model_flags.holds_model(path, data):
        from tfopt.cli import model_job

        return (
            model_job.run_on_folder(work, path) if data is None else model_job.run_on_file(work, path, data)
        )
    for flag in model_flags.FLAGS:
        if work.arguments.has(flag.name):
            raise UsageError(f"-{flag.name} is for models, not for MLIR text")
    source = open_source("<stdin>" if path == "-" else path, data)
    del data
    if work.arguments.text("o").lower().endswith(model_flags.GRAPH_SUFFIXES):
        from tfopt.cli import model_job

        return model_job.run_on_text(work, source)
    return text_job.run(work, source)


def warm_up() -> None:
    """Load what nearly every run needs, for a process that will fork many runs."""
    constant = '%0 = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>'
    to_text(parse(f"func.func @f() {{\n{constant}\nreturn\n}}"))


def start() -> NoReturn:
    gc.disable()  # the IR is all that there is to collect, and it lives until the end
    process.run("tfopt", main)
