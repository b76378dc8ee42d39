"""Turn the signals that end a process into an exception, so that it first removes and stops what it made."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = [signal.SIGTERM, signal.SIGHUP] if hasattr(signal, "SIGHUP") else [signal.SIGTERM]


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP has come. Whatever cleans up after Ctrl-C does so after this too."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class _State:
    is_postponed = False
    pending = 0


def raise_on_termination() -> None:
    """Only the owner of a process calls this. A signal that is ignored, as under `nohup`, stays so."""
    _State.is_postponed, _State.pending = False, 0  # a fork may begin inside its parent's `postponed`
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)


def ignore_termination() -> None:
    """Let the cleaning up finish."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)


@contextmanager
def postponed() -> Iterator[None]:
    """Let the block finish first, so that cleaning up knows of every child process that it starts.

    A signal mask would not do, since child processes inherit it.
    """
    _State.is_postponed = True
    try:
        yield
    finally:
        _State.is_postponed = False
        if number := _State.pending:
            _State.pending = 0
            raise Terminated(number)


def _interrupt(number: int, _frame: object) -> None:
    ignore_termination()
    if not _State.is_postponed:
        raise Terminated(number)
    _State.pending = number
