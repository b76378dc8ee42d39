"""Run tests in worker processes.

A worker loads our tools once and forks for every use of one. It never runs a tool itself, so no test
can leave anything in it. Requests and results cross its standard input and output as pickles.
"""

import os
import pickle
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import SimpleQueue
from typing import NoReturn

from tfopt.testing.lit import tools
from tfopt.testing.lit.processes import Context, start_module
from tfopt.testing.lit.results import Options, Result, Verdict
from tfopt.testing.lit.runner import run_test


class Worker:
    """A process that runs one test at a time. It is a fork of this one if `fork` allows."""

    def __init__(self, *, fork: bool) -> None:
        self.is_closed = False
        self._start(fork)

    def run(self, path: str, options: Options) -> Result:
        try:
            self._requests.write(pickle.dumps((path, options)))
            result: Result = pickle.load(self._results)
        except (OSError, EOFError, pickle.UnpicklingError):
            result = Result(path, Verdict.UNRESOLVED, f"{path}: error: the process that ran the test died")
            if not self.is_closed:
                self._stop()
                self._start(fork=False)  # by now this process may have threads
        except BaseException:  # interrupted, so the result would be taken for that of the next test
            self.close()
            raise
        return result

    def close(self) -> None:
        """End the worker, and the test that it is running."""
        self.is_closed = True
        self._stop()

    def _start(self, fork: bool) -> None:
        stdin, requests = os.pipe()
        results, stdout = os.pipe()
        context = Context([stdin, stdout, 2], os.getcwd(), os.environ)
        self._process = start_module(__name__, ["tfopt-lit"], context, fork=fork)
        os.close(stdin)
        os.close(stdout)
        self._requests = open(requests, "wb", buffering=0)  # noqa: SIM115
        self._results = open(results, "rb")  # noqa: SIM115

    def _stop(self) -> None:
        self._process.stop()
        self._requests.close()
        self._results.close()


@contextmanager
def running(paths: Sequence[str], options: Options, jobs: int) -> Iterator[Iterator[Result]]:
    """Fork `jobs` workers, and give the results as they come. Leaving the block stops what still runs."""
    waiting = deque(paths)
    finished: SimpleQueue[Result | Exception] = SimpleQueue()

    def feed(worker: Worker) -> None:
        try:
            with suppress(IndexError):
                while True:
                    finished.put(worker.run(waiting.popleft(), options))
        except Exception as error:
            finished.put(error)

    def next_result() -> Result:
        result = finished.get()
        if isinstance(result, Exception):
            raise result
        return result

    with ExitStack() as cleanup:
        workers = [cleanup.enter_context(closing(Worker(fork=True))) for _ in range(jobs)]
        cleanup.callback(waiting.clear)
        for worker in workers:
            threading.Thread(target=feed, args=[worker], daemon=True).start()
        yield (next_result() for _ in paths)


def start() -> NoReturn:
    """Be a worker until the requests end or SIGTERM comes."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt), tempfile.TemporaryDirectory() as launchers:
        tools.write_launchers(launchers)
        os.environ["PATH"] = os.pathsep.join([launchers, *map(os.path.abspath, os.get_exec_path())])
        while True:
            path, options = pickle.load(sys.stdin.buffer)
            pickle.dump(run_test(path, options), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)
