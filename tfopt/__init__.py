"""TensorFlow's tf-opt, FileCheck and lit as one small Python package.

The names here load on first use, so that a command which needs no IR does not pay for it.
"""

from importlib import import_module

TYPE_CHECKING = False  # `typing` would load before a command has switched the collector off

__version__ = "0.2.0"
__all__ = [
    "EDITED",
    "Constant",
    "ConversionTarget",
    "Diagnostic",
    "Dialect",
    "Error",
    "Model",
    "OpView",
    "Option",
    "Parser",
    "Pass",
    "Printer",
    "Refusal",
    "Rewriter",
    "RuleSet",
    "ShapeView",
    "Splat",
    "SymbolTable",
    "SymbolTables",
    "TargetBuilder",
    "allowed_shape",
    "apply_greedily",
    "constant_of",
    "convert",
    "find_dialect",
    "load_library",
    "lowers_to_hlo",
    "parse",
    "require",
    "require_supported",
    "run_pipeline",
    "shapes",
    "symbol_uses",
    "to_integer",
    "to_text",
    "using_library",
    "verify",
]

_HOMES = {
    "Constant": "opdefs.matchers",
    "ConversionTarget": "rewrite.conversion",
    "Diagnostic": "ir",
    "Dialect": "opdefs",
    "EDITED": "rewrite.rule_set",
    "Error": "errors",
    "Model": "models.model",
    "OpView": "opdefs",
    "Option": "passes.definition",
    "Parser": "syntax.parser",
    "Pass": "passes.definition",
    "Printer": "syntax.printer",
    "Refusal": "opdefs",
    "Rewriter": "rewrite.rewriter",
    "RuleSet": "rewrite.rule_set",
    "ShapeView": "inference",
    "Splat": "opdefs.matchers",
    "SymbolTable": "ir.symbols",
    "SymbolTables": "ir.symbols",
    "TargetBuilder": "passes.legalize.builder",
    "allowed_shape": "interpreter.policy",
    "apply_greedily": "rewrite.driver",
    "constant_of": "opdefs",
    "convert": "rewrite.conversion",
    "find_dialect": "opdefs",
    "load_library": "passes.composition.library",
    "lowers_to_hlo": "passes.legalize.tables",
    "parse": "syntax",
    "require": "opdefs",
    "require_supported": "interpreter.policy",
    "run_pipeline": "pipeline",
    "symbol_uses": "ir.symbols",
    "to_integer": "syntax.actions.words",
    "to_text": "syntax",
    "using_library": "passes.composition.library",
    "verify": "opdefs.verifier",
}

if TYPE_CHECKING:
    from tfopt.errors import Error
    from tfopt.inference import ShapeView
    from tfopt.inference import algebra as shapes
    from tfopt.interpreter.policy import allowed_shape, require_supported
    from tfopt.ir import Diagnostic
    from tfopt.ir.symbols import SymbolTable, SymbolTables, symbol_uses
    from tfopt.models.model import Model
    from tfopt.opdefs import Dialect, OpView, Refusal, constant_of, find_dialect, require
    from tfopt.opdefs.matchers import Constant, Splat
    from tfopt.opdefs.verifier import verify
    from tfopt.passes.composition.library import load_library, using_library
    from tfopt.passes.definition import Option, Pass
    from tfopt.passes.legalize.builder import TargetBuilder
    from tfopt.passes.legalize.tables import lowers_to_hlo
    from tfopt.pipeline import run_pipeline
    from tfopt.rewrite.conversion import ConversionTarget, convert
    from tfopt.rewrite.driver import apply_greedily
    from tfopt.rewrite.rewriter import Rewriter
    from tfopt.rewrite.rule_set import EDITED, RuleSet
    from tfopt.syntax import parse, to_text
    from tfopt.syntax.actions.words import to_integer
    from tfopt.syntax.parser import Parser
    from tfopt.syntax.printer import Printer
else:

    def __getattr__(name: str) -> object:
        if name == "shapes":
            return import_module("tfopt.inference.algebra")
        if name not in _HOMES:
            raise AttributeError(f"module 'tfopt' has no attribute '{name}'")
        return getattr(import_module(f"tfopt.{_HOMES[name]}"), name)
