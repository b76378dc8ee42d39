"""Match a regex that has back-references, by trying in turn the paths that sets of positions leave open."""

from typing import NamedTuple

from tfopt.testing.filecheck.regex.nodes import Backref, Choice, Loop, Mark, Node, Nodes
from tfopt.testing.filecheck.regex.syntax import Regex
from tfopt.testing.filecheck.regex.window import Window, last


class _Step(NamedTuple):
    node: Node | None
    """What to match; None for a fork, or for the end."""
    successors: "list[_Step]"
    """In order of preference."""
    viable: int
    """The positions from which the rest might match."""


def longest_match(regex: Regex, window: Window, cased: bytes, start: int, ends: int) -> dict[int, int] | None:
    """Return the marks of the greediest path to the furthest of `ends` that any path from `start` reaches."""
    slots = [2 * group + side for group in sorted(regex.referenced) for side in (0, 1)]
    entry = _link(regex.nodes, _Step(None, [], ends), window)
    pending = [(entry, 1 << start, {0: start})]
    tried = set()
    best = None
    while pending:
        step, positions, marks = pending.pop()
        position = last(positions)
        if others := positions ^ 1 << position:
            pending.append((step, others, marks))
        state = (id(step), position, *map(marks.get, slots))
        if state in tried:
            continue
        tried.add(state)
        if not step.successors and (best is None or position > best[1]):
            best = marks | {1: position}
            if position == last(ends):
                break
        if type(step.node) is Mark:
            marks = marks | {step.node.slot: position}
        reached = _advance(step.node, position, marks, window, cased)
        for successor in reversed(step.successors):
            if viable := reached & successor.viable:
                pending.append((successor, viable, marks))
    return best


def _advance(node: Node | None, position: int, marks: dict[int, int], window: Window, cased: bytes) -> int:
    if node is None:
        return 1 << position
    if type(node) is not Backref:
        return window.forward(node, 1 << position)
    if 2 * node.group + 1 not in marks:
        return 0
    group = memoryview(cased)[window.start :][marks[2 * node.group] : marks[2 * node.group + 1]]
    return 1 << (position + len(group)) if cased.startswith(group, window.start + position) else 0


def _link(nodes: Nodes, following: _Step, window: Window) -> _Step:
    """Chain `nodes` ahead of `following`, and return the first step."""
    for node in reversed(nodes):
        viable = window.backward(node, following.viable)
        if type(node) is Choice:
            following = _Step(None, [_link(branch, following, window) for branch in node.branches], viable)
        elif type(node) is Loop:
            again = _Step(None, [following], viable | following.viable)
            following = _link(node.body, again, window)
            again.successors.insert(0, following)
        else:
            following = _Step(node, [following], viable)
    return following
