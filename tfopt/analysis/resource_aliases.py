"""Which resource values of a function may be the same resource.

    aliases = AliasAnalysis(module).of(function)
    if not aliases.is_unknown(handle):
        same = aliases.aliases(handle)

Each resource value has a list of ids, and two values may alias if they share one. Ids mean nothing outside
their function. The analysis is a snapshot: values made after it are unknown.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import count

from tfopt.analysis.forwarding import Forwarding
from tfopt.ir import Operation, Region, Value
from tfopt.ir.functions import functions_in
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import Hook, Trait, lookup, result_groups
from tfopt.opdefs.interfaces import (
    forwarded_value,
    functions_of,
    is_branch,
    is_call,
    is_loop,
    passed_operands,
)
from tfopt.opdefs.type_rules import is_resource

Ids = tuple[int, ...]

UNKNOWN = 0
"""The id of a resource that could be any. It sorts first, then the ids of whole kinds, then the rest."""

_FIRST_INSTANCE = 1000
_UNKNOWN_IDS: Ids = (UNKNOWN,)
_MAX_ORDERED_IDS = 8

ALIASED: Hook[Callable[[Operation], Sequence[Value]]] = Hook("aliased operands", "aliases")
"""The operands that an op's resource result may be, where no interface or trait says so."""

RESOURCE_NAME: Hook[Callable[[Operation], Hashable | None]] = Hook("resource name", "aliases")
"""The name under which an op finds the resource that it returns, or None if that is a new one."""

ARGUMENT_NAME: Hook[Callable[[Operation, int], Hashable | None]] = Hook("resource argument name", "aliases")
"""What the arguments of a function share if they are one resource, or None for one that is like no other."""


def resources_among(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if is_resource(value.type)]


def region_arguments(op: Operation) -> list[Value]:
    """The resource arguments of the entry blocks of an op's regions."""
    entries = (region.entry for region in op.regions if region.blocks)
    return [argument for entry in entries for argument in resources_among(entry.arguments)]


class Aliases:
    """The answers for one function."""

    def __init__(self) -> None:
        self._ids: dict[Value, Ids] = {}
        self._per_execution: set[int] = set()

    def ids(self, value: Value) -> Ids:
        """The ids of a resource value, in the order found. Only an unknown value starts with UNKNOWN."""
        return self._ids.get(value, _UNKNOWN_IDS)

    def is_unknown(self, value: Value) -> bool:
        """Whether nothing is known of the value. As in TensorFlow, a short list is judged by its first id."""
        ids = self.ids(value)
        return ids[0] == UNKNOWN or (len(ids) > _MAX_ORDERED_IDS and UNKNOWN in ids)

    def is_per_execution(self, id: int) -> bool:
        """Whether the id is that of an op that makes a new resource each time it runs."""
        return id in self._per_execution

    def holders(self, id: int) -> Sequence[Value]:
        """The values that have an id."""
        return self._holders.get(id, ())

    def aliases(self, value: Value) -> list[Value]:
        """For a known value: those that share an id with it, itself included, or have the unknown id."""
        return list({alias: None for id in (*self.ids(value), UNKNOWN) for alias in self.holders(id)})

    @cached_property
    def _holders(self) -> dict[int, list[Value]]:
        holders: dict[int, list[Value]] = {}
        for value, ids in self._ids.items():
            for id in ids:
                holders.setdefault(id, []).append(value)
        return holders


class AliasAnalysis:
    """The aliases in each function that is directly in a module."""

    def __init__(self, module: Operation) -> None:
        self.symbols = SymbolTables()
        forwarding = Forwarding(functions_in(module), self.symbols)
        self._by_function = {
            function: _Solver(self.symbols, forwarding).solve(function) for function in functions_in(module)
        }

    def of(self, function: Operation) -> Aliases:
        return self._by_function.get(function) or Aliases()


def aliases_in(function: Operation) -> Aliases:
    """For a pass on one function with a body, which cannot afford to analyse the whole module each time."""
    symbols = SymbolTables()
    return _Solver(symbols, Forwarding([function], symbols)).solve(function)


