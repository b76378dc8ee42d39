"""What every command does around its `main`: errors become messages and an exit status."""

import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from tfopt import interrupts
from tfopt.errors import Error, printable

INTERRUPTED = 130
_PIPE_CLOSED = 141


def run(command: str, main: Callable[[Sequence[str]], int], error_status: int = 1) -> NoReturn:
    """Call `main` with the command line, then end the process without tearing down what it built."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started with the descriptor closed
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        interrupts.raise_on_termination()
        try:
            status = main(sys.argv[1:])
            sys.stdout.flush()
        except BrokenPipeError:
            raise
        except (Error, OSError, MemoryError) as error:
            show_error(command, str(error) or "out of memory")
            status = error_status
        sys.stderr.flush()
    except BrokenPipeError:
        status = _PIPE_CLOSED
    except OSError:  # stderr is gone, as after a hangup
        status = error_status
    except interrupts.Terminated as ending:  # all is cleaned up, so the signal may now have its way
        signal.signal(ending.number, signal.SIG_DFL)
        signal.raise_signal(ending.number)
        status = INTERRUPTED
    except KeyboardInterrupt:
        status = INTERRUPTED
    os._exit(status)


def show_error(command: str, message: str) -> None:
    print(f"{command}: error: {printable(message)}", file=sys.stderr)


def use_colour(stream: object) -> bool:
    """Whether `stream` is a terminal whose user wants colour."""
    is_terminal = isinstance(stream, io.TextIOBase) and stream.isatty()
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
