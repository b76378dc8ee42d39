"""What a `tfopt` command line asks to be done with a module, wherever that comes from."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from typing import TYPE_CHECKING

from tfopt import files, quirks
from tfopt.cli import diagnostic_flags, library_flag, process, run_flags
from tfopt.cli.command import Flag
from tfopt.cli.instruments import Instruments
from tfopt.cli.pass_flags import CommandLine
from tfopt.cli.printing_flags import style_of
from tfopt.diagnostics import Console
from tfopt.dialects.tf.model_marks import MODEL
from tfopt.errors import Error, printable
from tfopt.installed import foreign_traceback, plugin_fault
from tfopt.ir import Operation
from tfopt.ir.diagnostic import each_warning_once
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.opdefs.verifier import verify
from tfopt.passes.definition import MODULE
from tfopt.passes.families import builtin_passes
from tfopt.pipeline import lone_op, plugins
from tfopt.pipeline.runner import Observer, PassCrash, Runner, checks_itself, split_at_deployment
from tfopt.pipeline.steps import Nest, Step, outline, parse_pipeline
from tfopt.syntax import render_pieces
from tfopt.syntax.embedded import allowing_unregistered_dialects
from tfopt.syntax.parser import Parser
from tfopt.syntax.resources import Resources

if TYPE_CHECKING:
    from tfopt.models.model import Model

_UNVERIFIED = "mlir-very-unsafe-disable-verifier-on-parsing"
_LOCAL_REPRODUCER = "mlir-pass-pipeline-local-reproducer"
_ANY_REPRODUCER = "mlir-generate-reproducer"
_REPRODUCER = "mlir-pass-pipeline-crash-reproducer"

READING_FLAGS = [
    Flag("verify-roundtrip", "Check that the input, once printed, is read back as the same IR"),
    Flag(_UNVERIFIED, "Do not verify the input; passes may then fail in any way"),
]
REPRODUCER_FLAGS = [
    Flag(_REPRODUCER, "If a pass fails, write the input and the pipeline here", "FILE"),
    Flag(_LOCAL_REPRODUCER, "With that, write only the pass that failed, and the IR that it got"),
    Flag(_ANY_REPRODUCER, "Write the input and the pipeline here, even if nothing fails", "FILE"),
    Flag("run-reproducer", "Run the pipeline that is stored in the input"),
]


def console(source: Source | None, hidden: Sequence[str] = (), others: Sequence[Source] = ()) -> Console:
    return Console(source, process.use_colour(sys.stderr), hidden, others)


class Job:
    def __init__(self, command: CommandLine) -> None:
        self.arguments = arguments = command.arguments
        self.style = style_of(arguments)
        self.instruments = Instruments(command, self.style)
        self.steps: Sequence[Step] = command.steps
        self.verify_each = arguments.on("verify-each", default=True)
        self._with_quirks = arguments.on(quirks.FLAG)
        self._command = command
        self.library_sources = library_flag.sources_of(arguments)
        is_checked = run_flags.wants_check(arguments, by_default=checks_itself(self.steps))
        self.check = run_flags.settings_of(arguments) if is_checked else None
        """How results are to be checked, if at all."""
        self._allows_unregistered = arguments.on("allow-unregistered-dialect")
        if self.check and not (arguments.has("check-results") or arguments.has("check-inputs")):
            self.check = self.check._replace(is_quick=True)
        self._resources: Resources = {}
        self._lone_op: Operation | None = None
        """With `-no-implicit-module`, the top-level op that was read last, unless it is a module."""

    def console(self, source: Source | None) -> Console:
        return console(source, diagnostic_flags.hidden_severities(self.arguments), self.library_sources)

    def parse(self, source: Source, begin: int = 0, limit: int | None = None) -> Operation:
        """Read and verify a module. With `-run-reproducer`, the passes that it names go first."""
        with self.instruments.phase("Parser"), allowing_unregistered_dialects(self._allows_unregistered):
            parser = Parser(source, self._allows_unregistered)
            module = parser.parse(begin, limit)
            is_lone = parser.has_added_module and self.arguments.on("no-implicit-module")
            self._lone_op = lone_op.only_op(module) if is_lone else None
            self._resources = parser.external_resources
            if not self.arguments.on(_UNVERIFIED):
                verify(module)
        if self.arguments.has("tf-input-shapes"):
            module = self._with_input_shapes(module)
        if self.arguments.on("verify-roundtrip"):
            from tfopt.syntax.round_trip import verify_round_trip

            verify_round_trip(module, parser.allow_unregistered_dialects)
        if self.arguments.on("run-reproducer"):
            from tfopt.pipeline import reproducer

            pipeline, self.verify_each, had_quirks = reproducer.take_stored_run(self._resources)
            self._with_quirks = self.arguments.on(quirks.FLAG, default=had_quirks)
            stored = parse_pipeline(pipeline, plugins.with_installed(self._command.passes))
            self.steps = [*stored, *self._command.steps]
        return module

    def _with_input_shapes(self, module: Operation) -> Operation:
        from tfopt.models.input_shapes import give_input_shapes
        from tfopt.models.model import Model

        model = Model(module)
        give_input_shapes(model, *map(self.arguments.text, ("tf-input-arrays", "tf-input-shapes")))
        return model.module

    def transform(self, module: Operation, model: "Model | None" = None) -> None:
        """`model` is the one that the module is of, unless that was read as text."""
        steps = lone_op.steps_on(self._lone_op, self.steps) if self._lone_op else self.steps
        if self.arguments.on("dump-pass-pipeline"):
            top = steps[0] if self._lone_op else Nest(MODULE, list(steps))
            assert isinstance(top, Nest)
            print(printable(f"Pass Manager with {len(top.steps)} passes:\n{outline(top)}\n"), file=sys.stderr)
        observers = list(self.instruments.observers)
        checked, unchecked = self.split_at_check(steps)
        try:
            with (
                self._reproducing(module, steps, observers),
                quirks.using(self._with_quirks),
                allowing_unregistered_dialects(self._allows_unregistered),
                each_warning_once(),
            ):
                runner = Runner(self.verify_each, observers)
                runner.start(steps, module)
                with self._checking(module, checked, model):
                    runner.advance(checked, module)
                    if self.check:
                        self.instruments.announce("checking the results")
                runner.advance(unchecked, module)
        except PassCrash as crash:
            raise Error(self._explain(crash)) from None

    def split_at_check(self, steps: Sequence[Step]) -> tuple[Sequence[Step], Sequence[Step]]:
        """The steps before the check of results, and those after it. One that was asked for comes last."""
        return split_at_deployment(steps) if self.check and self.check.is_quick else (steps, ())

    @contextmanager
    def _reproducing(
        self, module: Operation, steps: Sequence[Step], observers: list[Observer]
    ) -> Iterator[None]:
        """Write the reproducers that are asked for. A local one adds to `observers`."""
        always, on_failure = self.arguments.text(_ANY_REPRODUCER), self.arguments.text(_REPRODUCER)
        if not (always or on_failure):
            yield
            return
        from tfopt.pipeline import reproducer

        whole = reproducer.describe(module, steps, self.verify_each, self._with_quirks)
        if always:
            files.write_bytes(always, [to_bytes(whole)])
        last = reproducer.LastStage(steps, self.verify_each, self._with_quirks)
        if on_failure and self.arguments.on(_LOCAL_REPRODUCER):
            observers.append(last)
        try:
            yield
        except Error:
            if on_failure:
                files.write_bytes(on_failure, [to_bytes(last.text or whole)])
                print(
                    printable(f"tfopt: wrote '{on_failure}'; replay it with -run-reproducer"), file=sys.stderr
                )
            raise

    def _checking(
        self, module: Operation, steps: Sequence[Step], model: "Model | None"
    ) -> AbstractContextManager[None]:
        if self.check is None or (self.check.is_quick and not module.has_attr(MODEL)):
            return nullcontext()
        from tfopt.models.model import Model

        self.instruments.announce("running the input")
        model = model or Model(module)
        beside = os.path.dirname(self.arguments.only_path()) or os.curdir
        folder = run_flags.assets_of(self.arguments) or model.folder or beside
        return model.checking_results(module, steps, self.check, folder, is_as_read=True)

    def print(self, module: Operation) -> Iterator[str]:
        with self.instruments.phase("Output"):
            is_verified = self.verify_each and not self.arguments.on(_UNVERIFIED)
            style = self.style._replace(
                assume_verified=self.style.assume_verified or is_verified,
                debug_info=self.arguments.on("mlir-print-debuginfo", default=module.has_attr(MODEL)),
            )
            if self._lone_op:
                self._lone_op.detach()
            return chain(render_pieces(self._lone_op or module, style, self._resources), ["\n"])

    def _explain(self, crash: PassCrash) -> str:
        name = crash.step.row.name
        if name not in builtin_passes() and crash.__cause__:
            return f"the plugin's pass '{name}' raised an exception:\n{foreign_traceback(crash.__cause__)}"
        if crash.__cause__ and (fault := plugin_fault(crash.__cause__)):
            return fault
        if self.arguments.on(_UNVERIFIED):
            return f"{crash}\nThe input was not verified; run again without -{_UNVERIFIED}."
        has_reproducer = self.arguments.has(_REPRODUCER)
        advice = "" if has_reproducer else f" Add -{_REPRODUCER}=FILE to write a file that repeats it."
        return f"{crash}\nThis is a bug in tfopt, not in your input.{advice}"
