"""Run tests in worker processes.

No command of a test runs in the worker itself, so none can leave anything in it. Requests and results
cross its standard input and output as pickles.
"""

import os
import pickle
import sys
import time
from collections import Counter, deque
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, suppress
from io import BufferedReader
from typing import NoReturn

from tfopt import interrupts
from tfopt.testing.lit import pipes, servers, tools
from tfopt.testing.lit.processes import HAS_GROUPS, Process, ProcessContext, start_module
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict
from tfopt.testing.lit.runner import run_test
from tfopt.testing.lit.settings import FLAG_VARIABLES, LitTest

_SECONDS_TO_CLEAN_UP = 30.0  # each command of a pipeline may take a moment of its own to stop


class Worker:
    """A process that runs one test at a time. It starts when first needed, and again if it has died."""

    def __init__(self, options: LitOptions, *, fork: bool) -> None:
        self._options = options
        self._fork = fork
        self._process: Process | None = None
        self._path = ""
        self._is_busy = False

    def begin(self, test: LitTest) -> BufferedReader:
        """Start a test, and return a stream that becomes readable when its result is there."""
        if self._process is None:
            self._start()
        self._path = test.path
        self._is_busy = True
        with suppress(OSError):  # `result` tells of it
            self._requests.write(pickle.dumps((test, self._options)))
        return self._results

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
        self._is_busy = False
        return result

    def close(self) -> None:
        """End the process, and the test that it is running."""
        if self._process:
            self._requests.close()
            if not (HAS_GROUPS or self._is_busy):  # stopping it would leave it no time to clean up
                with suppress(TimeoutError):
                    self._process.wait(time.monotonic() + _SECONDS_TO_CLEAN_UP)
            self._process.stop(_SECONDS_TO_CLEAN_UP)
            self._results.close()
            self._process = None

    def _start(self) -> None:
        stdin, requests = os.pipe()
        results, stdout = os.pipe()
        environment = {name: value for name, value in os.environ.items() if name not in FLAG_VARIABLES}
        environment["PATH"] = os.pathsep.join([*self._options.path, *os.get_exec_path()])
        context = ProcessContext([stdin, stdout, 2], os.getcwd(), environment)
        self._requests = open(requests, "wb", buffering=0)  # noqa: SIM115
        self._results = open(results, "rb")  # noqa: SIM115
        self._process = start_module(__name__, ["tfopt-lit"], context, may_fork=self._fork)
        os.close(stdin)
        os.close(stdout)


class _Queue:
    """The tests that wait. One whose parallelism group is full lets the others pass."""

    def __init__(self, tests: Iterable[LitTest]) -> None:
        self._waiting = deque(tests)
        self._held: list[LitTest] = []
        self._running: Counter[tuple[str, int] | None] = Counter()

    def take(self) -> LitTest | None:
        while self._waiting:
            test = self._waiting.popleft()
            group = test.settings.group
            if group is None or self._running[group] < group[1]:
                self._running[group] += 1
                return test
            self._held.append(test)
        return None

    def finish(self, test: LitTest) -> None:
        self._running[test.settings.group] -= 1
        self._waiting.extendleft(reversed(self._held))
        self._held.clear()


def run_tests(tests: Iterable[LitTest], options: LitOptions, jobs: int) -> Generator[LitResult, None, None]:
    """Yield each result as it comes. Closing the generator stops the tests that still run."""
    queue, arrivals = _Queue(tests), pipes.Arrivals()
    busy: dict[BufferedReader, tuple[Worker, LitTest]] = {}

    def employ() -> None:
        while idle and (test := queue.take()):
            worker = idle.pop()
            stream = worker.begin(test)
            busy[stream] = worker, test
            arrivals.watch(stream)

    with ExitStack() as cleanup:
        idle = [cleanup.enter_context(closing(Worker(options, fork=True))) for _ in range(jobs)]
        employ()
        while busy:
            worker, test = busy.pop(arrivals.take())
            result = worker.result()
            queue.finish(test)
            idle.append(worker)
            employ()
            yield result


def start() -> NoReturn:
    """Be a worker until SIGTERM comes or the requests end."""
    interrupts.raise_on_termination()
    with suppress(KeyboardInterrupt), tools.temporary_launchers() as launchers:
        os.environ["PATH"] = launchers.search_path(os.environ)
        _serve(launchers)
        interrupts.ignore_termination()
    servers.close_all()
    os._exit(0)


def _serve(launchers: tools.Launchers) -> None:
    with suppress(EOFError, BrokenPipeError):
        while True:
            test, options = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(pickle.dumps(run_test(test, options, launchers)))
            sys.stdout.buffer.flush()
