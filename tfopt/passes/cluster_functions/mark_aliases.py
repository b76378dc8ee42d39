"""Say which result of a computation may reuse the buffer of which argument: those of one variable.

    %old = "tf.ReadVariableOp"(%v)
    %new = "tf_device.cluster_func"(%old) {func = @f}      =>      func @f(%0 {tf.aliasing_output = 0})
    "tf.AssignVariableOp"(%v, %new)

The old and the new value must have no other use. A computation that so reads or writes a variable twice is
skipped.
"""

from tfopt.dialects.tf.variable_names import READ
from tfopt.dialects.tf_device import CLUSTER_FUNC, PARALLEL_EXECUTE, RETURN
from tfopt.ir import IntegerAttr, Operation, Value, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.passes.cluster_functions.parameters import function_of, only_assignment

_ALIAS = "tf.aliasing_output"


def run(module: Operation) -> bool:
    symbols = SymbolTables()
    changed = False
    for computation in module.walk(CLUSTER_FUNC):
        if aliases := _aliases(computation):
            function = function_of(computation, symbols, aliases)
            attributes = functions.argument_attributes(function)
            for argument, result in aliases.items():
                if not isinstance(attributes[argument].get(_ALIAS), IntegerAttr):
                    attributes[argument] |= {_ALIAS: IntegerAttr(result)}
            functions.set_argument_attributes(function, attributes)
            changed = True
    return changed


def _aliases(computation: Operation) -> dict[int, int]:
    """The index of a result for each operand that has one."""
    written: dict[Value, int] = {}
    for result in computation.results:
        write = only_assignment(_past_parallel_execute(result))
        if write is not None and written.setdefault(write.operands[0], result.index) != result.index:
            return {}
    read: dict[Value, int] = {}
    for index, operand in enumerate(computation.operands):
        op = operand.defined_by(READ)
        if op and operand.has_one_use() and op.operands[0] in written:
            if op.operands[0] in read:
                return {}
            read[op.operands[0]] = index
    return {index: written[handle] for handle, index in read.items()}


def _past_parallel_execute(result: Value) -> Value:
    """The matching result of the `parallel_execute` that returns the value, if nothing else uses it."""
    if not result.has_one_use():
        return result
    ((user, index),) = result.uses()
    parent = user.parent
    if user.name != RETURN or parent is None or parent.name != PARALLEL_EXECUTE:
        return result
    for region in parent.regions:
        if region.entry is user.block:
            break
        index += len(region.entry.terminator.operands)
    return parent.results[index]
