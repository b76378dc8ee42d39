"""All the checks of one kind of op, in order."""

from typing import NamedTuple

from tfopt.ir import Operation
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.dialect import VERIFIER, by_name, find_dialect, lookup
from tfopt.opdefs.traits import Trait
from tfopt.opdefs.verifier import declared, traits
from tfopt.opdefs.verifier.hooks import ON_ATTRIBUTE, ON_ENTRY, ON_EXIT, ON_SYMBOLS
from tfopt.opdefs.view import OpView, Refusal


class Clearance(NamedTuple):
    """What a valid op shows of the others that have its signature."""

    is_settled: bool
    """Whether they are valid too, if they have no regions or successors, and their constants are."""
    reads_constants: bool
    is_settled_in_place: bool = False
    """Whether those are valid that also stand as it does: in such a parent, and last or not."""


class Checks:
    def __init__(self, name: str) -> None:
        self._info = info = lookup(name)
        self._verifier = VERIFIER.find(name) if info else None
        self._on_entry = ON_ENTRY.find(name) if info else None
        self._on_exit = ON_EXIT.find(name) if info else None
        self.on_symbols = ON_SYMBOLS.find(name) if info else None
        self.is_isolated = info is not None and Trait.IsIsolatedFromAbove in info.traits
        depends_on_place = info is not None and declared.depends_on_place(info)
        self._has_hooks = bool(self._on_entry or self._on_exit or self.on_symbols)
        self._is_for_each_op = depends_on_place or self._has_hooks

    def on_entry(self, op: Operation, symbols: SymbolTables, cleared: Clearance | None) -> Clearance:
        """What comes before the ops inside `op`. `cleared` is what an op of the same signature showed."""
        has_dialect_attributes = _check_dialect_attributes(op, symbols)
        info = self._info
        if info is None:
            _check_unregistered(op)
            return Clearance(not has_dialect_attributes, False)
        declared.check_structure(op, info)
        if cleared is None:
            declared.check_attributes(op, info)
            declared.check_types(op, info)
            traits.check_traits(op, info)
        reads_constants = (cleared is None or cleared.reads_constants) and self._run_verifier(op)
        if op.regions:
            declared.check_regions(op, info)
        if self._on_entry:
            self._on_entry(op, symbols)
        if cleared is None and Trait.InferTypeOpInterface in info.traits:
            traits.check_inferred_types(op, info)
        return cleared or Clearance(
            is_settled=not (self._is_for_each_op or has_dialect_attributes),
            reads_constants=reads_constants,
            is_settled_in_place=not (self._has_hooks or has_dialect_attributes or reads_constants),
        )

    def _run_verifier(self, op: Operation) -> bool:
        """Return whether it asked for the value of an operand."""
        if self._verifier is None:
            return False
        view = OpView(op)
        try:
            self._verifier(view)
        except Refusal as refusal:
            raise op.op_error(str(refusal)) from None
        return view.has_read_operands

    def on_exit(self, op: Operation) -> None:
        """What comes after the ops inside `op`."""
        if op.regions and self._info is not None:
            declared.check_terminators(op, self._info)
        if self._on_exit:
            self._on_exit(op)


checks_for = by_name(Checks)


def _check_dialect_attributes(op: Operation, symbols: SymbolTables) -> bool:
    """Return whether the op has any that their dialect checks."""
    has_any = False
    for name, value in op.attributes.entries:
        if "." in name and (check := ON_ATTRIBUTE.find(name)):
            check(op, name, value, symbols)
            has_any = True
    return has_any


def _check_unregistered(op: Operation) -> None:
    dialect = find_dialect(op.dialect)
    if dialect is not None and not dialect.is_open:
        where = f"dialect ('{op.dialect}') that does not allow unknown operations"
        raise op.error(f"unregistered operation '{op.name}' found in {where}")
