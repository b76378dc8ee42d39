"""Read from several pipes at once. Threads are avoided: they make every fork slower, and unsafe."""

import os
import select
import sys
import time
from collections.abc import Collection, Iterable

if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _is_readable(descriptor: int) -> bool:
        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])
        except BrokenPipeError:
            return True

    def _poll(descriptors: Collection[int], seconds: float | None) -> list[int]:
        time.sleep(0.001)
        return list(filter(_is_readable, descriptors))

else:

    def _poll(descriptors: Collection[int], seconds: float | None) -> list[int]:
        return select.select(descriptors, [], [], seconds)[0]


def readable(descriptors: Collection[int], deadline: float | None = None) -> list[int]:
    """Wait for pipes that have data or have ended. Raise `TimeoutError` at `deadline`, a monotonic time."""
    while True:
        seconds = None if deadline is None else deadline - time.monotonic()
        if seconds is not None and seconds <= 0:
            raise TimeoutError
        if ready := _poll(descriptors, seconds):
            return ready


class Capture:
    """A pipe, and the first `limit` bytes that were read from it. Its user closes both ends."""

    def __init__(self, limit: int | None) -> None:
        self.read_end, self.write_end = os.pipe()
        self._limit = limit
        self._data = bytearray()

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
    unfinished = {capture.read_end: capture for capture in captures}
    while unfinished:
        for descriptor in readable(unfinished, deadline):
            if not unfinished[descriptor].read():
                del unfinished[descriptor]
