"""TensorFlow's tf-opt, FileCheck and lit as one small Python package.

The names here load on first use, so that a command which needs no IR does not pay for it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["Diagnostic", "Error", "Model", "Option", "Pass", "parse", "run_pipeline", "to_text", "verify"]

_HOMES = {
    "Diagnostic": "ir",
    "Error": "errors",
    "Model": "models.model",
    "Option": "passes.definition",
    "Pass": "passes.definition",
    "parse": "syntax",
    "run_pipeline": "pipeline",
    "to_text": "syntax",
    "verify": "opdefs.verifier",
}

if TYPE_CHECKING:
    from tfopt.errors import Error
    from tfopt.ir import Diagnostic
    from tfopt.models.model import Model
    from tfopt.opdefs.verifier import verify
    from tfopt.passes.definition import Option, Pass
    from tfopt.pipeline import run_pipeline
    from tfopt.syntax import parse, to_text
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'tfopt' has no attribute '{name}'")
        return getattr(import_module(f"tfopt.{_HOMES[name]}"), name)
