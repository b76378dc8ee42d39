"""What makes an input interesting."""

import io
import os
import shlex
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, redirect_stderr, redirect_stdout

from tfopt import interrupts, quirks
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Operation, clone
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.term import to_bytes
from tfopt.opdefs.verifier import verify
from tfopt.pipeline.runner import Runner
from tfopt.pipeline.steps import Step
from tfopt.syntax import open_source, render
from tfopt.syntax.parser import Parser
from tfopt.syntax.style import Style
from tfopt.testing.lit.processes import ChildProgram, ProcessContext

_LARGEST_REPARSED = 1000


class Oracle:
    def holds_for_text(self, data: bytes) -> bool:
        raise NotImplementedError

    def holds_for(self, module: Operation, style: Style) -> bool:
        """Whether the module is interesting when printed in that style. It is not changed."""
        return self.holds_for_text(to_bytes(render(module, style)))

    def insist_on(self, data: bytes) -> None:
        """Raise an error that says why the input is not interesting, unless it is."""
        raise NotImplementedError


class Reports(Oracle):
    """Running the passes reports a message that holds `text`. This needs no new process."""

    def __init__(
        self, text: str, steps: Sequence[Step], verify_each: bool, allow_unregistered: bool, with_quirks: bool
    ) -> None:
        self._text = text
        self._steps = steps
        self._runner = Runner(verify_each)
        self._allow_unregistered = allow_unregistered
        self._with_quirks = with_quirks
        self._messages: list[str] = []

    def holds_for_text(self, data: bytes) -> bool:
        return self._reports(lambda: Parser(open_source("<input>", data), self._allow_unregistered).parse())

    def holds_for(self, module: Operation, style: Style) -> bool:
        """Skip printing and parsing while the module is large, and they would take most of the time."""
        if len(module.walk()) <= _LARGEST_REPARSED:
            return super().holds_for(module, style)
        return self._reports(lambda: clone(module))

    def insist_on(self, data: bytes) -> None:
        if not self.holds_for_text(data):
            found = f"it reports: {self._messages[0]}" if self._messages else "it reports nothing"
            raise Error(f"tfopt does not report '{self._text}' for this input; {found}")

    def _reports(self, read: Callable[[], Operation]) -> bool:
        problems: list[Error] = []
        with reporting_to(problems.append), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            try:
                module = read()
                verify(module)
                with quirks.using(self._with_quirks):
                    self._runner.run(self._steps, module)
            except Error as error:
                problems.append(error)
        self._messages = [message for problem in problems for message in _messages(problem)]
        return any(self._text in message for message in self._messages)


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

    def holds_for_text(self, data: bytes) -> bool:
        with tempfile.TemporaryDirectory(prefix="tfopt-reduce-") as folder:
            path = os.path.join(folder, "input.mlir")
            with open(path, "wb") as stream:
                stream.write(data)
            quoted = f'"{path}"' if os.name == "nt" else shlex.quote(path)
            self._status = self._run(self._command.replace("%s", quoted))
        return self._status == 0

    def _run(self, command: str) -> int | None:
        with open(os.devnull, "r+b") as nothing, ExitStack() as cleanup:
            context = ProcessContext([nothing.fileno()] * 3, os.curdir, os.environ)
            with interrupts.postponed():
                child = ChildProgram(command, context)
                cleanup.callback(child.stop_group)
            try:
                return child.wait(time.monotonic() + self._timeout if self._timeout else None)
            except TimeoutError:
                return None

    def insist_on(self, data: bytes) -> None:
        if not self.holds_for_text(data):
            outcome = "timed out" if self._status is None else f"exited with {self._status}"
            raise Error(f"the test must exit with 0 on the input, but it {outcome}")
