"""Make each variable that a computation writes one of its inputs, so that XLA can update it in place.

    %0 = "tf_device.cluster_func"()               %old = "tf.ReadVariableOp"(%v)
    "tf.AssignVariableOp"(%v, %0)          =>     %0 = "tf_device.cluster_func"(%old)
                                                  "tf.AssignVariableOp"(%v, %0)

The function gets an unused argument for each. As on a TPU, such a variable must have a value beforehand.
"""

from collections import Counter

from tfopt.dialects.tf.variable_names import READ, WRITE
from tfopt.dialects.tf_device import CLUSTER_FUNC, REPLICATE
from tfopt.ir import Builder, Operation, SymbolRefAttr, Value, clone, functions
from tfopt.ir.symbols import SymbolTables, nearest_module, users_by_symbol
from tfopt.passes.cluster_functions.parameters import function_of, only_assignment, require_body


def run(module: Operation) -> bool:
    computations = module.walk(CLUSTER_FUNC)
    if not computations:
        return False
    symbols = SymbolTables()
    user_counts = Counter({name: len(users) for name, users in users_by_symbol(module).items()})
    replicated = {handle for replicate in module.walk(REPLICATE) for handle in _handles_read_for(replicate)}
    changed = False
    for computation in computations:
        if writes := _unread_writes(computation, replicated):
            function = _own_function(computation, symbols, user_counts)
            for write in writes:
                handle, value = write.operands
                read = Builder.before(computation, handle.location).value(READ, [handle], value.type)
                computation.add_operands([read])
                function.body.add_argument(value.type, computation.where)
            functions.update_input_types(function)
            changed = True
    return changed


def _handles_read_for(op: Operation) -> set[Value]:
    return {read.operands[0] for operand in op.operands if (read := operand.defined_by(READ))}


def _unread_writes(computation: Operation, replicated: set[Value]) -> list[Operation]:
    counts = Counter(user.operands[0] for user in computation.users() if user.name == WRITE)
    read = _handles_read_for(computation)
    return [
        write
        for write in filter(None, map(only_assignment, computation.results))
        if counts[handle := write.operands[0]] == 1
        and handle not in read
        and handle not in replicated
        and _is_defined_before(handle, computation)
    ]


def _is_defined_before(value: Value, op: Operation) -> bool:
    holder = value.block.ancestor_of(op) if value.block else None
    return holder is not None and (value.op is None or value.op.is_before(holder))


def _own_function(computation: Operation, symbols: SymbolTables, user_counts: Counter[str]) -> Operation:
    """The computation's function, or a copy of it if others use it too."""
    function, module = function_of(computation, symbols), nearest_module(computation)
    require_body(computation, function)
    name = functions.name_of(function)
    if user_counts[name] > 1 and module is not None:
        user_counts[name] -= 1
        function = clone(function)
        function.set_attr("sym_visibility", "private")
        computation.set_attr("func", SymbolRefAttr(symbols.of(module).insert(function)))
    return function
