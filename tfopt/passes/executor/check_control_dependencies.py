"""Warn about control edges that no side effect justifies. The IR does not change, and the pass never fails.

    %c = island wraps "tf.AssignVariableOp"(%v, %x)
    island(%c) wraps "tf.Neg"(%x)          =>      warning: unexpected control dependency path

A `tf.NoOp` or `tf.Identity` island is a relay: it only passes edges on. So the check is made between each
other island and its origins, the nearest islands behind it that are not relays.
"""

from collections import deque
from collections.abc import Iterator

from tfopt.analysis.resource_aliases import UNKNOWN
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf_executor import ISLAND
from tfopt.dialects.tf_executor.islands import control_of, first_op
from tfopt.ir import Diagnostic, Operation, report
from tfopt.ir.functions import functions_in
from tfopt.passes.executor.preconditions import check_exportable

_Accesses = dict[int, bool]
"""For each resource that an island accesses, whether it writes it."""


def run(module: Operation) -> bool:
    try:
        check_exportable(module)
    except Diagnostic as error:
        report(error)
        report(module.op_error("not suitable for checking control dependencies"))
        return False
    effects = SideEffects(module)
    paths = (path for function in functions_in(module) for path in _unjustified_paths(function, effects))
    for number, path in enumerate(paths):
        roles = ["source", *["intermediate"] * (len(path) - 2), "target"]
        for index, (island, role) in enumerate(zip(path, roles, strict=True)):
            island.warn(f"unexpected control dependency path: path {number}, node {index} ({role})")
    return False


def _is_relay(island: Operation) -> bool:
    return first_op(island).name in ("tf.NoOp", "tf.Identity")


def _waiting_islands(island: Operation) -> list[Operation]:
    return [user for user in control_of(island).users() if user.name == ISLAND]


def _unjustified_paths(function: Operation, effects: SideEffects) -> Iterator[list[Operation]]:
    islands = function.walk(ISLAND, post_order=True)
    origins = _Origins(islands, effects)
    searches: dict[Operation, _Search] = {}
    for target in {user: None for island in islands for user in _waiting_islands(island)}:
        if _is_relay(target):
            continue
        for origin in origins.unjustified(target):
            if origin not in searches:
                searches[origin] = _Search(origin)
            yield searches[origin].path_to(target)


def _conflict(some: _Accesses, others: _Accesses) -> bool:
    """Whether two islands may touch one resource, and not both only to read it."""
    fewer, more = sorted((some, others), key=len)
    for one, other in ((fewer, more), (more, fewer)):
        if UNKNOWN in one and other and (one[UNKNOWN] or any(other.values())):
            return True
    return any(resource in more and (is_write or more[resource]) for resource, is_write in fewer.items())


class _Origins:
    def __init__(self, islands: list[Operation], effects: SideEffects) -> None:
        self._positions = {island: position for position, island in enumerate(islands)}
        self._accesses = {island: dict(effects.accesses(island)) for island in islands}
        # The islands that each one waits for. Relays with fewer than two of their own are skipped over.
        self._sources: dict[Operation, list[Operation]] = {}
        for island in islands:
            direct = [control.op for control in island.operands if control.op in self._sources]
            direct.sort(key=self._positions.__getitem__)
            self._sources[island] = [source for each in direct for source in self._stand_ins(each)]

    def _stand_ins(self, island: Operation) -> list[Operation]:
        sources = self._sources[island]
        return sources if len(sources) < 2 and _is_relay(island) else [island]

    def unjustified(self, target: Operation) -> list[Operation]:
        """The origins that `target` need not wait for, once for each way that they reach it."""
        found: dict[Operation, list[Operation]] = {}
        for island in sorted(self._behind(target), key=self._positions.__getitem__):
            if island is target or _is_relay(island):
                found[island] = [origin for source in self._sources[island] for origin in found[source]]
            else:
                found[island] = [] if _conflict(self._accesses[island], self._accesses[target]) else [island]
        return found[target]

    def _behind(self, target: Operation) -> set[Operation]:
        """An island, its origins, and the relays between them."""
        seen = {target}
        pending = [target]
        while pending:
            for source in self._sources[pending.pop()]:
                if source not in seen and _is_relay(source):
                    pending.append(source)
                seen.add(source)
        return seen


class _Search:
    """A breadth-first search along control edges, which goes only as far as it has been asked to."""

    def __init__(self, origin: Operation) -> None:
        self._previous: dict[Operation, Operation | None] = {origin: None}
        self._pending = deque([origin])

    def path_to(self, target: Operation) -> list[Operation]:
        while target not in self._previous:
            island = self._pending.popleft()
            for user in _waiting_islands(island):
                if user not in self._previous:
                    self._previous[user] = island
                    self._pending.append(user)
        path = [target]
        while previous := self._previous[path[-1]]:
            path.append(previous)
        return path[::-1]
