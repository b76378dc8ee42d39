"""A file that holds a module together with the pipeline that fails on it, in MLIR's format."""

from collections.abc import Mapping, Sequence

from tfopt.errors import Error
from tfopt.ir import Operation
from tfopt.ir.term import quote
from tfopt.pipeline.steps import Nest, Step
from tfopt.syntax import render
from tfopt.syntax.printer import Style

_OWNER = "mlir_reproducer"


def describe(module: Operation, steps: Sequence[Step], verify_each: bool) -> str:
    """The text of a reproducer. Make it before the passes run, since they change the module."""
    settings = {
        "pipeline": quote(str(Nest("builtin.module", list(steps)))),
        "disable_threading": "true",
        "verify_each": str(verify_each).lower(),
    }
    entries = ",\n".join(f"      {key}: {value}" for key, value in settings.items())
    trailer = f"{{-#\n  external_resources: {{\n    {_OWNER}: {{\n{entries}\n    }}\n  }}\n#-}}\n"
    return f"{render(module, Style(debug_info=True))}\n{trailer}"


def settings(resources: Mapping[tuple[str, str], str]) -> tuple[str, bool]:
    """The pipeline that a parsed file asks for, and whether to verify after each pass."""
    if (_OWNER, "pipeline") not in resources:
        raise Error("-run-reproducer needs a file that -mlir-pass-pipeline-crash-reproducer wrote")
    return resources[_OWNER, "pipeline"], resources.get((_OWNER, "verify_each")) != "false"
