"""One try of one input, and what counts as a fault in it."""

import contextlib
import io
import signal
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import tfopt
from tfopt.cli.command import Command
from tfopt.ir import Operation
from tfopt.ir.diagnostic import reporting_to
from tfopt.pipeline import steps_of
from tfopt.pipeline.runner import Runner

SECONDS = 5
STOPPED = "the verifier stops"
SMALL_RUN = ["-max-iterations=200", "-max-tensor-bytes=4000000"]
_CRASH = "internal error"


class Trial(NamedTuple):
    name: str
    data: bytes
    run: Callable[[], object]


class Hang(BaseException):
    pass


class Fault(Exception):
    """One that is no crash. The message is its kind, a colon and the details."""


class Stopped(Exception):
    """The verifier refuses what a pass made. Users get an error that names the pass, so it is no fault."""


def _ring(*_: object) -> None:
    raise Hang(f"no answer within {SECONDS} seconds")


def outcome(run: Callable[[], object]) -> str:
    """`passed`, `refused`, or what went wrong and where."""
    signal.signal(signal.SIGVTALRM, _ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        with contextlib.redirect_stderr(io.StringIO()), contextlib.redirect_stdout(_text_and_bytes()):
            run()
    except Stopped as error:
        return f"{STOPPED} {error.args[0]}: {error.args[1]}"[:300]
    except Fault as fault:
        return str(fault)[:300]
    except (Exception, Hang) as error:
        if isinstance(error, tfopt.Error) and _CRASH not in str(error):
            return "refused"
        cause = error
        while behind := cause.__cause__ or (_CRASH in str(cause) and cause.__context__):
            cause = behind
        frames = traceback.extract_tb(cause.__traceback__)
        frame = [each for each in frames if "site-packages" not in each.filename and each.name != "_ring"][-1]
        return f"{frame.filename}:{frame.lineno}: {type(cause).__name__}: {str(cause)[:200]}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return "passed"


def _text_and_bytes() -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace")


_steps_of = cache(steps_of)


def run_passes(module: Operation, passes: str, verify_each: bool = True) -> None:
    with reporting_to(lambda _: None):
        Runner(verify_each).run(_steps_of(passes), module)


def check_output(text: str, passes: str) -> None:
    """Whatever comes out must be read again."""
    try:
        tfopt.parse(text, allow_unregistered_dialects=True)
    except tfopt.Error as error:
        raise AssertionError(f"the output of {passes} is not read: {error}") from None


def run_command(command: Command, *argv: object) -> None:
    """A status other than 0 is a refusal, and must come with a message."""
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = command.run([str(word) for word in argv])
    if status:
        assert "error" in said.getvalue(), "fails without a message"
        raise tfopt.Error(said.getvalue())


def run_each(command: Command, *lines: Sequence[object]) -> None:
    """Try all these command lines. It is a refusal if each is refused."""
    refusals = []
    for line in lines:
        try:
            run_command(command, *line)
        except tfopt.Error as error:
            if _CRASH in str(error):
                raise
            refusals.append(error)
    if len(refusals) == len(lines):
        raise refusals[0]
