"""Guess what a check that found nothing was meant to match."""

import re
from difflib import SequenceMatcher
from heapq import nlargest

from tfopt.testing.filecheck.matcher import Event
from tfopt.testing.filecheck.source import encode

_MAX_BYTES = 1 << 18
_MAX_PATTERN = 400
_PIECE = 1000
_SHORTLIST = 8
_LEAST_SIMILARITY = 0.5


def nearest_miss(event: Event, text: bytes) -> int | None:
    """The offset of the text, early in the searched region, that is most like the check's own text."""
    wanted = _wanted_text(event).lower()[:_MAX_PATTERN]
    if not wanted.strip():
        return None
    end = min(event.region.stop, event.region.start + _MAX_BYTES)
    lines = re.compile(rb"[^\n]{1,%d}" % _PIECE).finditer(text, event.region.start, end)
    pairs = {wanted[index : index + 2] for index in range(max(len(wanted) - 1, 1))}
    shortlist = nlargest(_SHORTLIST, lines, key=lambda line: _shared(pairs, line[0].lower()))
    best, best_similarity = None, _LEAST_SIMILARITY
    for line in sorted(shortlist, key=lambda line: line.start()):
        blocks = SequenceMatcher(None, wanted, line[0].lower(), autojunk=False).get_matching_blocks()
        solid = [block for block in blocks if block.size >= min(2, len(wanted))]
        similarity = sum(block.size for block in solid) / len(wanted)
        if similarity > best_similarity or (best is None and similarity == best_similarity):
            best = line.start() + max(solid[0].b - solid[0].a, 0)
            best_similarity = similarity
    return best + 1 if best is not None and text.startswith(b" ", best) else best


def _shared(pairs: set[bytes], line: bytes) -> int:
    return sum(map(line.__contains__, pairs))


def _wanted_text(event: Event) -> bytes:
    """The pattern with its variables' values, and without its regexes."""
    check = event.check
    if check.pattern.fixed is not None:
        return check.pattern.fixed
    values = {encode(spelling): value for spelling, value in event.values}
    written = check.source.text[check.span.start : check.span.stop][: 4 * _MAX_PATTERN]
    blocks = rb"\{\{.*?\}\}|\[\[(?!\[)#?((?:\[[^]]*\]|[^[])*?)\]\]"
    return re.sub(blocks, lambda block: values.get(block[1], b""), written)
