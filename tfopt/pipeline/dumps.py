"""Print the IR between passes: to stderr, or to numbered files."""

import os
import re
import sys
from collections.abc import Container
from typing import NamedTuple

from tfopt import files
from tfopt.ir import Operation
from tfopt.ir.term import to_bytes
from tfopt.pipeline.runner import Observer
from tfopt.pipeline.steps import Run
from tfopt.syntax import render
from tfopt.syntax.style import Style


class When(NamedTuple):
    """The names of the passes to dump around. A dump after a pass may also need a change, or a failure."""

    before: Container[str]
    after: Container[str]
    only_changes: bool
    only_failures: bool


class Dumper(Observer):
    """Writes the op that a pass runs on to stderr, or with `whole_module` all that is around it too."""

    def __init__(self, when: When, style: Style, whole_module: bool = False) -> None:
        self._when = when
        self._style = style
        self._whole_module = whole_module
        self._earlier: list[str] = []  # a fingerprint for each pass that is under way

    def before(self, step: Run, op: Operation) -> None:
        if step.row.name in self._when.before:
            self._dump("Before", step, op)
        compares = self._when.only_changes and step.row.name in self._when.after
        self._earlier.append(_fingerprint(op) if compares else "")

    def after(self, step: Run, op: Operation) -> None:
        when, earlier = self._when, self._earlier.pop()
        is_wanted = step.row.name in when.after and not when.only_failures
        if is_wanted and not (when.only_changes and _fingerprint(op) == earlier):
            self._dump("After", step, op)

    def failed(self, step: Run, op: Operation) -> None:
        self._earlier.pop()
        if step.row.name in self._when.after:
            self._dump("After", step, op, has_failed=True)

    def _dump(self, moment: str, step: Run, op: Operation, has_failed: bool = False) -> None:
        title = step.row.name.title().replace("-", "") + (" Failed" if has_failed else "")
        *_, root = op, *op.ancestors()
        text = render(root if self._whole_module else op, self._style).rstrip("\n")
        sys.stderr.write(f"// -----// IR Dump {moment} {title} ({step.row.name}) //----- //\n{text}\n\n")


def _fingerprint(op: Operation) -> str:
    return render(op, Style(generic=True, debug_info=True))


class FolderDumper(Dumper):
    """Writes the input, and the whole module at each dump, to files that sort in the order of the run.

    For a pass that another runs, the file has only the op that it ran on.
    """

    watches_stages = True

    def __init__(self, when: When, style: Style, folder: str) -> None:
        super().__init__(when, style)
        self._folder = folder
        self._count = 0

    def started(self, module: Operation) -> None:
        self._write("input", module)

    def _dump(self, moment: str, step: Run, op: Operation, has_failed: bool = False) -> None:
        suffix = ".before" if moment == "Before" else ""
        if has_failed:
            suffix = ".failed"
        self._write(re.sub(r"[^\w-]", "_", step.row.name) + suffix, op)

    def _write(self, name: str, module: Operation) -> None:
        os.makedirs(self._folder, exist_ok=True)
        path = os.path.join(self._folder, f"{self._count:03}_{name}.mlir")
        files.write_bytes(path, [to_bytes(render(module, self._style))])
        self._count += 1
