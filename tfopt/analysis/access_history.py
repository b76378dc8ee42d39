"""The accesses so far in one region, and what a new one must wait for. Ops are known by their positions."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from tfopt.analysis.resource_aliases import UNKNOWN

Writers = tuple[int, ...]

ParallelIds = Mapping[str, str]
"""For each parallel group that an op is in, its branch."""


class _Record:
    """The last writers of a resource, its readers since, and when each last came (0 for long ago)."""

    __slots__ = ("read_at", "readers", "writers", "written_at")

    def __init__(self, writers: Writers = (), written_at: int = 0) -> None:
        self.writers = writers
        self.readers: list[int] = []
        self.written_at = written_at
        self.read_at = 0

    def blockers(self, is_write: bool) -> Iterable[int]:
        return self.readers if is_write and self.readers else self.writers

    def covers(self, unknown: "_Record", is_write: bool) -> bool:
        """Whether an access that waits for this resource thereby waits for the unknown one."""
        if not is_write:
            return not unknown.writers or self.written_at > unknown.written_at
        follows_write = not unknown.writers or max(self.read_at, self.written_at) > unknown.written_at
        return follows_write and (not unknown.readers or self.written_at > unknown.read_at)


class History:
    def __init__(self, isolated: Collection[int]) -> None:
        self._isolated = isolated
        self._records: dict[int, _Record] = {}
        self._clock = 0
        # Indexes, so that an unknown access looks only at what it may have to wait for.
        self._ordinary: set[int] = set()
        self._written: set[int] = set()
        # For each resource that has changed since `settle`, the writers that it had then.
        self._changed: dict[int, Writers] = {}

    def blockers(self, resource: int, is_write: bool, is_fetch: bool) -> list[int]:
        """The ops that an access must wait for, with repeats. Only a fetch waits for all channels."""
        if resource != UNKNOWN:
            waited_on: Iterable[int] = [resource] if resource in self._records else []
        elif is_fetch:
            waited_on = self._records.keys() - {UNKNOWN}
        else:
            waited_on = self._ordinary if is_write else self._written
        records = [self._records[each] for each in waited_on]
        unknown = None if resource in self._isolated else self._records.get(UNKNOWN)
        if unknown and not any(record.covers(unknown, is_write) for record in records):
            records.append(unknown)
        return [position for record in records for position in record.blockers(is_write)]

    def add(self, position: int, resource: int, is_write: bool) -> None:
        self._clock += 1
        if resource == UNKNOWN and is_write:
            for forgotten in list(self._ordinary):
                self._note_change(forgotten)
                self._put(forgotten, None)
            self._ordinary, self._written = set(), set()  # an emptied set is as slow to walk as when full
        self._note_change(resource)
        if is_write:
            self._put(resource, _Record((position,), self._clock))
        else:
            record = self._records.get(resource) or _Record()
            record.readers.append(position)
            record.read_at = self._clock
            self._put(resource, record)

    def writers(self, resource: int) -> Writers:
        record = self._records.get(resource)
        return record.writers if record else ()

    def restore(self, resource: int, writers: Writers) -> None:
        """Make it so that these ops wrote the resource long ago, and nothing has touched it since."""
        self._put(resource, _Record(writers) if writers else None)

    def settle(self) -> dict[int, Writers]:
        """Reduce each resource to writers of long ago, for which its latest reader stands if it has one.

        Returns the resources that have changed since the last time, with the writers that they had then.
        """
        changed = self._changed
        self._changed = {}
        for resource in changed:
            if record := self._records.get(resource):
                self.restore(resource, tuple(record.readers[-1:]) or record.writers)
        return changed

    def _note_change(self, resource: int) -> None:
        self._changed.setdefault(resource, self.writers(resource))

    def _put(self, resource: int, record: _Record | None) -> None:
        if record is None:
            self._records.pop(resource, None)
            self._ordinary.discard(resource)
            self._written.discard(resource)
            return
        self._records[resource] = record
        if resource != UNKNOWN and resource not in self._isolated:
            self._ordinary.add(resource)
            if record.writers:
                self._written.add(resource)


class _Group:
    """An open parallel group. It keeps only differences, so a branch costs what it touches."""

    def __init__(self) -> None:
        self.undo: dict[int, Writers] = {}
        """What the resources that the current branch has changed were like when the group opened."""
        self.endings: dict[int, set[int]] = {}
        self.changes: Counter[int] = Counter()
        self.branches = 0


class Branches:
    """Saves and restores a history, so that the branches of a group never wait for each other."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._ids: ParallelIds = {}
        self._groups: list[_Group] = []

    def advance(self, ids: ParallelIds) -> None:
        """Go on to an op with these ids. Groups are taken to nest, so only their numbers matter."""
        old = self._ids
        self._ids = ids
        if ids == old:
            return
        for _ in old.keys() - ids.keys():
            self._close()
        if any(ids[group] != old[group] for group in old.keys() & ids.keys()):
            self._end_branch()
        for _ in ids.keys() - old.keys():
            self._remember(self._history.settle())
            self._groups.append(_Group())

    def _remember(self, changed: Mapping[int, Writers]) -> None:
        if self._groups:
            for resource, writers in changed.items():
                self._groups[-1].undo.setdefault(resource, writers)

    def _end_branch(self) -> None:
        """Note how the branch ended, and go back to where the group opened."""
        self._remember(self._history.settle())
        group = self._groups[-1]
        for resource, writers in group.undo.items():
            group.endings.setdefault(resource, set()).update(self._history.writers(resource))
            group.changes[resource] += 1
            self._history.restore(resource, writers)
        group.undo = {}
        group.branches += 1

    def _close(self) -> None:
        """Go on from the ends of all the branches at once."""
        self._end_branch()
        group = self._groups.pop()
        self._remember({resource: self._history.writers(resource) for resource in group.endings})
        for resource, writers in group.endings.items():
            if group.changes[resource] < group.branches:
                writers.update(self._history.writers(resource))
            self._history.restore(resource, tuple(writers))
