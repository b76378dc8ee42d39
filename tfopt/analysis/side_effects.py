"""Which resources each op reads and writes. `effect_order.Ordering` turns that into edges between ops.

    effects = SideEffects(module)
    for resource, is_write in effects.accesses(op): ...

A resource is an id from the alias analysis of the op's function, UNKNOWN included, or a number for something
global, such as the random generator. The analysis is a snapshot: ops made after it have no effects in it.
"""

from typing import NamedTuple

from tfopt.analysis.calls import callee_of
from tfopt.analysis.declared_effects import ALLOCATE, EVERYTHING, READ, declared_effects, is_inert
from tfopt.analysis.effect_summaries import (
    ANY_EFFECT,
    NO_EFFECTS,
    EffectSet,
    Summaries,
    impure_functions,
    union,
)
from tfopt.analysis.resource_aliases import UNKNOWN, AliasAnalysis, resources_among
from tfopt.analysis.shared_handles import SharedHandles
from tfopt.ir import Operation
from tfopt.ir.block import ops_in
from tfopt.ir.functions import functions_in
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.interfaces import is_region_control_flow, is_wrapper


class Access(NamedTuple):
    resource: int
    is_write: bool


class SideEffects:
    """The effects of the ops in the functions that are directly in a module."""

    def __init__(self, module: Operation) -> None:
        self.aliases = AliasAnalysis(module)
        self._shared = SharedHandles(module, self.aliases)
        self._summaries = Summaries(module, self.aliases.symbols)
        self._impure = impure_functions(module, self.aliases.symbols)
        self._sets: dict[Operation, EffectSet] = {}
        self.isolated = self._summaries.isolated
        for function in functions_in(module):
            for op in function.regions[0].walk(post_order=True):
                if not is_inert(op) and (effects := self._effect_set(op, function)):
                    self._sets[op] = effects

    def has_effects(self, op: Operation) -> bool:
        """Whether the op does anything to a resource, if only to allocate it."""
        return op in self._sets

    def accesses(self, op: Operation) -> list[Access]:
        """The reads and writes of an op in order of resource, less those that an unknown access implies."""
        effects = self._sets.get(op, NO_EFFECTS).items()
        accesses = [Access(id, actions != READ) for id, actions in sorted(effects) if actions != ALLOCATE]
        if not accesses or accesses[0].resource != UNKNOWN:
            return accesses
        unknown, *known = accesses
        return [unknown] if unknown.is_write else [unknown, *(access for access in known if access.is_write)]

    def _effect_set(self, op: Operation, function: Operation) -> EffectSet:
        if has_trait(op, Trait.AwaitsEffects):
            return ANY_EFFECT
        if is_wrapper(op) or is_region_control_flow(op) or has_trait(op, Trait.RecursiveMemoryEffects):
            return union([self._sets.get(inner, NO_EFFECTS) for inner in ops_in(op.regions) if inner.next])
        callee = callee_of(op, self.aliases.symbols)
        if callee is not None and callee not in self._impure:
            return NO_EFFECTS
        return self._own_effect_set(op, function)

    def _own_effect_set(self, op: Operation, function: Operation) -> EffectSet:
        """A handle that no declared effect speaks of may have anything done to it."""
        summary = self._summaries.of(op)
        if op in self._shared.reaching:
            summary = union([summary, ANY_EFFECT])
        declared = declared_effects(op)
        handles = resources_among([*op.operands, *op.results])
        if not handles:
            return summary if summary or declared else ANY_EFFECT
        actions_on = dict.fromkeys(handles, 0)
        for actions, _, value in declared:
            if value in actions_on:
                actions_on[value] |= actions
        sets = [summary]
        for handle, actions in actions_on.items():
            sets.append(dict.fromkeys(self._shared.ids(function, handle), actions or EVERYTHING))
        return union(sets)
