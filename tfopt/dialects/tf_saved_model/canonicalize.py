"""Initializers that do nothing."""

from tfopt.dialects.tf_saved_model import TF_SAVED_MODEL
from tfopt.ir import ArrayAttr, Operation, SymbolRefAttr
from tfopt.ir.functions import is_declaration
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome


@TF_SAVED_MODEL.rewrite("session_initializer")
def empty_initializers(op: Operation, rewriter: Rewriter) -> Outcome:
    """Delete the initializers that do nothing, and the list of them once it is empty."""
    names = op.items("initializers", SymbolRefAttr) or []
    functions = {name: rewriter.symbols.function(op, name) for name in names}
    idle = {name: function for name, function in functions.items() if function and _does_nothing(function)}
    if names and not idle:
        return None
    for function in idle.values():
        rewriter.erase(function)
    if len(idle) == len(functions):
        return ()
    op.set_attr("initializers", ArrayAttr(name for name in names if name not in idle))
    return EDITED


def _does_nothing(function: Operation) -> bool:
    if is_declaration(function):
        return False
    return [op.name for op in function.body] in (["func.return"], ["tf.NoOp", "func.return"])
