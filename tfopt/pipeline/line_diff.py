"""The differences between two lists of lines, in near-linear time."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

_LARGEST_GAP = 1_000_000  # line pairs that difflib may compare


def differences(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    """Patience diff: line up the lines that have an evident partner, and leave the gaps to difflib."""
    anchors = [(-1, -1), *_longest_rising(_equal_pairs(old, new)), (len(old), len(new))]
    for (old_start, new_start), (old_end, new_end) in pairwise(anchors):
        left, right = range(old_start + 1, old_end), range(new_start + 1, new_end)
        before, after = old[left.start : left.stop], new[right.start : right.stop]
        if before == after:
            continue
        if len(left) * len(right) > _LARGEST_GAP:
            yield left, right
            continue
        for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if tag != "equal":
                yield left[i:j], right[k:m]


def _equal_pairs(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Pair lines that are equal and occur equally often, the first with the first and so on."""
    old_counts = Counter(old)
    places: dict[str, list[int]] = {}
    for at in reversed(range(len(new))):
        places.setdefault(new[at], []).append(at)
    paired = {line for line, found in places.items() if len(found) == old_counts[line]}
    return [(at, places[line].pop()) for at, line in enumerate(old) if line in paired]


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    ends: list[int] = []  # for each length, the lowest place at which a rising run of that length ends
    lengths = []
    for _, place in pairs:
        length = bisect_left(ends, place)
        ends[length : length + 1] = [place]
        lengths.append(length)
    run = []
    wanted = len(ends) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            run.append(pair)
            wanted -= 1
    return run[::-1]
