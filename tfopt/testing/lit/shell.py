"""Run parsed RUN lines. What `cd`, `export` and the other built-in commands do lasts until the test ends."""

import os
import re
import signal
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from tfopt import files, interrupts
from tfopt.errors import Error, suggestion
from tfopt.testing.lit import tools
from tfopt.testing.lit.commands import Redirection, ShellCommand, ShellPipeline
from tfopt.testing.lit.limits import NO_LIMITS
from tfopt.testing.lit.pipes import Capture, drain
from tfopt.testing.lit.processes import ChildProgram, Process, ProcessContext
from tfopt.testing.lit.servers import start_tool
from tfopt.testing.lit.substitutions import MAX_COMMAND_LENGTH, READFILE

_CANNOT_RUN = 127
_BUILTINS = (":", "cd", "pushd", "popd", "export", "unset", "umask", "ulimit")
_OPEN_FLAGS = {
    "<": os.O_RDONLY,
    ">": os.O_WRONLY | os.O_CREAT | os.O_TRUNC,
    ">>": os.O_WRONLY | os.O_CREAT | os.O_APPEND,
}
_STANDARD_PATHS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


class PipelineOutput(NamedTuple):
    """What a pipeline did."""

    pipeline: ShellPipeline
    status: int
    stdout: bytes
    stderr: list[bytes]
    """One item a command."""
    timed_out: bool


class Shell:
    """The state that a test's commands share.

    Our tools start from forks of the calling process, which should therefore have no other threads.
    `timeout` is in seconds, for all commands together. Of each stream, `output_limit` bytes are kept.
    """

    def __init__(
        self,
        folder: str,
        timeout: float = 0,
        output_limit: int | None = None,
        environment: Mapping[str, str] = os.environ,
        pipefail: bool = True,
    ) -> None:
        self.folder = folder
        self.variables: dict[str, str | None] = {}
        self._inherited = environment
        self._pipefail = pipefail
        self._earlier_folders: list[str] = []
        self._limits = NO_LIMITS
        self._deadline = time.monotonic() + timeout if timeout else None
        self._output_limit = output_limit

    def run_line(self, pipelines: Iterable[ShellPipeline]) -> list[PipelineOutput]:
        """Run the pipelines that `&&` and `||` do not skip. The last outcome is that of the line."""
        outcomes: list[PipelineOutput] = []
        for pipeline in pipelines:
            if pipeline.after == ";" or (pipeline.after == "&&") == (outcomes[-1].status == 0):
                outcomes.append(self.run(pipeline))
                if outcomes[-1].timed_out:
                    break
        return outcomes

    def run(self, pipeline: ShellPipeline) -> PipelineOutput:
        stdout = Capture(self._output_limit)
        stages = [_Stage(command, Capture(self._output_limit)) for command in pipeline.commands]
        captures = [stdout, *(stage.stderr for stage in stages)]
        timed_out = False
        try:
            self._start_all(stages, stdout)
            drain(captures, self._deadline)
            for stage in stages:
                stage.wait(self._deadline)
        except TimeoutError:
            timed_out = True
        finally:
            with interrupts.postponed():
                for stage in stages:
                    stage.stop()
            for capture in captures:
                capture.close()
        verdicts = [
            stage.verdict() for stage in stages if self._pipefail or stage is stages[-1] or stage.refusal
        ]
        status = next((verdict for verdict in reversed(verdicts) if verdict), int(timed_out))
        return PipelineOutput(
            pipeline, status, stdout.data(), [stage.errors() for stage in stages], timed_out
        )

    def _start_all(self, stages: Sequence["_Stage"], stdout: Capture) -> None:
        with ExitStack() as opened:
            stdin = _closing(os.open(os.devnull, os.O_RDONLY), opened)
            for stage in stages:
                if stage is stages[-1]:
                    next_stdin = stdin
                    output = _closing(stdout.write_end, opened)
                else:
                    next_stdin, output = (_closing(end, opened) for end in os.pipe())
                descriptors = [stdin, output, _closing(stage.stderr.write_end, opened)]
                try:
                    for redirection in stage.command.redirections:
                        descriptors[redirection.descriptor] = self._open(redirection, descriptors, opened)
                    with interrupts.postponed():
                        stage.process = self._start(stage.command, descriptors, is_alone=len(stages) == 1)
                except Error as error:
                    stage.refusal = str(error)
                stdin = next_stdin

    def _open(self, redirection: Redirection, descriptors: Sequence[int], opened: ExitStack) -> int:
        _, operator, target = redirection
        if operator == ">&":
            return descriptors[int(target)]
        if target in _STANDARD_PATHS:
            return descriptors[_STANDARD_PATHS[target]]
        path = os.devnull if target == "/dev/null" else os.path.join(self.folder, target)
        try:
            descriptor = _closing(
                os.open(path, _OPEN_FLAGS[operator], 0o666 & ~(self._limits.umask or 0)), opened
            )
        except OSError as error:
            raise Error(f"cannot open '{target}': {error.strerror}") from None
        if operator == ">>" and os.path.isfile(path):  # on Windows, a child does not inherit O_APPEND
            os.lseek(descriptor, 0, os.SEEK_END)
        return descriptor

    def _start(self, command: ShellCommand, descriptors: Sequence[int], is_alone: bool) -> Process | None:
        """Start a command, or carry out a built-in one and return nothing."""
        name, *arguments = argv = self._expand(command)
        if name in _BUILTINS:
            if name != ":" and not is_alone:
                raise Error(f"'{name}' cannot be part of a pipeline")
            self._run_builtin(name, arguments)
            return None
        context = ProcessContext(descriptors, self.folder, self._environment(command), self._limits)
        try:
            if tool := tools.own_name(name):
                return start_tool(tools.MODULES[tool], [*tools.own_words(name), *arguments], context)
            return ChildProgram(argv, context)
        except OSError as error:
            if isinstance(error, FileNotFoundError) and error.filename == name:
                if name in tools.UTILITIES:
                    return start_tool(tools.UTILITY_MODULE, [name, *argv], context)
                hint = suggestion(name, [*tools.MODULES, *tools.ALIASES])
                raise Error(f"'{name}': command not found{hint}") from None
            raise Error(f"cannot run '{name}': {error.strerror}") from None

    def _run_builtin(self, name: str, arguments: Sequence[str]) -> None:
        if name in ("cd", "pushd"):
            if len(arguments) != 1:
                raise Error(f"'{name}' takes one folder")
            folder = os.path.normpath(os.path.join(self.folder, arguments[0]))
            if not os.path.isdir(folder):
                raise Error(f"{name}: there is no folder '{arguments[0]}'")
            if name == "pushd":
                self._earlier_folders.append(self.folder)
            self.folder = folder
        elif name == "popd":
            if arguments or not self._earlier_folders:
                raise Error("'popd' takes no arguments, and needs a 'pushd' before it")
            self.folder = self._earlier_folders.pop()
        elif name == "umask":
            self._limits = self._limits.with_umask(arguments)
        elif name == "ulimit":
            self._limits = self._limits.with_ulimit(arguments)
        elif name == "unset":
            self.variables |= dict.fromkeys(arguments)
        elif name == "export":
            for argument in arguments:
                variable, equals, value = argument.partition("=")
                if not (variable and equals):
                    raise Error(f"'export' takes NAME=value, not '{argument}'")
                self.variables[variable] = value

    def _expand(self, command: ShellCommand) -> list[str]:
        """Replace each pattern by the files that it matches; one that matches none stays as it is."""
        argv = []
        for word in command.words:
            matches = []
            if word.glob:
                import glob

                matches = sorted(glob.glob(word.glob, root_dir=self.folder))
            argv += matches or [self._with_files_read(word.text)]
        return argv

    def _with_files_read(self, text: str) -> str:
        def content(mark: re.Match[str]) -> str:
            data = files.read_bytes(os.path.join(self.folder, mark[1]), MAX_COMMAND_LENGTH)
            if b"\0" in data:
                raise Error(f"'{mark[1]}' holds a NUL character, which a command cannot")
            return os.fsdecode(data.replace(b"\r\n", b"\n"))

        return re.sub(READFILE, content, text) if "%{readfile:" in text else text

    def _environment(self, command: ShellCommand) -> Mapping[str, str]:
        if command.inherits_environment and not (self.variables or command.variables):
            return self._inherited
        inherited = {**self._inherited, **self.variables} if command.inherits_environment else {}
        own = {name: value and self._with_files_read(value) for name, value in command.variables.items()}
        return {name: value for name, value in (inherited | own).items() if value is not None}


