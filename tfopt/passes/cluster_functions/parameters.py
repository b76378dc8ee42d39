"""The function of an outlined cluster, and the variables that its results go to."""

from tfopt.ir import Operation, Value, functions
from tfopt.ir.symbols import SymbolTables

READ = "tf.ReadVariableOp"
ASSIGN = "tf.AssignVariableOp"


def function_of(computation: Operation, symbols: SymbolTables) -> Operation:
    function = symbols.function(computation, computation.attr("func"))
    if function is None or functions.is_declaration(function):
        raise computation.op_error(f"needs its function '{computation.symbol('func')}' to have a body")
    arguments, operands = len(function.body.arguments), len(computation.operands)
    if arguments < operands:
        raise computation.op_error(f"has {operands} operands, but its function takes {arguments}")
    return function


def only_assignment(value: Value) -> Operation | None:
    """The op that writes the value to a variable, if that is its only use."""
    if not value.has_one_use():
        return None
    ((user, index),) = value.uses()
    return user if user.name == ASSIGN and index == 1 else None
