"""Run tests in worker processes.

No command of a test runs in the worker itself, so none can leave anything in it. Requests and results
cross its standard input and output as pickles.
"""

import os
import pickle
import sys
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, suppress
from typing import NoReturn

from tfopt import interrupts
from tfopt.testing.lit import pipes, servers, tools
from tfopt.testing.lit.processes import Process, ProcessContext, start_module
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict
from tfopt.testing.lit.runner import run_test

_SECONDS_TO_CLEAN_UP = 30.0  # each command of a pipeline may take a moment of its own to stop


class Worker:
    """A process that runs one test at a time. It starts when first needed, and again if it has died."""

    def __init__(self, options: LitOptions, *, fork: bool) -> None:
        self._options = options
        self._fork = fork
        self._process: Process | None = None
        self._path = ""

    def begin(self, path: str) -> int:
        """Start a test, and return a descriptor that becomes readable when its result is there."""
        if self._process is None:
            self._start()
        self._path = path
        with suppress(BrokenPipeError):  # `result` tells of it
            self._requests.write(pickle.dumps((path, self._options)))
        return self._results.fileno()

    def result(self) -> LitResult:
        try:
            result: LitResult = pickle.load(self._results)
        except (EOFError, pickle.UnpicklingError):
            self.close()
            return LitResult(
                self._path, Verdict.UNRESOLVED, f"{self._path}: error: the worker that ran it died"
            )
        except BaseException:  # interrupted, so the result would be taken for that of the next test
            self.close()
            raise
        return result

    def close(self) -> None:
        """End the process, and the test that it is running."""
        if self._process:
            self._requests.close()
            self._process.stop(_SECONDS_TO_CLEAN_UP)
            self._results.close()
            self._process = None

    def _start(self) -> None:
        stdin, requests = os.pipe()
        results, stdout = os.pipe()
        context = ProcessContext([stdin, stdout, 2], os.getcwd(), os.environ)
        self._requests = open(requests, "wb", buffering=0)  # noqa: SIM115
        self._results = open(results, "rb")  # noqa: SIM115
        self._process = start_module(__name__, ["tfopt-lit"], context, may_fork=self._fork)
        os.close(stdin)
        os.close(stdout)


def run_tests(paths: Iterable[str], options: LitOptions, jobs: int) -> Generator[LitResult, None, None]:
    """Yield each result as it comes. Closing the generator stops the tests that still run."""
    waiting = iter(paths)
    busy: dict[int, Worker] = {}

    def employ(worker: Worker) -> None:
        if (path := next(waiting, None)) is not None:
            busy[worker.begin(path)] = worker

    with ExitStack() as cleanup:
        for _ in range(jobs):
            employ(cleanup.enter_context(closing(Worker(options, fork=True))))
        while busy:
            for worker in [busy.pop(descriptor) for descriptor in pipes.readable(busy)]:
                result = worker.result()
                employ(worker)
                yield result


def start() -> NoReturn:
    """Be a worker until SIGTERM comes or the requests end."""
    interrupts.raise_on_termination()
    with suppress(KeyboardInterrupt), tools.search_path() as path:
        os.environ["PATH"] = path
        _serve()
        interrupts.ignore_termination()
    servers.close_all()
    os._exit(0)


def _serve() -> None:
    with suppress(EOFError, BrokenPipeError):
        while True:
            path, options = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(pickle.dumps(run_test(path, options)))
            sys.stdout.buffer.flush()
