"""The `tfopt` command: read IR, run passes, print it."""

import gc
import os
from collections.abc import Sequence
from typing import NoReturn

from tfopt import files
from tfopt.cli import completion, instruments, job, model_flags, pass_flags, process, text_job
from tfopt.cli.flags import HELP, VERSION, Flag, UsageError, answer_question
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
    model_flags.refuse_foreign_output(arguments)
    try:
        return _run(job.Job(command), path)
    except Diagnostic as error:
        job.console(None)(error)
        return 1
    except Failure:
        return 1


def _run(work: job.Job, path: str) -> int:
    """Tell text from models. The code for those loads only if there is one."""
    if path != "-" and os.path.isdir(path):
        from tfopt.cli.model_job import run_on_folder

        return run_on_folder(work, path)
    data = files.read_quickly(path)
    if model_flags.holds_model(path, start=data[:4096]):
        from tfopt.cli.model_job import run_on_file

        data = data[:]
        return run_on_file(work, path, data)
    for flag in model_flags.FLAGS:
        if work.arguments.has(flag.name):
            raise UsageError(f"-{flag.name} is for models, not for MLIR text")
    source = open_source(files.shown_name(path), data)
    del data
    if model_flags.names_graph(work.arguments.text("o")):
        from tfopt.cli.model_job import run_on_text

        return run_on_text(work, source)
    return text_job.run(work, source)


def warm_up() -> None:
    """Load what nearly every run needs, for a process that will fork many runs."""
    constant = '%0 = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>'
    to_text(parse(f"func.func @f() {{\n{constant}\nreturn\n}}"))


def start() -> NoReturn:
    gc.disable()  # the IR is all that there is to collect, and it lives until the end
    process.run("tfopt", main)
