"""A file that holds a module together with the pipeline that fails on it, in MLIR's format."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.ir import Operation
from tfopt.pipeline.runner import Observer, stages
from tfopt.pipeline.steps import Nest, Run, Step
from tfopt.syntax import render_pieces
from tfopt.syntax.resources import Resources
from tfopt.syntax.style import Style

_OWNER = "mlir_reproducer"
_OWN_OWNER = "tfopt"  # MLIR refuses keys that it does not know, but passes over owners


class StoredRun(NamedTuple):
    pipeline: str
    verify_each: bool
    with_quirks: bool


def describe(module: Operation, steps: Sequence[Step], verify_each: bool, with_quirks: bool) -> str:
    """The text of a reproducer. Make it before the passes run, since they change the module."""
    pipeline = str(Nest("builtin.module", list(steps)))
    resources: Resources = {
        _OWNER: {"pipeline": pipeline, "disable_threading": True, "verify_each": verify_each},
        _OWN_OWNER: {"quirks": True} if with_quirks else {},
    }
    return "".join(render_pieces(module, Style(debug_info=True), resources))


class LastStage(Observer):
    """Keeps the `text` of a reproducer for the pass that was started last, with the IR that it was given."""

    watches_stages = True

    def __init__(self, steps: Sequence[Step], verify_each: bool, with_quirks: bool) -> None:
        self.text = ""
        self._stages = stages(steps)
        self._settings = verify_each, with_quirks
        self._depth = 0

    def before(self, step: Run, op: Operation) -> None:
        if not self._depth:
            _, stage = next(self._stages)
            self.text = describe(op, [stage], *self._settings)
        self._depth += 1

    def after(self, step: Run, op: Operation) -> None:
        self._depth -= 1


def take_stored_run(resources: Resources) -> StoredRun:
    """What a parsed file asks to be run. That is taken out of its resources."""
    settings, own = resources.pop(_OWNER, {}), resources.pop(_OWN_OWNER, {})
    pipeline = settings.get("pipeline")
    if not isinstance(pipeline, str):
        raise Error("-run-reproducer needs a file that -mlir-pass-pipeline-crash-reproducer wrote")
    return StoredRun(
        pipeline, verify_each=settings.get("verify_each") is not False, with_quirks=own.get("quirks") is True
    )
