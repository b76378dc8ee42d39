"""How a module of this package states the rules of particular ops."""

from collections.abc import Callable
from typing import TypeVar

from tfopt.dialects.by_op import ByOp
from tfopt.ir import Operation
from tfopt.ir.symbols import SymbolTable, SymbolTables

Rule = Callable[[Operation], None]
EntryRule = Callable[[Operation, SymbolTables], None]
SymbolRule = Callable[[Operation, SymbolTable], None]
_Rule = TypeVar("_Rule")


class Stage(ByOp[_Rule]):
    """Rules by op name, which are added as `@RULES.on_entry("cf.br")`."""

    __call__ = ByOp.on


class Rules:
    """A module's rules, in the stages in which they run. Each raises a `Diagnostic` if the op breaks it.

    A rule may count on what the op's row says, but not on any op that is checked later.
    """

    def __init__(self) -> None:
        self.on_signature: Stage[Rule] = Stage()
        """Looks only at attributes and types, so it runs once for all ops that have the same."""
        self.on_constants: Stage[Rule] = Stage()
        """Also looks at the values of constant operands, and runs once for each combination."""
        self.on_entry: Stage[EntryRule] = Stage()
        """Runs for every op, before the ops inside it are checked."""
        self.on_exit: Stage[Rule] = Stage()
        """Runs for every op, after the ops inside it."""
        self.on_symbols: Stage[SymbolRule] = Stage()
        """Runs once all else in the module is valid. The op's row must list `SymbolUserOpInterface`."""


def quoted(*types: object) -> str:
    """Types as MLIR's messages show them."""
    return ", ".join(f"'{type}'" for type in types)
