"""How a dialect adds checks of its own to those of an op's row.

Most are a `@DIALECT.verifier(...)`, which takes an `OpView` and so runs once for all ops that look alike. It
may count on what the row says. It raises a `Refusal`, or any `Diagnostic`.

The hooks here are for checks that look at the IR around or inside an op. They raise a `Diagnostic`, and may
not count on any op that is checked later.
"""

from collections.abc import Callable

from tfopt.ir import Attribute, Operation
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs.dialect import Hook

ON_ENTRY: Hook[Callable[[Operation, SymbolTables], None]] = Hook("check on entry")
"""Runs for every op, before the ops inside it are checked."""

ON_EXIT: Hook[Callable[[Operation], None]] = Hook("check on exit")
"""Runs for every op, after the ops inside it."""

ON_SYMBOLS: Hook[Callable[[Operation, SymbolTable], None]] = Hook("check of symbols")
"""Runs once all else in the module is valid. The op's row must list SymbolUserOpInterface."""

# These are for the attributes whose names start with the dialect's, on ops of any dialect.

ON_ATTRIBUTE: Hook[Callable[[Operation, str, Attribute, SymbolTables], None]] = Hook(
    "check of an attribute", "attributes"
)
ON_ARGUMENT_ATTRIBUTE: Hook[Callable[[Operation, int, str, Attribute, SymbolTables], None]] = Hook(
    "check of an argument's attribute", "attributes"
)
ON_RESULT_ATTRIBUTE: Hook[Callable[[Operation, int, str, Attribute, SymbolTables], None]] = Hook(
    "check of a result's attribute", "attributes"
)
