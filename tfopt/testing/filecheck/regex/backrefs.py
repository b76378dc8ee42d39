"""Match a regex that has back-references, by trying in turn the paths that sets of positions leave open.

As soon as a group's text is known, the sets are worked out again with that text in place of its
back-references. So only the ways of matching up to there are tried one by one.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tfopt.testing.filecheck.regex.nodes import (
    Backref,
    Choice,
    Literal,
    Loop,
    Mark,
    Marks,
    RegexNode,
    RegexNodes,
)
from tfopt.testing.filecheck.regex.syntax import Regex
from tfopt.testing.filecheck.regex.window import Window, last


class _Step(NamedTuple):
    node: RegexNode | None
    """What to match; None for a fork, or for the end."""
    successors: "list[_Step]"
    """In order of preference."""
    viable: int
    """The positions from which the rest might match."""


class Backtracker:
    """`cased` is the text by which back-references are compared. Marks are positions in the window."""

    def __init__(self, regex: Regex, window: Window, cased: bytes) -> None:
        self.window = window
        self.cased = cased[window.start : window.start + len(window.content)]
        self.slots = [2 * group + side for group in sorted(regex.referenced) for side in (0, 1)]
        self.final_slots = {2 * group + 1 for group in regex.referenced - regex.repeated}

    def longest(self, nodes: RegexNodes, start: int, ends: int, marks: Marks) -> Marks | None:
        """Add to `marks` those of the greediest path from `start` to the furthest of `ends` that has one."""
        ends &= self.window.after(nodes, 1 << start)
        cut = self._first_final_mark(nodes)
        head = nodes[:cut]
        tail = nodes[cut:]
        best = None
        for position, placed in self._paths(head, start, self.window.before(tail, ends), marks):
            if tail:
                found = self.longest(self._bind(tail, head[-1], placed), position, ends, placed)
            else:
                found = placed | {1: position} if ends >> position & 1 else None
            if found:
                best = found
                ends &= -2 << best[1]  # only a longer match can be better
                if not ends:
                    break
        return best

    def _first_final_mark(self, nodes: RegexNodes) -> int:
        """How many nodes it takes to settle the text of a group that is referred to."""
        for count, node in enumerate(nodes, 1):
            if type(node) is Mark and node.slot in self.final_slots:
                return count
        return len(nodes)

    def _bind(self, nodes: RegexNodes, closing: RegexNode, marks: Marks) -> RegexNodes:
        assert type(closing) is Mark
        text = self.window.content[marks[closing.slot - 1] : marks[closing.slot]]
        bound = Backref(closing.slot // 2, (Literal(text),) if text else ())
        return tuple(bound if type(node) is Backref and node.group == bound.group else node for node in nodes)

    def _paths(self, nodes: RegexNodes, start: int, ends: int, marks: Marks) -> Iterator[tuple[int, Marks]]:
        """Yield the end and the marks of each way to match, greediest first, bar those that add nothing."""
        entry = self._link(nodes, _Step(None, [], ends))
        pending = [(entry, 1 << start, marks)] if entry.viable >> start & 1 else []
        tried = set()
        while pending:
            step, positions, marks = pending.pop()
            position = last(positions)
            if others := positions ^ 1 << position:
                pending.append((step, others, marks))
            state = (id(step), position, *map(marks.get, self.slots))
            if state in tried:
                continue
            tried.add(state)
            if not step.successors:
                yield position, marks
            if type(step.node) is Mark:
                marks = marks | {step.node.slot: position}
            reached = self._advance(step.node, position, marks)
            for successor in reversed(step.successors):
                if viable := reached & successor.viable:
                    pending.append((successor, viable, marks))

    def _advance(self, node: RegexNode | None, position: int, marks: Marks) -> int:
        if node is None:
            return 1 << position
        if type(node) is not Backref:
            return self.window.forward(node, 1 << position)
        if 2 * node.group + 1 not in marks:
            return 0
        text = self.cased[marks[2 * node.group] : marks[2 * node.group + 1]]
        return 1 << (position + len(text)) if self.cased.startswith(text, position) else 0

    def _link(self, nodes: RegexNodes, following: _Step) -> _Step:
        """Chain `nodes` ahead of `following`, and return the first step."""
        for node in reversed(nodes):
            viable = self.window.backward(node, following.viable)
            if type(node) is Choice:
                following = _Step(None, [self._link(branch, following) for branch in node.branches], viable)
            elif type(node) is Loop:
                again = _Step(None, [following], viable | following.viable)
                following = self._link(node.body, again)
                again.successors.insert(0, following)
            else:
                following = _Step(node, [following], viable)
        return following
