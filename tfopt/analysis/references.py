"""The functions that ops name in any attribute, whether they call them, loop over them or pass them on."""

from collections.abc import Iterable

from tfopt.analysis.calls import callee_reference
from tfopt.ir import Operation
from tfopt.ir.symbols import MODULE, SymbolTable, SymbolTables, references_in, symbol_uses
from tfopt.ir.traversal import post_order


def functions_named_in(scope: Operation, symbols: SymbolTable) -> list[Operation]:
    """The functions with bodies that `scope` or an op inside it names, each once."""
    references = [*references_in(scope.attributes), *(reference for _, reference in symbol_uses(scope))]
    found = dict.fromkeys(map(symbols.function, references))
    return [function for function in found if function is not None and function.regions[0].blocks]


def functions_reached_from(scopes: Iterable[Operation], symbols: SymbolTable) -> list[Operation]:
    """The functions that these ops name, those that these functions name, and so on."""
    named = [function for scope in scopes for function in functions_named_in(scope, symbols)]
    return post_order(named, lambda function: functions_named_in(function, symbols))


def named_outside_calls(root: Operation, symbols: SymbolTables) -> set[Operation]:
    """The symbols that an op refers to other than as its callee, as `tf.If` and dataset ops do."""
    named = (
        symbols.of(module).lookup(reference)
        for module in root.walk(MODULE)
        for user, reference in symbol_uses(module)
        if reference is not callee_reference(user)
    )
    return set(filter(None, named))