def _closing(descriptor: int, opened: ExitStack) -> int:
    opened.callback(os.close, descriptor)
    return descriptor


class _Stage:
    """One command of a running pipeline."""

    def __init__(self, command: ShellCommand, stderr: Capture) -> None:
        self.command = command
        self.stderr = stderr
        self.process: Process | None = None
        self.refusal = ""
        """Why the command could not be started."""

    def wait(self, deadline: float | None = None) -> int:
        return self.process.wait(deadline) if self.process else 0

    def stop(self) -> None:
        if self.process:
            self.process.stop()

    def verdict(self) -> int:
        """The status once `not` is applied. `not` forgives neither a crash nor a failure to start."""
        if self.refusal:
            return _CANNOT_RUN
        status = self.wait()
        for negation in reversed(self.command.negations):
            if negation == "not --crash":
                status = int(status >= 0)
            elif status >= 0:
                status = int(status == 0)
        return status if status >= 0 else 128 - status

    def errors(self) -> bytes:
        """What the command wrote to stderr, and what the shell has to say about how it ended."""
        status = self.wait()
        name = self.command.name
        if self.refusal:
            remark = f"error: {self.refusal}\n"
        elif status < 0:
            remark = f"note: '{name}' was ended by signal {-status} ({signal.strsignal(-status)})\n"
        elif self.command.negations and self.verdict():
            remark = (
                f"error: '{name}' exited with status {status}, which '{self.command.negations[0]}' rejects\n"
            )
        else:
            remark = ""
        return self.stderr.data() + os.fsencode(remark)
