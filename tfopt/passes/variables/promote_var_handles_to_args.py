"""Turn the variable handles directly in each function into arguments.

    func @f() {                                             func @f(%v {tf.resource_name = "x"}) {
      %v = "tf.VarHandleOp"() <{shared_name = "x"}>   =>

Handles of one container and name share an argument. One marked `_is_initialized = false` stays. It is an
error if a function that gains arguments has callers, or is a signature of a finished SavedModel.
"""

from tfopt.dialects.tf.variable_names import RESOURCE_NAME
from tfopt.ir import Operation, functions
from tfopt.ir.symbols import users_by_symbol
from tfopt.passes.variables.promotion import (
    promote_handles,
    refuse_callers,
    refuse_signature,
    require_one_block,
)


def run(module: Operation) -> bool:
    users = users_by_symbol(module)
    changed = False
    for function in functions.functions_in(module):
        require_one_block(function)
        attributes = functions.argument_attributes(function)
        if names := promote_handles(function):
            refuse_callers(function, users.get(functions.name_of(function), []))
            refuse_signature(function)
            added = [{RESOURCE_NAME: name} for name in names.values()]
            functions.set_argument_attributes(function, [*attributes, *added])
            changed = True
    return changed
