"""Which ops may go when nothing uses them, or when an equal op gives the same values."""

from tfopt.analysis.calls import defined_callee
from tfopt.ir import Operation
from tfopt.ir.block import ops_in
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import Trait, by_name, has_trait, is_pure, is_terminator, lookup, traits_of
from tfopt.opdefs.interfaces import is_call, is_wrapper
from tfopt.opdefs.type_rules import is_ref


@by_name
def _is_only_said_to_be_pure(name: str) -> bool:
    """Feeding a placeholder that is gone is an error, and what the others call may do anything."""
    return not traits_of(name).keys().isdisjoint((Trait.IsFed, Trait.HidesEffects))


def is_dead(op: Operation) -> bool:
    """Whether the op has no uses, and `is_removable` or only calls a function whose ops all are."""
    for result in op.results:
        if result._uses:
            return False
    return is_removable(op) or (_is_only_said_to_be_pure(op.name) and _has_idle_callee(op))


def _has_idle_callee(op: Operation) -> bool:
    callee = defined_callee(op, SymbolTables())
    return callee is not None and all(
        is_terminator(inner) or (is_removable(inner) and not is_call(inner)) or is_wrapper(inner)
        for inner in callee.regions[0].walk()
    )


def is_removable(op: Operation) -> bool:
    """Whether the op declares its effects, and at most reads or allocates its own results.

    An op that the dialect does not define is never removable, even if it is stateless.
    """
    answer = _is_harmless(op.name)
    if answer is not None:
        return answer
    if has_trait(op, Trait.RecursiveMemoryEffects):
        return all(is_terminator(inner) or is_removable(inner) for inner in ops_in(op.regions))
    return is_pure(op)


def is_mergeable(op: Operation) -> bool:
    """Whether a pure op gives what any other gives that has the same operands and attributes.

    One that takes a reference does not: it reads a variable.
    """
    for operand in op.operands:
        if is_ref(operand._type):
            return False
    return not _is_only_said_to_be_pure(op.name)


@by_name
def _is_harmless(name: str) -> bool | None:
    """None if the row cannot tell."""
    info = lookup(name)
    if _is_only_said_to_be_pure(name):
        return False
    if info is None or Trait.IsTerminator in info.traits:
        return False
    if Trait.ComputedEffects in info.traits or Trait.RecursiveMemoryEffects in info.traits:
        return None
    on_results = [action for group in info.results for action, _ in group.effects]
    on_others = [action for group in info.operands for action, _ in group.effects]
    on_others += [action for action, _ in info.effects]
    if not on_results and not on_others:
        return Trait.Pure in info.traits
    return set(on_results) <= {"read", "allocate"} and set(on_others) <= {"read"}
