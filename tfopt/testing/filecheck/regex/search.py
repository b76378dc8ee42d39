"""Find the leftmost match of a regex, and of those the longest."""

from collections.abc import Callable
from typing import TypeAlias

from tfopt.testing.filecheck.regex.nodes import Literal, Mark, Marks, RegexNodes
from tfopt.testing.filecheck.regex.syntax import Regex
from tfopt.testing.filecheck.regex.window import Window, first, last

Find: TypeAlias = Callable[[bytes, int, int], int]

_FIRST_WIDTH = 256
_FULL_WIDTH = 1 << 16


def search(
    regex: Regex, text: bytes, region: range, cased: bytes | None = None, find: Find | None = None
) -> Marks | None:
    """Search `region` of `text`, whose ends count as the ends of lines.

    Groups inside an alternative or a repetition may be missing from the result. If `text` has been
    lower-cased, `cased` is the original, by which back-references are compared. Without
    back-references, the time is linear in the input that has to be read. `find` is a quicker `text.find`.
    """
    cased, find = cased or text, find or text.find
    marks = _search_from(region.start, regex, text, region, cased, find)
    if marks is None or not regex.has_empty_choice:
        return marks
    from tfopt.testing.filecheck.regex.late_start import last_idle_position

    line = 0 if regex.multiline else text.rfind(b"\n", region.start, marks[0]) + 1
    window = Window(text, region, max(line, region.start), marks[1], closed=True)
    idle = window.start + last_idle_position(regex.nodes, window)
    return marks if idle <= marks[0] else _search_from(idle, regex, text, region, cased, find)


def _search_from(
    start: int, regex: Regex, text: bytes, region: range, cased: bytes, find: Find
) -> Marks | None:
    width = _FIRST_WIDTH
    while (start := _skip_ahead(regex, text, start, region.stop, find)) >= 0:
        window = Window(text, region, start, min(start + width, region.stop))
        outcome = _search_window(regex, window, cased)
        if outcome is None:
            return None
        if isinstance(outcome, dict):
            return {slot: start + position for slot, position in outcome.items()}
        start += outcome
        width = max(2 * (width - outcome), min(2 * width, _FULL_WIDTH))
    return None


def _skip_ahead(regex: Regex, text: bytes, start: int, end: int, find: Find) -> int:
    """The earliest start that the regex's literal parts allow, or -1 if they rule out a match."""
    reached = start
    for index, node in enumerate(regex.nodes):
        if type(node) is Literal:
            found = find(node.text, reached, end)
            if found < 0:
                return -1
            if index == 0:
                start = found
            reached = found + len(node.text)
    return start if regex.multiline else max(start, text.rfind(b"\n", start, reached) + 1)


def _search_window(regex: Regex, window: Window, cased: bytes) -> Marks | int | None:
    """Return the match, or the position from which a wider window must go on, or None."""
    starts = window.before(regex.nodes, window.everywhere)
    while starts:
        start = first(starts)
        ends = window.after(regex.nodes, 1 << start)
        if ends & window.beyond:
            return start
        if marks := _longest_from(regex, window, cased, start, ends):
            return marks
        starts ^= 1 << start
    return None


def _longest_from(regex: Regex, window: Window, cased: bytes, start: int, ends: int) -> Marks | None:
    """The longest match from `start` to one of `ends`, unless anchors or back-references rule out all."""
    if regex.anchor_limits:
        from tfopt.testing.filecheck.regex.anchors import ends_within

        ends = ends_within(regex.anchor_limits, regex.nodes, window, start)
        if not ends:
            return None
    if regex.referenced:
        from tfopt.testing.filecheck.regex.backrefs import Backtracker

        return Backtracker(regex, window, cased).longest(regex.nodes, start, ends, {0: start})
    marks = {0: start, 1: last(ends)}
    return marks | _share_out(regex.nodes, window, start, last(ends)) if regex.groups else marks


def _share_out(nodes: RegexNodes, window: Window, start: int, end: int) -> Marks:
    """Place the groups of a match: from the left, each node takes all that the rest can spare."""
    viable = [1 << end]
    for node in reversed(nodes[1:]):
        viable.append(viable[-1] if type(node) is Mark else window.backward(node, viable[-1]))
    marks = {}
    position = start
    for node, ends in zip(nodes, reversed(viable), strict=True):
        if type(node) is Mark:
            marks[node.slot] = position
        else:
            position = last(window.forward(node, 1 << position) & ends)
    return marks
