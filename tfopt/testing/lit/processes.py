"""Start, await and stop processes.

Each leads a process group, so stopping it stops what it started. On a system without groups it stops alone.
"""

import errno
import gc
import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tfopt.testing.lit import crashes, tools
from tfopt.testing.lit.limits import NO_LIMITS, ProcessLimits

SECONDS_TO_STOP = 2.0
HAS_GROUPS = hasattr(os, "killpg")
_WINDOWS_CRASHES = range(0xC0000000, 0xD0000000)
_SIGKILL = getattr(signal, "SIGKILL", signal.SIGTERM)


class ProcessContext(NamedTuple):
    """What a process starts with."""

    descriptors: Sequence[int]
    """Its standard input, output and error."""
    folder: str
    environment: Mapping[str, str]
    limits: ProcessLimits = NO_LIMITS


class Process:
    """A child process. Its status is negative if a signal ended it."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.status: int | None = None

    def wait(self, deadline: float | None = None) -> int:
        """Return the status, or raise `TimeoutError` once `time.monotonic()` passes `deadline`."""
        pause = 0.0001
        while self.status is None:
            self.status = self._reap(block=deadline is None)
            if self.status is None and deadline is not None:
                if time.monotonic() > deadline:
                    raise TimeoutError
                time.sleep(pause)
                pause = min(2 * pause, 0.05)
        return self.status

    def stop(self, seconds: float = SECONDS_TO_STOP) -> None:
        """End the process if it still runs, first giving it `seconds` to clean up."""
        if self.status is None:
            self._signal(signal.SIGTERM)
            with suppress(TimeoutError):
                self.wait(time.monotonic() + seconds)
            self._signal(_SIGKILL)
            self.wait()

    def stop_group(self) -> None:
        """End the process, and also what it has left running in the background."""
        self.stop()
        self._signal(_SIGKILL)

    def _reap(self, block: bool) -> int | None:
        pid, status = os.waitpid(self.pid, 0 if block else os.WNOHANG)
        return os.waitstatus_to_exitcode(status) if pid else None

    def _signal(self, number: int) -> None:
        with suppress(OSError):  # it has ended already
            os.killpg(self.pid, number)


class ChildProgram(Process):
    """Any executable, or a line for the system's shell. Starting one raises `OSError` if it cannot be run."""

    def __init__(self, argv: Sequence[str] | str, context: ProcessContext) -> None:
        import subprocess

        stdin, stdout, stderr = context.descriptors
        self._popen = subprocess.Popen(
            argv if isinstance(argv, str) or HAS_GROUPS else [_locate(argv[0], context), *argv[1:]],
            shell=isinstance(argv, str),
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=context.folder,
            env=context.environment,
            process_group=0 if HAS_GROUPS else None,
            preexec_fn=None if context.limits == NO_LIMITS else context.limits.apply,
        )
        super().__init__(self._popen.pid)

    def _reap(self, block: bool) -> int | None:
        status = self._popen.wait() if block else self._popen.poll()
        return -signal.SIGABRT if status and status in _WINDOWS_CRASHES else status

    def _signal(self, number: int) -> None:
        if HAS_GROUPS:
            super()._signal(number)
        else:
            self._popen.kill()


def _locate(name: str, context: ProcessContext) -> str:
    """Windows would search our own PATH and folder, not those that the program is given."""
    command = os.path.join(context.folder, name) if os.path.dirname(name) else name
    if path := shutil.which(command, path=context.environment.get("PATH", os.defpath)):
        return path
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def start_module(
    module: str, argv: Sequence[str], context: ProcessContext, *, may_fork: bool = True
) -> Process:
    """Run a module's `start()` as a process of its own, by forking this one if that is possible."""
    if not (may_fork and can_fork(context)):
        return ChildProgram([*tools.interpreter_command(module), *argv[1:]], context)

    def start() -> None:
        sys.argv = list(argv)
        import_module(module).start()

    _load(module)
    return fork(start, context)


@cache
def _load(module: str) -> None:
    """Load a tool once, so that no fork has to."""
    with suppress(Exception):  # the fork meets the same fault, and shows it in the test's output
        getattr(import_module(module), "warm_up", lambda: None)()


def can_fork(context: ProcessContext) -> bool:
    """Whether a fork would obey `context`: only a new interpreter reads PYTHONHASHSEED and its like."""
    if not (hasattr(os, "fork") and HAS_GROUPS) or context.limits != NO_LIMITS:
        return False
    environment = context.environment
    names = () if environment is os.environ else (name for name in environment if name.startswith("PYTHON"))
    return all(os.environ.get(name) == environment[name] for name in names)


def fork(start: Callable[[], object], context: ProcessContext) -> Process:
    """Call `start`, which is to end the process, in a fork that has no other descriptors of this one."""
    pid = os.fork()
    if pid:
        with suppress(OSError):  # both sides do this, since either may run first
            os.setpgid(pid, pid)
        return Process(pid)
    try:
        gc.freeze()  # collecting the parent's objects would copy their pages, and close their descriptors
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        adopt(context)
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        start()
    except BaseException:
        crashes.crash()
    finally:
        os._exit(1)


def adopt(context: ProcessContext) -> None:
    """Give this process the streams, folder and environment that one started in `context` would have."""
    for standard, copy in enumerate([os.dup(descriptor) for descriptor in context.descriptors]):
        os.dup2(copy, standard)
        os.close(copy)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", 1, encoding="utf-8", errors="backslashreplace", closefd=False)  # noqa: SIM115
    if context.environment is not os.environ:
        os.environ.clear()
        os.environ.update(context.environment)
    tempfile.tempdir = None
    os.chdir(context.folder)