class _Solver:
    """Hands out the ids of one function."""

    def __init__(self, symbols: SymbolTables, forwarding: Forwarding) -> None:
        self._symbols = symbols
        self._forwarding = forwarding
        self._aliases = Aliases()
        self._ids = self._aliases._ids
        self._fresh = count(_FIRST_INSTANCE)
        self._named: dict[Hashable, int] = {}
        self._kinds: dict[str, int] = {}

    def solve(self, function: Operation) -> Aliases:
        argument_name = ARGUMENT_NAME.find(function.name)
        for argument in resources_among(function.body.arguments):
            name = argument_name(function, argument.index) if argument_name else None
            self._ids[argument] = (self._instance(name),)
        ops = function.regions[0].walk(post_order=True)
        for op in ops:
            if op.regions:
                self._ids.update({argument: (self._instance(),) for argument in region_arguments(op)})
        for op in ops:
            if results := resources_among(op.results):
                self._visit(op, results)
        return self._aliases

    def _instance(self, name: Hashable = None) -> int:
        """A new id, or the one that was given to this name before."""
        id = next(self._fresh)
        return id if name is None else self._named.setdefault(name, id)

    def _visit(self, op: Operation, results: list[Value]) -> None:
        if is_loop(op) and op.regions:
            self._visit_loop(op, results, self._forwarding.of_region(op.regions[1]))
        elif is_loop(op):
            _, body = functions_of(op, self._symbols)
            self._visit_loop(op, results, self._forwarding.of_function(body))
        else:
            for result in results:
                sources = self._sources(op, result.index)
                self._ids[result] = self._union(sources) if sources else (self._allocated(op, result),)

    def _sources(self, op: Operation, index: int) -> Sequence[Value]:
        """The values that a result may be. There are none if it may be anything else."""
        if aliased := ALIASED.find(op.name):
            return aliased(op)
        if is_call(op):
            return _all_or_none([self._forwarding.through_call(op, index)])
        if is_branch(op) and op.regions:
            return _all_or_none([_yielded(region, index) for region in op.regions])
        if is_branch(op):
            forwarded = map(self._forwarding.of_function, functions_of(op, self._symbols))
            passed = passed_operands(op)
            return _all_or_none([_item(passed, each.get(index)) for each in forwarded])
        return _all_or_none([forwarded_value(op.results[index])])

    def _union(self, values: Sequence[Value]) -> Ids:
        if len(values) == 1:
            return self._aliases.ids(values[0])
        return tuple({id: None for value in values for id in self._aliases.ids(value)})

    def _allocated(self, op: Operation, result: Value) -> int:
        """The id of a result that is not one of the values before it."""
        if resource_name := RESOURCE_NAME.find(op.name):
            return self._instance(resource_name(op))
        info = lookup(op.name)
        if info is None:
            return UNKNOWN
        if Trait.UniqueResourceAllocation in info.traits:
            id = self._instance()
            self._aliases._per_execution.add(id)
            return id
        for group, values in zip(info.results, result_groups(op), strict=True):
            for action, kind in group.effects:
                if action == "allocate" and result in values:
                    return self._kinds.setdefault(kind, len(self._kinds) + 1)
        return UNKNOWN

    def _visit_loop(self, loop: Operation, results: list[Value], forwarded: dict[int, int]) -> None:
        """A body that permutes its handles mixes their ids, since it may run any number of times."""
        feeders: dict[Value, Value] = {}
        passed = passed_operands(loop)
        for result in results:
            position = forwarded.get(result.index)
            operand = _item(passed, position)
            feeder = _item(loop.results, position)
            self._ids[result] = self._aliases.ids(operand) if operand else _UNKNOWN_IDS
            if feeder and feeder is not result:
                feeders[result] = feeder
        has_grown = True
        while has_grown:
            has_grown = False
            for result, feeder in feeders.items():
                if not self._aliases.is_unknown(result):
                    ids = self._union([result, feeder])
                    has_grown |= ids != self._ids[result]
                    self._ids[result] = ids


def _item(values: Sequence[Value], index: int | None) -> Value | None:
    return values[index] if index is not None and index < len(values) else None


def _yielded(region: Region, index: int) -> Value | None:
    return _item(region.entry.terminator.operands, index)


def _all_or_none(values: list[Value | None]) -> list[Value]:
    return [] if None in values else list(filter(None, values))
