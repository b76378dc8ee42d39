"""What makes large groups of DAG checks quick must not change what they match."""

from random import Random

import pytest

from tfopt.testing.filecheck import finder, taken


@pytest.mark.parametrize("most_pieces", [20, 10_000])
def test_the_index_finds_what_a_scan_finds(monkeypatch, most_pieces):
    monkeypatch.setattr(finder, "_SMALLEST_BUDGET", -(10**9))
    monkeypatch.setattr(finder, "_STRIDE", 50)
    monkeypatch.setattr(finder, "_MOST_PIECES", most_pieces)
    random = Random(1)
    text = bytes(random.choices(b"ab\n", k=600))
    indexed = finder.Finder(text, range(30, 570))
    for _ in range(2000):
        at, start = random.randrange(600), random.randrange(30, 571)
        needle = text[at : at + random.randrange(14)] + random.choice([b"", b"a"])
        assert indexed.find(needle, start, 570) == text.find(needle, start, 570)


def test_a_match_is_taken_unless_it_overlaps(monkeypatch):
    monkeypatch.setattr(taken, "_LONGEST_RUN", 4)
    random, matches, kept = Random(1), taken.TakenMatches(), []
    for _ in range(400):
        start = random.randrange(500)
        match = range(start, start + random.randrange(1, 5))
        overlapped = [each for each in kept if each.start < match.stop and match.start < each.stop]
        assert matches.take(match) == min(overlapped, key=min, default=None)
        kept += [] if overlapped else [match]
