"""The matches that a group of DAG checks has taken so far."""

from bisect import bisect_right
from operator import attrgetter

_LONGEST_RUN = 512


class TakenMatches:
    """They are kept in order, in short runs, so that adding one at the front does not move them all."""

    def __init__(self) -> None:
        self._runs: list[list[range]] = [[]]

    def take(self, match: range) -> range | None:
        """Add a match, or else return the first one that it overlaps."""
        runs = self._runs
        number = bisect_right(runs, match.start, hi=len(runs) - 1, key=lambda run: run[-1].stop)
        run = runs[number]
        index = bisect_right(run, match.start, key=attrgetter("stop"))
        if index < len(run) and run[index].start < match.stop:
            return run[index]
        run.insert(index, match)
        if len(run) > _LONGEST_RUN:
            runs[number : number + 1] = run[: _LONGEST_RUN // 2], run[_LONGEST_RUN // 2 :]
        return None
