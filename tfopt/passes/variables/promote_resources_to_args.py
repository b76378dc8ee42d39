"""Turn the variables of `@main` into tensor arguments, and their final values into results.

    func @main(%v: resource<f32>) {               func @main(%v: f32 {tf.aliasing_output = 0}) -> f32 {
      %0 = "tf.ReadVariableOp"(%v)
      %1 = "tf.Neg"(%0)                    =>       %1 = "tf.Neg"(%v)
      "tf.AssignVariableOp"(%v, %1)                 return %1

Accesses are lifted out of control flow first. After that a variable may only be read and written, directly in
the function. One that came from a handle is named by `tf.resource_name`. Distinct arguments are taken to be
distinct variables.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.variable_names import HANDLE, READ, RESOURCE_NAME, WRITE
from tfopt.dialects.tf_saved_model import BOUND_INPUT
from tfopt.ir import Attributes, IntegerAttr, Operation, StringAttr, Value, functions
from tfopt.ir.symbols import SymbolTable, users_by_symbol
from tfopt.passes.resources.lifting.for_main import lift_function
from tfopt.passes.variables.promotion import (
    promote_handles,
    refuse_callers,
    refuse_signature,
    require_one_block,
)


def run(module: Operation, *, functions: Sequence[str] = ()) -> bool:
    symbols = SymbolTable(module)
    chosen = [function for name in functions or ["main"] if (function := symbols.function(name))]
    for function in chosen:
        _promote(module, function)
    return bool(chosen)


def _promote(module: Operation, function: Operation) -> None:
    require_one_block(function)
    lift_function(module, function)
    old_type = functions.type_of(function)
    for op in function.body:
        if op.name == HANDLE and (complaint := _other_users(op.result)):
            raise op.op_error(f"expects users {complaint}")
    names = promote_handles(function)
    if function.body.terminator.name != "func.return":
        raise function.error(f"expects function '{functions.name_of(function)}' to have a MLIR ReturnOp")
    variables = [argument for argument in function.body.arguments if argument.type.is_tf("resource")]
    for variable in variables:
        _check_argument(function, variable)
    if not variables:
        return
    for variable in variables:
        variable.type = variable.type.subtypes[0]
    read, written = _remove_accesses(function, variables)
    if written or any(functions.argument_attr(function, each.index, BOUND_INPUT) for each in variables):
        refuse_signature(function, in_any_case=True)
    elif not read.isdisjoint(names):
        refuse_signature(function)
    _change_signature(function, names, read, written)
    if functions.type_of(function) is not old_type:
        refuse_callers(function, users_by_symbol(module).get(functions.name_of(function), []))


def _other_users(resource: Value) -> str | None:
    """The end of the message, if the resource has users that are not reads or writes."""
    others = sorted({user.name for user in resource.users()} - {READ, WRITE})
    return f"to be '{READ}' or '{WRITE}', got [{', '.join(others)}]" if others else None


def _check_argument(function: Operation, variable: Value) -> None:
    which = f"argument {variable.index}"
    if len(variable.type.subtypes) != 1:
        raise function.error(
            f"expects resource type of {which} to have one subtype, got '{variable.type.element}'"
        )
    if complaint := _other_users(variable):
        raise function.error(f"expects users of resource {which} {complaint}")
    for user, index in variable.uses():
        if index != 0:
            raise user.op_error("stores a resource in a variable, so it cannot be promoted")
        if user.parent is not function:
            raise user.op_error("accesses a variable inside a region, so the variable cannot be promoted")


def _remove_accesses(
    function: Operation, variables: Sequence[Value]
) -> tuple[set[Value], dict[Value, Value]]:
    """Return the variables that are read, and the final value of each that is written."""
    known = set(variables)
    accesses = [(op, op.operands[0]) for op in function.body if op.name in (READ, WRITE)]
    read: set[Value] = set()
    written: dict[Value, Value] = {}
    for op, variable in accesses:
        if variable not in known:
            raise op.op_error("expects resource to be a VarHandleOp or function argument")
        if op.name == READ:
            read.add(variable)
            op.replace_with([written.get(variable, variable)])
        else:
            written[variable] = op.operands[1]
            op.erase()
    return read, written


def _change_signature(
    function: Operation, names: dict[Value, StringAttr], read: set[Value], written: dict[Value, Value]
) -> None:
    terminator = function.body.terminator
    of_arguments = functions.argument_attributes(function)
    of_results: list[Attributes] = [*functions.result_attributes(function)]
    unread = []
    for argument in function.body.arguments:
        naming = {RESOURCE_NAME: names[argument]} if argument in names else {}
        stays = argument in read or argument not in names
        of_arguments[argument.index] |= naming
        if argument in written:
            of_arguments[argument.index] |= {"tf.aliasing_output": IntegerAttr(len(of_results))}
            of_results.append({} if stays else naming)
            terminator.add_operands([written[argument]])
        if not stays:
            unread.append(argument.index)
    functions.set_argument_attributes(function, of_arguments)
    functions.erase_arguments(function, unread)
    functions.update_type(function)
    functions.set_result_attributes(function, of_results)
