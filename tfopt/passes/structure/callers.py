"""Which functions are reached only by call ops, so that all that is passed to them can be seen."""

from tfopt.analysis.calls import callee_reference
from tfopt.ir import Operation
from tfopt.ir.symbols import MODULE, SymbolTables, symbol_uses


def named_outside_calls(root: Operation, symbols: SymbolTables) -> set[Operation]:
    """The symbols that an op refers to other than as its callee, as `tf.If` and dataset ops do."""
    named = (
        symbols.of(module).lookup(reference)
        for module in root.walk(MODULE)
        for user, reference in symbol_uses(module)
        if reference is not callee_reference(user)
    )
    return set(filter(None, named))
