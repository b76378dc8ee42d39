"""rich's spinner, beside a line that says what a long run is doing."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from threading import Timer
from typing import TYPE_CHECKING, TextIO

from tfopt.cli import process
from tfopt.errors import printable

if TYPE_CHECKING:
    from rich.live import Live

_PATIENCE = 1.0


class Spinner:
    """Set `text` as work goes on. It is drawn only within `showing`, on a terminal, after a second."""

    def __init__(self) -> None:
        self.text = ""

    @contextmanager
    def showing(self) -> Iterator[None]:
        """What is written to stderr meanwhile appears above the spinner."""
        terminal = sys.stderr
        if not process.is_terminal(terminal):
            yield
            return
        started = time.monotonic()
        with redirect_stderr(terminal), ExitStack() as drawing:  # rich redirects it from another thread
            timer = Timer(_PATIENCE, lambda: drawing.enter_context(self._live(terminal, started)))
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()

    def _live(self, terminal: TextIO, started: float) -> "Live":
        from rich import console, live, spinner, text

        dots = spinner.Spinner("dots")

        def frame() -> spinner.Spinner:
            dots.update(text=text.Text(f"{printable(self.text)} ({time.monotonic() - started:.0f} s)"))
            return dots

        plain = console.Console(file=terminal, markup=False, emoji=False, highlight=False, soft_wrap=True)
        return live.Live(console=plain, get_renderable=frame, transient=True, redirect_stdout=False)
