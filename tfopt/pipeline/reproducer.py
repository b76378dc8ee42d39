"""A file that holds a module together with the pipeline that fails on it, in MLIR's format."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tfopt.errors import Error
from tfopt.ir import Operation
from tfopt.ir.term import quote
from tfopt.pipeline.steps import Nest, Step
from tfopt.syntax import render
from tfopt.syntax.printer import Style

_OWNER = "mlir_reproducer"
_OWN_OWNER = "tfopt"  # MLIR refuses keys that it does not know, but passes over owners


class StoredRun(NamedTuple):
    pipeline: str
    verify_each: bool
    with_quirks: bool


def describe(module: Operation, steps: Sequence[Step], verify_each: bool, with_quirks: bool) -> str:
    """The text of a reproducer. Make it before the passes run, since they change the module."""
    settings = {
        "pipeline": quote(str(Nest("builtin.module", list(steps)))),
        "disable_threading": "true",
        "verify_each": str(verify_each).lower(),
    }
    sections = _section(_OWNER, settings)
    if with_quirks:
        sections += ",\n" + _section(_OWN_OWNER, {"quirks": "true"})
    trailer = f"{{-#\n  external_resources: {{\n{sections}\n  }}\n#-}}\n"
    return f"{render(module, Style(debug_info=True))}\n{trailer}"


def _section(owner: str, settings: Mapping[str, str]) -> str:
    entries = ",\n".join(f"      {key}: {value}" for key, value in settings.items())
    return f"    {owner}: {{\n{entries}\n    }}"


def stored_run(resources: Mapping[tuple[str, str], str]) -> StoredRun:
    """What a parsed file asks to be run."""
    if (_OWNER, "pipeline") not in resources:
        raise Error("-run-reproducer needs a file that -mlir-pass-pipeline-crash-reproducer wrote")
    return StoredRun(
        resources[_OWNER, "pipeline"],
        verify_each=resources.get((_OWNER, "verify_each")) != "false",
        with_quirks=resources.get((_OWN_OWNER, "quirks")) == "true",
    )
