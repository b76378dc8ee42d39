"""The flags that watch passes run. What they need loads only if one is given."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from tfopt.cli import process
from tfopt.cli.command import Flag
from tfopt.cli.pass_flags import CommandLine
from tfopt.cli.spinner import Spinner
from tfopt.ir import Operation, functions
from tfopt.pipeline.runner import Observer
from tfopt.pipeline.steps import Run, find_pass
from tfopt.syntax.style import Style

_DUMP = "mlir-print-ir-"
_DOING = {"Parser": "reading", "Output": "writing"}

FLAGS = [
    Flag("diff", "Show on stderr what each pass changed"),
    Flag(f"{_DUMP}before", "Print the IR to stderr before these passes", "PASS,...", multiple=True),
    Flag(f"{_DUMP}after", "Print the IR to stderr after these passes", "PASS,...", multiple=True),
    Flag(f"{_DUMP}before-all", "Print it before every pass"),
    Flag(f"{_DUMP}after-all", "Print it after every pass"),
    Flag(f"{_DUMP}after-change", "Print it after a pass only if that changed it"),
    Flag(f"{_DUMP}after-failure", "Print it after a pass only if that failed"),
    Flag(f"{_DUMP}module-scope", "Print the whole module, not just the function"),
    Flag(f"{_DUMP}tree-dir", "Print to numbered files in this folder, the input first", "FOLDER"),
    Flag("mlir-timing", "Report the time of each pass on stderr"),
    Flag("mlir-timing-display", "In the order of the run, or slowest first", choices=["tree", "list"]),
    Flag("mlir-output-format", "The format of that report", choices=["text", "json"]),
    Flag("dump-pass-pipeline", "Print the passes that will run"),
]


class _Announcer(Observer):
    def __init__(self, spinner: Spinner) -> None:
        self._spinner = spinner

    def before(self, step: Run, op: Operation) -> None:
        name = functions.name_of(op)
        self._spinner.text = f"{step.row.name} on @{name}" if name else step.row.name


class Instruments:
    def __init__(self, command: CommandLine, style: Style) -> None:
        self._spinner = Spinner()
        self._arguments = command.arguments
        self._timer = None
        self.observers: list[Observer] = [_Announcer(self._spinner)]
        if any(command.arguments.has(flag.spelling) for flag in FLAGS if flag.spelling.startswith(_DUMP)):
            self.observers.append(_dumper(command, style))
        if command.arguments.on("diff"):
            from tfopt.pipeline.changes import Differ

            self.observers.append(Differ(style, process.use_colour(sys.stderr)))
        if command.arguments.on("mlir-timing"):
            from tfopt.pipeline.timing import Timer

            self._timer = Timer()
            self.observers.append(self._timer)

    def announce(self, work: str) -> None:
        self._spinner.text = work

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Account for work that is not a pass."""
        self.announce(_DOING.get(name, name))
        with self._timer.phase(name) if self._timer else nullcontext():
            yield

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._spinner.showing():
            yield
        if self._timer:
            slowest_first = self._arguments.text("mlir-timing-display") == "list"
            as_json = self._arguments.text("mlir-output-format") == "json"
            print(self._timer.report(slowest_first, as_json), file=sys.stderr)


def _dumper(command: CommandLine, style: Style) -> Observer:
    from tfopt.pipeline.dumps import Dumper, FolderDumper, When

    arguments, passes = command.arguments, command.passes

    def chosen(moment: str) -> set[str]:
        if arguments.on(f"{_DUMP}{moment}-all"):
            return set(passes)
        return {find_pass(name, passes).name for name in arguments.listed(_DUMP + moment)}

    before = chosen("before")
    after = chosen("after")
    folder = arguments.text(f"{_DUMP}tree-dir")
    only_changes = arguments.on(f"{_DUMP}after-change")
    only_failures = arguments.on(f"{_DUMP}after-failure")
    if not after and (only_changes or only_failures or (folder and not before)):
        after = set(passes)
    when = When(before, after, only_changes, only_failures)
    if folder:
        return FolderDumper(when, style, folder)
    return Dumper(when, style, whole_module=arguments.on(f"{_DUMP}module-scope"))
