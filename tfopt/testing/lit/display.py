"""Show results as they arrive: a line a test, or on a terminal a progress bar and only the failures."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NamedTuple, TextIO

from tfopt.errors import printable
from tfopt.testing.lit import report
from tfopt.testing.lit.results import Finding, LitOptions, LitResult, Verdict

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_DRAWINGS = 0.1


class Verbosity(NamedTuple):
    only_failures: bool = False
    failure_details: bool = False
    all_details: bool = False
    progress_bar: bool = False
    colour: bool = False


class Display:
    """Results go to stdout, as lit's do. Warnings and the progress bar go to stderr."""

    def __init__(self, total: int, options: LitOptions, style: Verbosity, bar: "Progress | None") -> None:
        self._total = total
        self._options = options
        self._style = style
        self._bar = bar
        self._count = 0
        self._next_drawing = 0.0
        self._warned: set[Finding] = set()

    def show(self, result: LitResult) -> None:
        self._count += 1
        warnings = [finding for finding in result.findings if finding not in self._warned]
        self._warned.update(warnings)
        self._print(self._describe(result), sys.stdout)
        self._print([printable(str(warning)) for warning in warnings], sys.stderr)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], advance=1, refresh=self._is_time_to_draw())

    def _is_time_to_draw(self) -> bool:
        now = time.monotonic()
        if now < self._next_drawing:
            return False
        self._next_drawing = now + _SECONDS_BETWEEN_DRAWINGS
        return True

    def _describe(self, result: LitResult) -> list[str]:
        style, failed = self._style, result.verdict.is_failure
        if style.only_failures and not (failed or style.all_details or result.kept_folder):
            return []
        lines = [report.headline(result, self._count, self._total, style.colour)]
        if style.all_details or (failed and style.failure_details):
            lines.append(report.details(result))
        elif result.verdict is Verdict.UNRESOLVED:
            lines.append(f"  {printable(result.reason)}")
        if result.kept_folder:
            lines.append(f"  Temporary files: {printable(result.kept_folder)}")
        if failed:
            lines.append(f"  To repeat: {report.repeat_command(result.path, self._options)}")
        return lines

    def _print(self, lines: list[str], stream: TextIO) -> None:
        if not lines:
            return
        if self._bar:
            self._bar.stop()
        print(*lines, sep="\n", file=stream, flush=True)
        if self._bar:
            self._bar.start()


@contextmanager
def showing(total: int, options: LitOptions, style: Verbosity) -> Iterator[Callable[[LitResult], None]]:
    """Give the function that shows a result. The progress bar is gone when the block ends."""
    with ExitStack() as cleanup:
        bar = cleanup.enter_context(_progress_bar(total)) if style.progress_bar else None
        yield Display(total, options, style, bar).show


def _progress_bar(total: int) -> "Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        "Testing",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,  # that takes a thread, and workers are forked from this process
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=total)
    return bar
