"""Show what each pass changed, with values keeping their names so that nothing else shows."""

import re
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tfopt.ir import DenseAttr, DenseStringAttr, Operation, Region, Value
from tfopt.ir.term import Term
from tfopt.pipeline.line_diff import differences
from tfopt.pipeline.runner import Observer
from tfopt.pipeline.steps import Run
from tfopt.styles import paint
from tfopt.syntax.printer import Printer
from tfopt.syntax.spelling import Speller
from tfopt.syntax.style import Style
from tfopt.syntax.value_names import Counters, ValueNames

_LARGEST_CONSTANT = 16
_FUNCTION = r'\s*func\.func (?:\w+ )?(@(?:"[^"]*"|[^(]*))'
_STYLES = {"=": "bold", "@": "place", "-": "removed", "+": "added"}


class _Snapshot(NamedTuple):
    """The IR as a pass found it."""

    pass_name: str
    names: ValueNames
    lines: list[str]


class Differ(Observer):
    """A pass that another runs is shown as `outer > inner`, and only where it changed something."""

    watches_stages = True

    def __init__(self, style: Style, colour: bool) -> None:
        self._style = Style(
            debug_info=style.debug_info,
            elide_above=_LARGEST_CONSTANT if style.elide_above is None else style.elide_above,
            hex_above=style.hex_above,
            pretty_locations=style.pretty_locations,
        )
        self._colour = colour
        self._running: list[_Snapshot] = []

    def before(self, step: Run, op: Operation) -> None:
        names = ValueNames(self._style)
        self._running.append(_Snapshot(step.row.name, names, self._print(op, names)))

    def after(self, step: Run, op: Operation) -> None:
        title = " > ".join(each.pass_name for each in self._running)
        earlier = self._running.pop()
        lines = list(_describe(earlier.lines, self._print(op, _KeptNames(earlier.names))))
        if lines or not self._running:
            for line in [f"=== {title}{'' if lines else ': no change'}", *lines]:
                sys.stderr.write(paint(line, _STYLES[line[0]], self._colour) + "\n")

    def failed(self, step: Run, op: Operation) -> None:
        self._running.pop()

    def _print(self, op: Operation, names: ValueNames) -> list[str]:
        speller = _Digester(self._style, use_aliases=False)
        return "".join(speller.fill_gaps(Printer(self._style, speller, names).print(op))).splitlines()


class _Digester(Speller):
    """Shows a checksum in place of a large constant, so that a change to one is still seen."""

    def _spell(self, term: Term) -> str:
        if not (self._is_too_large(term) and isinstance(term, DenseAttr | DenseStringAttr)):
            return super()._spell(term)
        from zlib import crc32

        digest = crc32(term.data if isinstance(term, DenseAttr) else repr(term.strings).encode())
        return f"dense<elided {digest:08x}> : {self.show(term.type)}"


class _KeptNames(ValueNames):
    """Values that were there before the pass keep their names. Others are `%new0`, `%new1` and so on."""

    def __init__(self, earlier: ValueNames) -> None:
        super().__init__(Style())
        self._earlier = earlier
        self._numbers = count()

    def _name_region(self, region: Region, counters: Counters) -> Counters:
        for block in region.blocks:
            self._keep(block.arguments)
            for op in block:
                self._keep(op.results)
                groups = [self.of[result].partition("#")[0] for result in op.results]
                sizes = Counter(groups).items()
                self.groups[op] = ", ".join(f"{name}:{size}" if size > 1 else name for name, size in sizes)
        return counters

    def _keep(self, values: Sequence[Value]) -> None:
        for value in values:
            self.of[value] = self._earlier.of.get(value) or f"%new{next(self._numbers)}"


def _describe(old: list[str], new: list[str]) -> Iterator[str]:
    """The removed and added lines, under the name of the function that they are in."""
    headers = [(at, found[1]) for at, line in enumerate(old) if (found := re.match(_FUNCTION, line))]
    heading = None
    for removed, added in differences(old, new):
        changed = [f"-{old[at]}" for at in removed] + [f"+{new[at]}" for at in added]
        index = bisect_left(headers, (removed.start + bool(removed), "")) - 1
        is_inside = index >= 0 and not re.match(_FUNCTION, changed[0][1:])
        place = headers[index][1] if is_inside else "module"
        if place != heading:
            heading = place
            yield f"@@ {heading}"
        yield from changed
