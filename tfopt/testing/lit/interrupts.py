"""Turn SIGTERM into KeyboardInterrupt, at a moment when cleaning up knows of every child process."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class _State:
    is_postponed = False
    is_pending = False


def raise_on_sigterm() -> None:
    _State.is_postponed = _State.is_pending = False  # a fork may begin inside its parent's `postponed`
    signal.signal(signal.SIGTERM, _interrupt)


@contextmanager
def postponed() -> Iterator[None]:
    """Let the block finish first. A signal mask would not do, since child processes inherit it."""
    _State.is_postponed = True
    try:
        yield
    finally:
        _State.is_postponed = False
        if _State.is_pending:
            _State.is_pending = False
            raise KeyboardInterrupt


def _interrupt(_number: int, _frame: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # let the cleaning up finish
    if not _State.is_postponed:
        raise KeyboardInterrupt
    _State.is_pending = True
