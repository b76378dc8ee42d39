"""The function of an outlined cluster, and the variables that its results go to."""

from collections.abc import Iterable

from tfopt.dialects.tf.variable_names import WRITE
from tfopt.ir import Operation, Value, functions
from tfopt.ir.symbols import SymbolTables


def function_of(computation: Operation, symbols: SymbolTables, indices: Iterable[int] = ()) -> Operation:
    """The function, which must have arguments at these indices. TensorFlow's verifier does not count them."""
    function = symbols.function(computation, computation.attr("func"))
    assert function is not None
    arguments = len(functions.type_of(function).inputs)
    if any(index >= arguments for index in indices):
        raise computation.op_error(
            f"has {len(computation.operands)} operands, but its function takes {arguments}"
        )
    return function


def require_body(computation: Operation, function: Operation) -> None:
    if functions.is_declaration(function):
        raise computation.op_error(f"needs its function '{functions.name_of(function)}' to have a body")


def only_assignment(value: Value) -> Operation | None:
    """The op that writes the value to a variable, if that is its only use."""
    if not value.has_one_use():
        return None
    ((user, index),) = value.uses()
    return user if user.name == WRITE and index == 1 else None
