"""What running an op or a function may do, apart from its effects through resource handles."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from tfopt.analysis.calls import callee_of
from tfopt.analysis.declared_effects import (
    EVERYTHING,
    FUNCTIONS_RUN,
    PURE_WITH,
    claims_no_state,
    declared_effects,
    instance_of,
    is_inert,
)
from tfopt.analysis.resource_aliases import UNKNOWN
from tfopt.ir import Operation
from tfopt.ir.block import ops_in
from tfopt.ir.functions import functions_in
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import is_pure
from tfopt.opdefs.interfaces import callee_keys, functions_of, is_loop, is_wrapper, kind_of
from tfopt.opdefs.type_rules import is_resource

EffectSet = Mapping[int, int]
"""For each resource, the bits of the actions on it. These are shared: never change one."""

NO_EFFECTS: EffectSet = {}
ANY_EFFECT: EffectSet = {UNKNOWN: EVERYTHING}

_FUNCTION = "func.func"

_FIRST_GLOBAL = 1 << 48
"""Resources that belong to the whole module sort after the ids of any function's handles."""


def union(sets: Iterable[EffectSet]) -> EffectSet:
    filled = [each for each in sets if each]
    if len(filled) < 2:
        return filled[0] if filled else NO_EFFECTS
    merged: dict[int, int] = {}
    for each in filled:
        for resource, actions in each.items():
            merged[resource] = merged.get(resource, 0) | actions
    return merged


def impure_functions(module: Operation, symbols: SymbolTables) -> set[Operation]:
    """The functions that may have a side effect."""
    callers: dict[Operation, list[Operation]] = {}
    pending = []
    for function in module.walk(_FUNCTION):
        needed = _needed_for_purity(function, symbols)
        if needed is None:
            pending.append(function)
        for callee in needed or ():
            callers.setdefault(callee, []).append(function)
    impure: set[Operation] = set()
    while pending:
        function = pending.pop()
        impure.add(function)
        pending += callers.pop(function, ())
    return impure


def _needed_for_purity(function: Operation, symbols: SymbolTables) -> list[Operation] | None:
    """The functions that must be pure for this one to be, or None if it is not in any case."""
    needed: list[Operation] = []
    for op in function.regions[0].walk():
        if is_pure(op) or claims_no_state(op):
            continue
        pure_with = PURE_WITH.find(op.name)
        callees = pure_with(op, symbols) if pure_with else [callee_of(op, symbols)]
        if None in callees:
            return None
        needed += filter(None, callees)
    return needed


class Summaries:
    """The effects on global resources that each op may cause, by itself or through what it runs.

    As in TensorFlow, the search does not enter inert ops, loop conditions, or the regions of ops that declare
    nothing, and the ops there get an empty summary. Recursion and missing callees may do anything.
    """

    def __init__(self, module: Operation, symbols: SymbolTables) -> None:
        self._symbols = symbols
        self._summaries: dict[Operation, EffectSet] = {}
        self._resources: dict[tuple[str, Hashable], int] = {}
        self.isolated: set[int] = set()
        """The channels of sends and receives, which are not ordered against the unknown resource."""
        for function in functions_in(module):
            if function not in self._summaries:
                self._search(function)

    def of(self, op: Operation) -> EffectSet:
        return self._summaries.get(op, NO_EFFECTS)

    def _search(self, root: Operation) -> None:
        """Summarise depth first, with a stack of our own, since chains of calls can be long."""
        stack = [self._enter(root)]
        while stack:
            op, parts, unseen = stack[-1]
            for part in unseen:
                if part not in self._summaries and (part.name == _FUNCTION or not is_inert(part)):
                    stack.append(self._enter(part))
                    break
            else:
                stack.pop()
                own = self._own_effects(op, default=ANY_EFFECT if parts is None else NO_EFFECTS)
                self._summaries[op] = union([*map(self.of, parts or ()), own])

    def _enter(self, op: Operation) -> tuple[Operation, Sequence[Operation] | None, Iterator[Operation]]:
        self._summaries[op] = ANY_EFFECT  # what a recursive call finds
        parts = self._parts(op)
        return op, parts, iter(parts or ())

    def _parts(self, op: Operation) -> Sequence[Operation] | None:
        """The ops and functions that an op runs, or None if its own declaration is all there is to go by."""
        if functions_run := FUNCTIONS_RUN.find(op.name):
            return functions_run(op, self._symbols)
        if is_wrapper(op):
            return op.body.ops()[:-1]
        if op.name == _FUNCTION:
            return ops_in(op.regions)
        if kind_of(op.name) is None:
            return ops_in(op.regions) if op.regions and declared_effects(op) else None
        first = 1 if is_loop(op) else 0  # past the condition
        if op.regions:
            return ops_in(op.regions[first:])
        functions = functions_of(op, self._symbols)[first:] if callee_keys(op) else [None]
        return None if None in functions else list(filter(None, functions))

    def _own_effects(self, op: Operation, default: EffectSet) -> EffectSet:
        """The effects that an op declares on global resources, or `default` if it declares nothing."""
        effects = declared_effects(op)
        if not effects:
            return default
        instance = instance_of(op)
        if instance is None:
            return NO_EFFECTS
        return union(
            {self._resource(kind, instance): actions}
            for actions, kind, value in effects
            if kind != "MustExecute" and not (value and is_resource(value.type))
        )

    def _resource(self, kind: str, instance: Hashable) -> int:
        resource = self._resources.setdefault((kind, instance), _FIRST_GLOBAL + len(self._resources))
        if kind in ("Send", "Recv"):
            self.isolated.add(resource)
        return resource
