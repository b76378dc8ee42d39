"""Turn global tensors into private `ml_program` globals, and their reads and writes into loads and stores.

    func.func @f(%v {tf_saved_model.bound_input = @v})            func.func @f()
      %0 = "tf.ReadVariableOp"(%v)                         =>       %0 = ml_program.global_load @global_ml_v

A global takes the tensor's exported name, if it has one. Each read and write of an exported function must be
of one global tensor. Any other use of such a tensor is an error, so inline calls and decompose resource ops
first. A dropped argument leaves an unused handle, which `-canonicalize` erases.
"""

from tfopt.dialects.ml_program import TENSOR_PREFIX
from tfopt.dialects.tf.handle_flow import handovers_of, is_forwarder, is_resource_value, spread
from tfopt.dialects.tf.variable_names import HANDLE, READ, WRITE
from tfopt.dialects.tf_saved_model import GLOBAL_TENSOR
from tfopt.dialects.tf_saved_model.attributes import exported_names
from tfopt.ir import Builder, Diagnostic, Operation, StringAttr, Value, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import is_terminator
from tfopt.opdefs.interfaces import kind_of
from tfopt.passes.saved_model.bindings import Binding, bindings_of, drop_unused, global_tensors
from tfopt.passes.saved_model.program_globals import accesses_in, lower_access, new_global
from tfopt.rewrite.block_edges import has_known_edges

_DUMMY = {"container": StringAttr("dummy"), "shared_name": StringAttr("dummy")}


def run(module: Operation) -> bool:
    symbols = SymbolTable(module)
    exported = filter(exported_names, functions.functions_in(module))
    bindings = {function: bindings_of(function, symbols, GLOBAL_TENSOR) for function in exported}
    lowered = {tensor: _global_for(tensor) for tensor in global_tensors(module)}
    for tensor in lowered:
        symbols.erase(tensor)
    first = module.body.first
    for symbol in lowered.values():
        symbols.insert(symbol, before=first)
    for function, bound in bindings.items():
        _lower_function(function, {argument: lowered[tensor] for argument, tensor in bound}, symbols)
        _replace_arguments(function, bound)
    return True


def _global_for(tensor: Operation) -> Operation:
    name, *more = exported_names(tensor) or [TENSOR_PREFIX + functions.name_of(tensor)]
    if more:
        raise tensor.error("Multiple exported names for global tensor not supported yet")
    return new_global(name, "private", tensor.attributes.only("type", "value", "is_mutable"), tensor.where)


def _is_followed(op: Operation) -> bool:
    return is_forwarder(op) or has_known_edges(op) or (bool(op.regions) and kind_of(op.name) is not None)


def _lower_function(function: Operation, bound: dict[Value, Operation], symbols: SymbolTable) -> None:
    ops = function.regions[0].walk()
    handovers = [each for op in ops if _is_followed(op) for each in handovers_of(op, symbols)]
    handed = {each.target for each in handovers}
    defined = [*function.body.arguments, *(result for op in ops for result in op.results)]
    origins = spread(
        {value: value for value in defined if is_resource_value(value) and value not in handed}, handovers
    )
    for op in ops:
        is_yield = is_terminator(op) and op.parent is not None and _is_followed(op.parent)
        if op.name in (READ, WRITE) or is_yield or _is_followed(op):
            continue
        if any(origin in bound for operand in op.operands for origin in origins.get(operand, ())):
            raise op.op_error(
                "uses a global tensor other than by reading or writing it, and cannot be lowered"
            )
    for access in accesses_in(function):
        found = origins.get(access.operands[0], [])
        if len(found) != 1 or found[0] not in bound:
            raise _untraceable(function, access, found)
        lower_access(access, bound[found[0]])


def _untraceable(function: Operation, access: Operation, origins: list[Value]) -> Diagnostic:
    if not origins:
        return function.op_error("Block has no predecessor")
    if maker := next((origin.op for origin in origins if origin.op), None):
        return maker.op_error("Non constant predecessor")
    if len(origins) > 1:
        return function.op_error("Incompatible code paths.")
    return access.op_error("uses an argument that is not bound to a global tensor")


def _replace_arguments(function: Operation, bindings: list[Binding]) -> None:
    """Branches and identities may still pass the handles on, though to no access."""
    for argument, tensor in bindings:
        builder = Builder.at_start(function.body, tensor.where)
        argument.replace_uses(builder.value(HANDLE, (), argument.type, _DUMMY))
    drop_unused(function, bindings)
