"""What a `tfopt` command line asks to be done with a module, wherever that comes from."""

import sys
from collections.abc import Sequence

from tfopt import files, quirks
from tfopt.cli import process
from tfopt.cli.command import Arguments, Flag, whole_number
from tfopt.cli.instruments import Instruments
from tfopt.cli.pass_flags import CommandLine
from tfopt.diagnostics import Console
from tfopt.dialects.tf.model_marks import MODEL
from tfopt.errors import Error, printable
from tfopt.ir import Operation
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.opdefs.verifier import verify
from tfopt.passes.families import builtin_passes
from tfopt.pipeline import plugins
from tfopt.pipeline.runner import PassCrash, Runner
from tfopt.pipeline.steps import Step, parse_pipeline
from tfopt.syntax import is_valid
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Style, to_pieces

_ELIDE = "mlir-elide-elementsattrs-if-larger"
_REPRODUCER = "mlir-pass-pipeline-crash-reproducer"

PRINTING_FLAGS = [
    Flag("mlir-print-op-generic", "Print every op in generic form"),
    Flag("mlir-print-debuginfo", "Print locations"),
    Flag("mlir-print-local-scope", "Print without aliases and resource blobs"),
    Flag(_ELIDE, "Leave out the values of constants with more elements", "N", type=whole_number),
    Flag("mlir-disable-threading", "Accepted; tfopt uses one thread"),
]
REPRODUCER_FLAGS = [
    Flag(_REPRODUCER, "If a pass fails, write the input and the pipeline here", "FILE"),
    Flag("run-reproducer", "Run the pipeline that is stored in the input"),
]


def style_of(arguments: Arguments) -> Style:
    return Style(
        generic=arguments.on("mlir-print-op-generic"),
        debug_info=arguments.on("mlir-print-debuginfo"),
        local_scope=arguments.on("mlir-print-local-scope"),
        elide_above=arguments.value(_ELIDE),
    )


def console(source: Source | None) -> Console:
    return Console(source, process.use_colour(sys.stderr))


class Job:
    def __init__(self, command: CommandLine) -> None:
        self.arguments = arguments = command.arguments
        self.style = style_of(arguments)
        self.instruments = Instruments(command, self.style)
        self.steps: Sequence[Step] = command.steps
        self.verify_each = arguments.on("verify-each", default=True)
        self._with_quirks = arguments.on(quirks.FLAG)
        self._command = command

    def parse(self, source: Source, begin: int = 0, limit: int | None = None) -> Operation:
        """Read and verify a module. With `-run-reproducer`, the passes that it names go first."""
        with self.instruments.phase("Parser"):
            parser = Parser(source, self.arguments.on("allow-unregistered-dialect"))
            module = parser.parse(begin, limit)
            verify(module)
        if self.arguments.on("run-reproducer"):
            from tfopt.pipeline import reproducer

            pipeline, self.verify_each, had_quirks = reproducer.stored_run(parser.external_resources)
            self._with_quirks = self.arguments.on(quirks.FLAG, default=had_quirks)
            stored = parse_pipeline(pipeline, plugins.with_installed(self._command.passes))
            self.steps = [*stored, *self._command.steps]
        return module

    def transform(self, module: Operation) -> None:
        path = self.arguments.text(_REPRODUCER)
        text = ""
        if path:
            from tfopt.pipeline import reproducer

            text = reproducer.describe(module, self.steps, self.verify_each, self._with_quirks)
        try:
            with quirks.using(self._with_quirks):
                Runner(self.verify_each, self.instruments.observers).run(self.steps, module)
        except Error as error:
            if path:
                files.write_bytes(path, [to_bytes(text)])
                print(printable(f"tfopt: wrote '{path}'; replay it with -run-reproducer"), file=sys.stderr)
            if isinstance(error, PassCrash):
                raise Error(_explain(error, has_reproducer=bool(path))) from None
            raise

    def print(self, module: Operation) -> list[str]:
        with self.instruments.phase("Output"):
            is_sound = self.verify_each or is_valid(module)
            style = self.style._replace(
                generic=self.style.generic or not is_sound,
                debug_info=self.arguments.on("mlir-print-debuginfo", default=module.has_attr(MODEL)),
            )
            return [*to_pieces(module, style), "\n"]


def _explain(crash: PassCrash, has_reproducer: bool) -> str:
    name = crash.step.row.name
    if name not in builtin_passes() and crash.__cause__:
        traceback = plugins.foreign_traceback(crash.__cause__)
        return f"the plugin's pass '{name}' raised an exception:\n{traceback}"
    advice = "" if has_reproducer else f" Add -{_REPRODUCER}=FILE to write a file that repeats it."
    return f"{crash}\nThis is a bug in tfopt, not in your input.{advice}"
