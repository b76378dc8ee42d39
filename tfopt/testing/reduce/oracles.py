"""What makes an input interesting."""

import io
import os
import shlex
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, Protocol

from tfopt import interrupts
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Operation, clone
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.opdefs.verifier import verify
from tfopt.syntax import open_source, render
from tfopt.syntax.style import Style
from tfopt.testing.lit.processes import ChildProgram, ProcessContext

if TYPE_CHECKING:
    from tfopt.models.model import Model

_LARGEST_REPARSED = 1000
_MOST_STDERR_BYTES = 4000


class Compiler(Protocol):
    """tfopt with some flags."""

    def parse(self, source: Source) -> Operation: ...

    def transform(self, module: Operation, model: "Model | None" = None) -> None: ...


class Oracle:
    """If the input is a `model`, each candidate is judged as that model with the module saved in it."""

    model: "Model | None" = None

    def holds_for(self, module: Operation, style: Style) -> bool:
        """Whether the module is interesting when printed in that style. It is not changed."""
        if self.model is None:
            return self.holds_for_text(to_bytes(render(module, style)))
        try:
            with reporting_to(lambda _: None):
                candidate = self.model.as_written(module)
        except Error:
            return False
        return self.holds_for_model(candidate)

    def holds_for_text(self, data: bytes) -> bool:
        raise NotImplementedError

    def holds_for_model(self, model: "Model") -> bool:
        raise NotImplementedError

    def insist(self, has_held: bool) -> None:
        """Unless the last input was interesting, raise an error that says why it was not."""
        if not has_held:
            raise Error(self.complaint())

    def complaint(self) -> str:
        raise NotImplementedError


class _InProcess(Oracle):
    """Judges by the problems that running the passes has."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._problems: list[Error] = []

    def holds_for_text(self, data: bytes) -> bool:
        return self._holds(
            lambda: self._compiler.transform(self._compiler.parse(open_source("<input>", data)))
        )

    def holds_for_model(self, model: "Model") -> bool:
        def work() -> None:
            self._compiler.transform(model.module, model)
            model.as_written(model.module)

        return self._holds(work)

    def holds_for(self, module: Operation, style: Style) -> bool:
        """Skip printing and parsing while the module is large, and they would take most of the time."""
        if self.model is not None or len(module.walk()) <= _LARGEST_REPARSED:
            return super().holds_for(module, style)

        def work() -> None:
            verify(module)
            self._compiler.transform(clone(module))

        return self._holds(work)

    def _holds(self, work: Callable[[], None]) -> bool:
        problems = self._problems = []
        with reporting_to(problems.append), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            try:
                work()
            except Error as error:
                problems.append(error)
        return any(map(self._is_wanted, problems))

    def _is_wanted(self, problem: Error) -> bool:
        raise NotImplementedError


class Reports(_InProcess):
    """Running the passes reports a message that holds `text`."""

    def __init__(self, text: str, compiler: Compiler) -> None:
        super().__init__(compiler)
        self._text = text

    def _is_wanted(self, problem: Error) -> bool:
        return any(self._text in message for message in _messages(problem))

    def complaint(self) -> str:
        found = f"it reports: {_messages(self._problems[0])[0]}" if self._problems else "it reports nothing"
        return f"tfopt does not report '{self._text}' for this input; {found}"


class Miscompiles(_InProcess):
    """The pass that changes the input's results still does. The compiler must check results."""

    _culprit: str | None = None

    def _is_wanted(self, problem: Error) -> bool:
        from tfopt.pipeline.checking import ResultsChanged

        if not isinstance(problem, ResultsChanged):
            return False
        self._culprit = self._culprit or problem.culprit
        return problem.culprit == self._culprit

    def complaint(self) -> str:
        errors = [each for each in self._problems if getattr(each, "severity", "error") == "error"]
        found = f"; tfopt reports: {_messages(errors[0])[0]}" if errors else ""
        return f"the passes are not seen to change the results of this input{found}"


def _messages(problem: Error) -> list[str]:
    """Without the places, which change as the input shrinks."""
    if isinstance(problem, Diagnostic):
        return [f"{each.severity}: {each.message}" for each in (problem, *problem.notes)]
    return [f"error: {problem}"]


class Succeeds(Oracle):
    """A shell command exits with 0. It gets the file's path in place of `%s`, or else as a last argument."""

    def __init__(self, command: str, timeout: int) -> None:
        self._command = command if "%s" in command else f"{command} %s"
        self._timeout = timeout
        self._status: int | None = None
        self._stderr = ""

    def holds_for_text(self, data: bytes) -> bool:
        def write(path: str) -> None:
            with open(path, "wb") as stream:
                stream.write(data)

        return self._succeeds_on("input.mlir", write)

    def holds_for_model(self, model: "Model") -> bool:
        return self._succeeds_on("input" if model.is_saved_model else "input.pb", model.save)

    def _succeeds_on(self, name: str, write: Callable[[str], None]) -> bool:
        with tempfile.TemporaryDirectory(prefix="tfopt-reduce-") as folder:
            path = os.path.join(folder, name)
            write(path)
            quoted = f'"{path}"' if os.name == "nt" else shlex.quote(path)
            with tempfile.TemporaryFile(dir=folder) as stderr:
                self._status = self._run(self._command.replace("%s", quoted), stderr.fileno())
                stderr.seek(max(stderr.seek(0, os.SEEK_END) - _MOST_STDERR_BYTES, 0))
                self._stderr = stderr.read(_MOST_STDERR_BYTES).decode(errors="replace").rstrip()
        return self._status == 0

    def _run(self, command: str, stderr: int) -> int | None:
        with open(os.devnull, "r+b") as nothing, ExitStack() as cleanup:
            context = ProcessContext([nothing.fileno(), nothing.fileno(), stderr], os.curdir, os.environ)
            with interrupts.postponed():
                child = ChildProgram(command, context)
                cleanup.callback(child.stop_group)
            try:
                return child.wait(time.monotonic() + self._timeout if self._timeout else None)
            except TimeoutError:
                return None

    def complaint(self) -> str:
        outcome = "timed out" if self._status is None else f"exited with {self._status}"
        shown = f"; its stderr was:\n{self._stderr}" if self._stderr else ""
        return f"the test must exit with 0 on the input, but it {outcome}{shown}"
