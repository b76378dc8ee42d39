"""Which ops may take a resource, for the passes that move a read or an assignment past other ops."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache

from tfopt.analysis.resource_aliases import RESOURCE_NAME, UNKNOWN, Aliases, resources_among
from tfopt.dialects.tf.variable_names import READ
from tfopt.ir import Operation, Value
from tfopt.ir.symbols import SymbolTables, references_in
from tfopt.ir.traversal import post_order

_ANY = "any resource"


class Accesses:
    """The resources that each of some ops, or an op inside it, takes as an operand.

    An op that runs a function which opens a resource by name may take any.

    A question costs a binary search. The ops must keep their order, and `merge` and `forget` tell of edits.
    """

    def __init__(self, function: "FunctionAccesses", ops: Iterable[Operation]) -> None:
        self._function = function
        self._positions = {op: position for position, op in enumerate(ops)}
        self._takers: dict[Hashable, list[int]] = {}
        for op, position in self._positions.items():
            for key in self._keys(op):
                self._takers.setdefault(key, []).append(position)

    def may_take(
        self, resource: Value, *, after: Operation | None = None, before: Operation | None = None
    ) -> bool:
        """Whether an op strictly between those two may. An unknown resource may be any."""
        start = -1 if after is None else self._positions[after]
        end = len(self._positions) if before is None else self._positions[before]
        ids = self._function.ids(resource)
        keys = (_ANY,) if ids[0] == UNKNOWN else (UNKNOWN, *ids)
        return any(self._is_between(key, start, end) for key in keys)

    def repeats(self, read: Operation, since: Operation) -> bool:
        """Whether `since`, or an op between it and the read, reads the very same handle."""
        return self._is_between(read.operands[0], self._positions[since] - 1, self._positions[read])

    def first(self, ops: Iterable[Operation]) -> Operation:
        return min(ops, key=self._positions.__getitem__)

    def merge(self, resource: Value, into: Operation) -> None:
        """Note that the op now takes the resource."""
        for key in self._keys_of(resource):
            insort(self._takers.setdefault(key, []), self._positions[into])

    def forget(self, access: Operation) -> None:
        """Call this before a read or an assignment leaves."""
        for key in self._keys(access):
            takers = self._takers[key]
            del takers[bisect_left(takers, self._positions[access])]

    def _is_between(self, key: Hashable, start: int, end: int) -> bool:
        takers = self._takers.get(key, ())
        return bisect_right(takers, start) < bisect_left(takers, end)

    def _keys(self, op: Operation) -> set[Hashable]:
        """Those of its resources, and the handle itself for a read."""
        keys: set[Hashable] = {op.operands[0]} if op.name == READ else set()
        for resource in resources_among(operand for inner in op.walk() for operand in inner.operands):
            keys.update(self._keys_of(resource))
        if self._function.opens_resources_through(op):
            keys.update((_ANY, UNKNOWN))
        return keys

    def _keys_of(self, resource: Value) -> list[Hashable]:
        return [_ANY, *dict.fromkeys(self._function.ids(resource))]


class FunctionAccesses:
    """The accesses of each block of a function, found when first asked for.

    `shared_ids` gives the ids of a handle where the whole module has been analysed, as `SharedHandles` does.
    """

    def __init__(self, aliases: Aliases, shared_ids: Callable[[Value], Sequence[int]] | None = None) -> None:
        self.aliases = aliases
        self._ids = shared_ids or aliases.ids
        self._of_block = cache(self.among)
        self._symbols = SymbolTables()
        self._leads_to_opening = cache(self._search_from)

    def ids(self, resource: Value) -> Sequence[int]:
        return [UNKNOWN] if self.aliases.is_unknown(resource) else self._ids(resource)

    def opens_resources_through(self, op: Operation) -> bool:
        """Whether a function that the op leads to opens a resource by name."""
        return any(map(self._leads_to_opening, self._functions_named_in(op)))

    def _functions_named_in(self, scope: Operation) -> list[Operation]:
        named = (
            self._symbols.function(op, name) for op in scope.walk() for name in references_in(op.attributes)
        )
        return list(filter(None, named))

    def _search_from(self, function: Operation) -> bool:
        ops = (op for each in post_order([function], self._functions_named_in) for op in each.walk())
        return any((name_of := RESOURCE_NAME.find(op.name)) and name_of(op) is not None for op in ops)

    def among(self, ops: Iterable[Operation]) -> Accesses:
        return Accesses(self, ops)

    def around(self, op: Operation) -> Accesses:
        """Those of the op's block."""
        assert op.block is not None
        return self._of_block(op.block)
