"""The arguments that are bound to global tensors and assets."""

from typing import NamedTuple

from tfopt.dialects.tf_saved_model import BOUND_INPUT, GLOBAL_TENSOR
from tfopt.ir import Argument, Operation, functions
from tfopt.ir.symbols import SymbolTable


class Binding(NamedTuple):
    argument: Argument
    symbol: Operation


def bindings_of(function: Operation, symbols: SymbolTable, *kinds: str) -> list[Binding]:
    """The function's arguments that are bound to ops of these names, in order."""
    bound = (symbols.lookup(each.get(BOUND_INPUT)) for each in functions.argument_attributes(function))
    pairs = zip(function.body.arguments, bound, strict=True)
    return [Binding(argument, symbol) for argument, symbol in pairs if symbol and symbol.name in kinds]


def global_bindings(module: Operation) -> list[Binding]:
    """The arguments of all functions that are bound to global tensors."""
    symbols = SymbolTable(module)
    defined = functions.functions_in(module)
    return [each for function in defined for each in bindings_of(function, symbols, GLOBAL_TENSOR)]


def global_tensors(module: Operation) -> list[Operation]:
    return [op for op in module.body if op.name == GLOBAL_TENSOR]


def drop_unused(function: Operation, bindings: list[Binding]) -> None:
    if unused := [argument.index for argument, _ in bindings if not argument.has_uses()]:
        functions.erase_arguments(function, unused)
