"""The effects that an op declares, whether its row lists them or its dialect works them out."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from tfopt.ir import FALSE, TRUE, Operation, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import Hook, Trait, has_trait, is_pure, is_terminator, lookup, named_groups

ALLOCATE = 1
FREE = 2
READ = 4
WRITE = 8
EVERYTHING = ALLOCATE | FREE | READ | WRITE

_ACTIONS = {"allocate": ALLOCATE, "free": FREE, "read": READ, "write": WRITE}


class DeclaredEffect(NamedTuple):
    """Actions, as bits, on a kind of resource; `value` is the operand or result that they apply to."""

    actions: int
    kind: str
    value: Value | None = None


EFFECTS: Hook[Callable[[Operation], list[DeclaredEffect]]] = Hook("effects", "effects")
"""The effects of an op that has ComputedEffects."""

INERTNESS: Hook[Callable[[Operation], bool]] = Hook("inertness", "effects")
"""Whether an op that is not pure has no side effect all the same."""

INSTANCE: Hook[Callable[[Operation], Hashable | None]] = Hook("resource instance", "effects")
"""Which resource of its kind an op acts on, where no handle says so, or None if it orders nothing.

Without this, there is one of each kind.
"""

FUNCTIONS_RUN: Hook[Callable[[Operation, SymbolTables], list[Operation]]] = Hook("functions run", "effects")
"""The functions whose effects are those of an op that is no call, branch or loop."""

PURE_WITH: Hook[Callable[[Operation, SymbolTables], list[Operation | None]]] = Hook("pure with", "effects")
"""The functions that must be pure for an op to leave its own function pure; None is one that never is.

Without this, it is the op's callee.
"""


def is_inert(op: Operation) -> bool:
    """Whether the op has no side effect, whatever it holds or calls."""
    if is_pure(op):
        return True
    inertness = INERTNESS.find(op.name)
    return inertness is not None and inertness(op)


def claims_no_state(op: Operation) -> bool:
    """Whether the op says `is_stateless = true`, or is a terminator that does not say otherwise."""
    claim = op.attr("is_stateless")
    return claim is TRUE or (claim is not FALSE and is_terminator(op))


def declared_effects(op: Operation) -> list[DeclaredEffect]:
    """The effects of an op. If it has none and is not inert, then anything may happen."""
    if has_trait(op, Trait.ComputedEffects):
        compute = EFFECTS.find(op.name)
        return compute(op) if compute else []
    info = lookup(op.name)
    if info is None:
        return []
    effects = []
    if groups := [group for group in (*info.operands, *info.results) if group.effects]:
        values = named_groups(op)
        effects = [
            DeclaredEffect(_ACTIONS[action], kind, value)
            for group in groups
            for action, kind in group.effects
            for value in values[group.name]
        ]
    return [DeclaredEffect(_ACTIONS[action], kind) for action, kind in info.effects] + effects


def instance_of(op: Operation) -> Hashable | None:
    """See `INSTANCE`."""
    instance = INSTANCE.find(op.name)
    return instance(op) if instance else ""
