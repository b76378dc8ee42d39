"""The names that MLIR gives values when it prints them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from tfopt.ir import Block, Location, NameLoc, Operation, Region, Signature, Value
from tfopt.ir.term import to_bytes
from tfopt.opdefs import Hook, lookup, result_groups
from tfopt.syntax.style import Style

_Groups = Sequence[tuple[str, int]]
"""The names for an op's results, each with the number of results that it stands for."""


RESULT_NAME: Hook[Callable[[Operation], str]] = Hook("result name", "forms")
"""What to call an op's only result, without the `%`. It may depend on the op's signature alone."""

REGION_ARGUMENT_NAME: Hook[Callable[[Operation], str]] = Hook("argument name", "forms")
"""What to call each argument of an op's regions, without the `%`."""


def _preferred_names(op: Operation) -> _Groups:
    """An op that declares several results names them as declared, and a dialect may name a lone one."""
    if name_of := RESULT_NAME.find(op.name):
        return [(f"%{name_of(op)}", 1)]
    info = lookup(op.name)
    if info is None or len(info.results) < 2:
        return ()
    groups = zip(info.results, result_groups(op), strict=True)
    return [(f"%{declared.name}", len(results)) for declared, results in groups if results]


def _name_in(location: Location) -> str | None:
    """The first name in a location, made fit for a value."""
    name = next((each.name for each in location.walk() if isinstance(each, NameLoc)), "").replace(" ", "_")
    prefix = "%" if re.match(r"[A-Za-z$._-]", name) else "%_"
    name = re.sub(r"[^A-Za-z0-9$._-]+", lambda others: to_bytes(others[0]).hex().upper(), name)
    return prefix + name if name else None


Counters = tuple[int, int, int]
"""The next numbers for `%0`, for `%arg0`, and for the suffix of a name that is taken."""


class ValueNames:
    """`of` has the name of each value where it is used, and `groups` what stands before an `=` for several.

    A region's values are numbered after all of those around it, and sibling regions reuse the same numbers.
    """

    def __init__(self, style: Style) -> None:
        self.of: dict[Value, str] = defaultdict(lambda: "<<UNKNOWN SSA VALUE>>")
        self.groups: dict[Operation, str] = {}
        self.of_op: dict[Operation, str] = defaultdict(lambda: "<<UNKNOWN OPERATION>>")
        """Where users are printed, ops without results are numbered too."""
        self._use_preferred = not style.generic
        self._use_locations = style.names_from_locations
        self._number_ops = style.value_users
        self._preferred: dict[Signature, _Groups] = {}
        self._taken: dict[str, None] = {}
        self._scopes: list[tuple[Region | None, Counters, int]] = [(None, (0, 0, 0), 0)]

    def enter(self, region: Region) -> None:
        """Name the values of `region`, which is in the one entered last, unless it is that one."""
        current, counters, _ = self._scopes[-1]
        if region is not current:
            taken_outside = len(self._taken)
            self._scopes.append((region, self._name_region(region, counters), taken_outside))

    def leave(self) -> None:
        _, _, taken_outside = self._scopes.pop()
        self._release(taken_outside)

    def _release(self, kept: int) -> None:
        for _ in range(len(self._taken) - kept):
            self._taken.popitem()

    def name_in_advance(self, root: Operation) -> None:
        """Give all that is inside `root` the names that it will get when its region is entered."""
        for region in root.regions:
            self.enter(region)
            for block in region.blocks:
                for op in block:
                    self.name_in_advance(op)
            self.leave()

    def name_root(self, op: Operation) -> None:
        """Name the results of an op that is in no block."""
        self._scopes.append((None, self._name_ops([op] if op.results else [], (0, 0, 0)), 0))

    def name_uniquely(self, root: Operation) -> None:
        """Name all that is inside `root` with numbers that are never reused, as the generic form does."""
        counters = self._scopes[-1][1]
        pending = [(region, len(self._taken)) for region in root.regions]
        while pending:
            region, taken_outside = pending.pop()
            self._release(taken_outside)
            counters = self._name_region(region, counters)
            taken = len(self._taken)
            pending += [(inner, taken) for block in region.blocks for op in block for inner in op.regions]

    def _name_region(self, region: Region, counters: Counters) -> Counters:
        for block in region.blocks:
            number, argument, conflict = counters
            if base := self._argument_name(block):
                for each in block.arguments:
                    conflict = self._take_name(each, base, conflict)
            elif self._use_locations:
                number, argument, conflict = self._name_by_locations(block, counters)
            elif block is region.blocks[0]:
                for each in block.arguments:
                    self.of[each] = f"%arg{argument}"
                    argument += 1
            else:
                self.of.update((each, f"%{number + each.index}") for each in block.arguments)
                number += len(block.arguments)
            counters = self._name_ops(block.stream(), (number, argument, conflict))
        return counters

    def _name_by_locations(self, block: Block, counters: Counters) -> Counters:
        """Name a block's arguments. Those of an entry block use up a number even if they get a name."""
        number, argument, conflict = counters
        for each in block.arguments:
            base = _name_in(each.location)
            if block.region and block is block.region.blocks[0]:
                base = base or f"%arg{argument}"
                argument += 1
            if base is None:
                self.of[each] = f"%{number}"
                number += 1
                continue
            conflict = self._take_name(each, base, conflict)
        return number, argument, conflict

    def _argument_name(self, block: Block) -> str | None:
        owner = block.parent if block.arguments and self._use_preferred else None
        name_of = REGION_ARGUMENT_NAME.find(owner.name) if owner else None
        return f"%{name_of(owner)}" if owner and name_of else None

    def _take_name(self, value: Value, base: str, conflict: int) -> int:
        """Name a value `base`, with a suffix if that is taken. Return the next suffix."""
        name = base
        while name in self._taken:
            name = f"{base}_{conflict}"
            conflict += 1
        self._taken[name] = None
        self.of[value] = name
        return conflict

    def _name_ops(self, ops: Iterable[Operation], counters: Counters) -> Counters:
        number, argument, conflict = counters
        names, taken, use_locations = self.of, self._taken, self._use_locations
        for op in ops:
            results = op.results
            wishes = self._preferred.get(op._signature or op.signature) if results else ()
            if wishes is None:
                wishes = self._preferred[op.signature] = _preferred_names(op) if self._use_preferred else ()
            if use_locations and results and (located := _name_in(op.location)):
                wishes = [(located, size) for _, size in wishes] or [(located, len(results))]
            if wishes:
                named, groups = 0, ""
                for base, size in wishes:
                    name = base
                    while name in taken:
                        name = f"{base}_{conflict}"
                        conflict += 1
                    taken[name] = None
                    if size == 1:
                        names[results[named]] = name
                    else:
                        name = self._name_group(name, results[named : named + size])
                    groups = f"{groups}, {name}" if named else name
                    named += size
                if named > 1:
                    self.groups[op] = groups
            elif len(results) == 1:
                names[results[0]] = f"%{number}"
                number += 1
            elif results:
                self.groups[op] = self._name_group(f"%{number}", results)
                number += 1
            elif self._number_ops:
                self.of_op[op] = f"%{number}"
                number += 1
        return number, argument, conflict

    def _name_group(self, name: str, results: Sequence[Value]) -> str:
        self.of.update((result, f"{name}#{index}") for index, result in enumerate(results))
        return f"{name}:{len(results)}"
