"""Give the variables of an imported SavedModel their values as global tensors."""

from tfopt.dialects.tf_saved_model import BOUND_INPUT, EXPORTED_NAMES
from tfopt.ir import FALSE, Attribute, Operation, SymbolRefAttr, Value, functions
from tfopt.passes.saved_model.variable_values import ValueOf, add_global_tensors, handle_type, type_of_value


def lift_variables(module: Operation, value_of: ValueOf) -> None:
    """Replace the handles of variables that have values by arguments that are bound to global tensors."""
    values: dict[str, Attribute] = {}
    for function in functions.functions_in(module):
        _lift_in_function(function, value_of, values)
    add_global_tensors(module, values)


def _lift_in_function(function: Operation, value_of: ValueOf, values: dict[str, Attribute]) -> None:
    """`values` learns the variables that are lifted."""
    attributes = [*functions.argument_attributes(function)]
    arguments: dict[str, Value] = {}
    for handle in function.walk("tf.VarHandleOp"):
        name = handle.string("shared_name", "")
        value = values[name] if name in values else value_of(handle)
        if value is None:
            handle.set_attr("_is_initialized", FALSE)
            continue
        if not function.has_attr(EXPORTED_NAMES):
            raise handle.error(f"variable '{name}' cannot be lifted out of a function that is not exported")
        if name not in arguments:
            values[name] = value
            type = handle_type(type_of_value(value))
            arguments[name] = function.body.add_argument(type, handle.where)
        handle.replace_with([arguments[name]])
    if arguments:
        functions.update_type(function)
        functions.set_argument_attributes(
            function, [*attributes, *({BOUND_INPUT: SymbolRefAttr(name)} for name in arguments)]
        )
