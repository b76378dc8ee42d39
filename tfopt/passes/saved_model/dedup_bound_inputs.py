"""Merge the arguments of an exported function that are bound to one symbol.

    func.func @f(%a {tf_saved_model.bound_input = @v}, %b {tf_saved_model.bound_input = @v})
    =>
    func.func @f(%a {tf_saved_model.bound_input = @v})

Only a module that is `tf_saved_model.under_construction` can have such arguments.
"""

from tfopt.dialects.tf_saved_model import BOUND_INPUT
from tfopt.dialects.tf_saved_model.attributes import exported_names
from tfopt.ir import Attribute, Operation, Value, functions


def run(function: Operation) -> bool:
    if not exported_names(function) or functions.is_declaration(function):
        return False
    firsts: dict[Attribute, Value] = {}
    repeated = []
    for argument, attributes in zip(
        function.body.arguments, functions.argument_attributes(function), strict=True
    ):
        symbol = attributes.get(BOUND_INPUT)
        if symbol is not None and firsts.setdefault(symbol, argument) is not argument:
            argument.replace_uses(firsts[symbol])
            repeated.append(argument.index)
    functions.erase_arguments(function, repeated)
    return bool(repeated)
