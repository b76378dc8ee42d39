"""Try edits on ever smaller shares of what they could drop, keeping each result that is still interesting."""

from collections.abc import Callable

from tfopt.errors import Error
from tfopt.ir import Operation, clone
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.term import to_bytes
from tfopt.syntax import is_valid, open_source, render
from tfopt.syntax.parser import Parser
from tfopt.syntax.style import Style
from tfopt.testing.reduce.edits import EDITS, Edit
from tfopt.testing.reduce.oracles import Oracle


def _sweep(count: Callable[[], int], try_without: Callable[[slice], bool]) -> bool:
    """Offer to drop everything, then each half, each quarter and so on. Return whether anything went.

    Shares are offered from the back, as users come after what they use.
    """
    has_shrunk = False
    share = count()
    while share:
        end = count()
        while end > 0:
            start = max(end - share, 0)
            if try_without(slice(start, end)):
                has_shrunk = True
                start = min(start, count())
            end = start
        share = min((share + 1) // 2 if share > 1 else 0, count())
    return has_shrunk


class Reduction:
    """`text()` is the smallest interesting input so far. It can be taken at any moment, even after Ctrl-C.

    The input is text, or the module of a model, for which the oracle must have been made.
    """

    def __init__(self, data: bytes | Operation, oracle: Oracle, announce: Callable[[str], None]) -> None:
        self._oracle = oracle
        self._announce = announce
        self._best = data
        self._style = Style()
        self.trials = 0

    def text(self) -> bytes:
        return self._best if isinstance(self._best, bytes) else to_bytes(render(self._best, self._style))

    def run(self) -> None:
        """Work on the IR if that is possible: if the input parses, and stays interesting when printed."""
        self._announce("trying the input")
        if isinstance(self._best, Operation):
            self._oracle.insist(self._oracle.holds_for(self._best, self._style))
            self._reduce_module(must_stay_valid=True)
            return
        self._oracle.insist(self._oracle.holds_for_text(self.text()))
        module = _parse(self.text())
        for style in (Style(), Style(debug_info=True)):
            if module and self._oracle.holds_for(module, style):
                self._best = module
                self._style = style
                self._reduce_module(must_stay_valid=is_valid(module))
                return
        self._reduce_lines()

    def _reduce_module(self, must_stay_valid: bool) -> None:
        def sweep(edit: Edit) -> bool:
            return _sweep(lambda: len(edit.find(self.module())), lambda share: attempt(edit, share))

        def attempt(edit: Edit, share: slice) -> bool:
            trial = clone(self.module())
            found = edit.find(trial)
            self._count_trial(f"{len(trial.walk()):,} ops left; dropping {edit.name}")
            edit.drop(found[share])
            has_shrunk = len(edit.find(trial)) < len(found)
            if not has_shrunk or (must_stay_valid and not is_valid(trial)):
                return False
            if not self._oracle.holds_for(trial, self._style):
                return False
            self._best = trial
            return True

        while sum(map(sweep, EDITS)):
            pass

    def module(self) -> Operation:
        assert isinstance(self._best, Operation)
        return self._best

    def _reduce_lines(self) -> None:
        def attempt(share: slice) -> bool:
            lines = self.text().splitlines(keepends=True)
            self._count_trial(f"{len(lines):,} lines left")
            del lines[share]
            if not self._oracle.holds_for_text(b"".join(lines)):
                return False
            self._best = b"".join(lines)
            return True

        while _sweep(lambda: len(self.text().splitlines()), attempt):
            pass

    def _count_trial(self, status: str) -> None:
        self.trials += 1
        self._announce(f"trial {self.trials}: {status}")


def _parse(data: bytes) -> Operation | None:
    try:
        with reporting_to(lambda _: None):
            return Parser(open_source("<input>", data), allow_unregistered_dialects=True).parse()
    except Error:
        return None
