"""The names in a model that are nearest to one that it lacks."""

import heapq
from collections.abc import Iterable

_MOST_SHOWN = 3
_MOST_COMPARED = 100
_LONGEST = 200
_LEAST_LIKENESS = 0.65
_MARGIN = 0.1


def nearest_hint(word: str, known: Iterable[str]) -> str:
    """Return `; did you mean 'a' or 'b'?`, or nothing if no name is near.

    Unlike `errors.suggestion`, this knows that people leave out the scopes of a name, and it is quick on a
    million names: only those that share the most pairs of letters with `word` are compared with it.
    """
    wanted = word[-_LONGEST:].lower()
    pairs = {wanted[at : at + 2] for at in range(len(wanted) - 1)}
    pairs = set(sorted(pairs)[:: 1 + len(pairs) // 32]) or {wanted}

    def shared_pairs(name: str) -> tuple[int, int]:
        return sum(map(name.lower().__contains__, pairs)), -abs(len(name) - len(word))

    candidates = heapq.nlargest(_MOST_COMPARED, known, key=shared_pairs)
    ranked = sorted((-_likeness(wanted, name[-_LONGEST:].lower()), len(name), name) for name in candidates)
    least = max(_LEAST_LIKENESS, -ranked[0][0] - _MARGIN) if ranked else 0
    shown = [f"'{name}'" for unlikeness, _, name in ranked[:_MOST_SHOWN] if -unlikeness >= least]
    if not shown:
        return ""
    return f"; did you mean {' or '.join(filter(None, [', '.join(shown[:-1]), shown[-1]]))}?"


def _likeness(word: str, name: str) -> float:
    """From 0 to 1: that of the whole names, or a little less for that of their last parts."""
    from difflib import SequenceMatcher

    whole = SequenceMatcher(None, word, name).ratio()
    last = SequenceMatcher(None, word.rpartition("/")[2], name.rpartition("/")[2]).ratio()
    is_part = len(word) > 2 and word in name
    return max(whole, 0.7 * last + 0.2 * whole + 0.1 * is_part, 0.65 + 0.3 * whole if is_part else 0)
