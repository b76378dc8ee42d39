"""Read from several pipes at once.

Where we fork, `select` does it: threads would make every fork slower, and unsafe. Windows can neither fork
nor select on a pipe, so there each pipe has a thread.
"""

import os
import select
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from io import BufferedReader

_USES_THREADS = not hasattr(os, "fork")
_SECONDS_BETWEEN_LOOKS = 0.1  # on Windows, Ctrl-C does not end a wait for a thread


def _seconds_until(deadline: float | None) -> float | None:
    """Raise `TimeoutError` at `deadline`, a monotonic time."""
    if deadline is None:
        return None
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def _readable(descriptors: Collection[int], deadline: float | None = None) -> list[int]:
    return select.select(descriptors, [], [], _seconds_until(deadline))[0]


class Arrivals:
    """Tells which of the streams that it watches has data, or has ended."""

    def __init__(self) -> None:
        self._watched: dict[int, BufferedReader] = {}
        if _USES_THREADS:
            from queue import SimpleQueue

            self._ready: SimpleQueue[BufferedReader] = SimpleQueue()

    def watch(self, stream: BufferedReader) -> None:
        if _USES_THREADS:
            from threading import Thread

            Thread(target=self._await, args=[stream], daemon=True).start()
        else:
            self._watched[stream.fileno()] = stream

    def take(self) -> BufferedReader:
        """Wait for a stream, and watch it no longer."""
        if not _USES_THREADS:
            return self._watched.pop(_readable(self._watched)[0])
        from queue import Empty

        while True:
            with suppress(Empty):
                return self._ready.get(timeout=_SECONDS_BETWEEN_LOOKS)

    def _await(self, stream: BufferedReader) -> None:
        with suppress(OSError, ValueError):  # it was closed, because the run has ended
            stream.peek(1)
        self._ready.put(stream)


class Capture:
    """A pipe, and the first `limit` bytes that were read from it. Its user closes the writing end."""

    def __init__(self, limit: int | None) -> None:
        self.read_end, self.write_end = os.pipe()
        self._limit = limit
        self._data = bytearray()
        if _USES_THREADS:
            from threading import Thread

            self.thread = Thread(target=self._read_all, daemon=True)
            self.thread.start()

    def close(self) -> None:
        if not _USES_THREADS:
            os.close(self.read_end)

    def _read_all(self) -> None:
        while self.read():
            pass
        os.close(self.read_end)

    def read(self) -> bool:
        """Take what is waiting, and say whether more may come."""
        piece = os.read(self.read_end, 1 << 16)
        if self._limit is None or len(self._data) <= self._limit:
            self._data += piece
        return bool(piece)

    def data(self) -> bytes:
        if self._limit is not None and len(self._data) > self._limit:
            return bytes(self._data[: self._limit]) + b"\n[the rest is left out]\n"
        return bytes(self._data)


def drain(captures: Iterable[Capture], deadline: float | None) -> None:
    """Read until every writer has closed its end."""
    if _USES_THREADS:
        for capture in captures:
            while capture.thread.is_alive():
                capture.thread.join(min(_seconds_until(deadline) or 1, _SECONDS_BETWEEN_LOOKS))
        return
    unfinished = {capture.read_end: capture for capture in captures}
    while unfinished:
        for descriptor in _readable(unfinished, deadline):
            if not unfinished[descriptor].read():
                del unfinished[descriptor]
