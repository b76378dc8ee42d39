"""What every command does around its work: errors and signals become messages and an exit status."""

import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn, TextIO

from tfopt import interrupts
from tfopt.errors import Error, printable

INTERRUPTED = 130
_PIPE_CLOSED = 141


def own(status_of: Callable[[Sequence[str]], int]) -> NoReturn:
    """Call `status_of` with the command line, then end the process without tearing down what it built."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started with the descriptor closed
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        interrupts.raise_on_termination()
        os._exit(status_of(sys.argv[1:]))
    except interrupts.Terminated as ending:  # all is cleaned up, so the signal may now have its way
        signal.signal(ending.number, signal.SIG_DFL)
        signal.raise_signal(ending.number)
    except KeyboardInterrupt:
        pass
    os._exit(INTERRUPTED)


def guarded(command: str, work: Callable[[], int], status_after: Callable[[Exception], int]) -> int:
    """Do the work and flush its output. An error that is no bug of ours is shown without a traceback."""
    try:
        try:
            status = work()
            sys.stdout.flush()
        except BrokenPipeError:
            raise
        except (Error, OSError, MemoryError) as error:
            show_error(command, str(error) or "out of memory")
            status = status_after(error)
        sys.stderr.flush()
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:  # stderr is gone, as after a hangup
        return status_after(error)
    return status


def show_error(command: str, message: str) -> None:
    print(f"{command}: error: {printable(message)}", file=sys.stderr)


def is_terminal(stream: TextIO) -> bool:
    """Whether rich can draw on `stream`. Asking rich would load it for every run."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def use_colour(stream: TextIO) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")
