"""A line on the terminal that says what a long run is doing."""

import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from typing import TextIO

from tfopt.errors import printable

_PATIENCE = 1.0
_INTERVAL = 0.2
_ERASE = "\r\x1b[K"


class Progress:
    """Set `text` as work goes on. It is drawn only within `showing`, on a terminal, after a second."""

    def __init__(self) -> None:
        self.text = ""

    @contextmanager
    def showing(self) -> Iterator[None]:
        if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
            yield
            return
        from threading import Event, Thread

        line = _StatusLine(sys.stderr)
        is_done = Event()
        started = time.monotonic()

        def keep_drawing() -> None:
            is_done.wait(_PATIENCE)
            while not is_done.wait(_INTERVAL):
                line.draw(f"{printable(self.text)} ({time.monotonic() - started:.0f} s)")

        thread = Thread(target=keep_drawing, daemon=True)
        thread.start()
        try:
            with redirect_stderr(line):
                yield
        finally:
            is_done.set()
            thread.join()
            line.write("")


class _StatusLine(io.TextIOBase):
    """A stream whose last line is a status, which gives way to anything that is written."""

    def __init__(self, terminal: TextIO) -> None:
        from threading import Lock

        self._terminal = terminal
        self._lock = Lock()
        self._is_drawn = False
        self._is_mid_line = False

    def isatty(self) -> bool:
        return True

    def draw(self, status: str) -> None:
        with self._lock, suppress(OSError):
            if not self._is_mid_line:
                columns = os.get_terminal_size(self._terminal.fileno()).columns or 80
                self._terminal.write(_ERASE + status[: columns - 1])
                self._terminal.flush()
                self._is_drawn = True

    def write(self, text: str) -> int:
        with self._lock:
            self._terminal.write(_ERASE * self._is_drawn + text)
            self._terminal.flush()
            self._is_drawn = False
            self._is_mid_line = not text.endswith("\n")
        return len(text)
