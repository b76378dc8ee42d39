"""The one case in which LLVM's match is not the leftmost: `(a*|b)c` matches just the `c` of `bc`.

LLVM looks for a start only from the last place where its automaton was idle, in the states that it
begins in. The end of a leading choice that can be empty is such a state, and the final byte of the
last alternative leads straight to it.
"""

from tfopt.testing.filecheck.regex.nodes import (
    Backref,
    ByteRun,
    Choice,
    Literal,
    Loop,
    OneOf,
    RegexNode,
    RegexNodes,
    can_be_empty,
)
from tfopt.testing.filecheck.regex.window import Window, first, last


def last_idle_position(nodes: RegexNodes, window: Window) -> int:
    """The window must begin where no match is under way, and hold a match."""
    earliest_end = first(window.after(nodes, window.everywhere))
    busy = _busy(nodes, window, window.everywhere, leading=True, ends_idle=False)
    return last(~busy & ((2 << earliest_end) - 1))


def _busy(nodes: RegexNodes, window: Window, starts: int, *, leading: bool, ends_idle: bool) -> int:
    """The positions at which an attempt to match `nodes` has just taken a byte, and is not idle."""
    busy = 0
    steps = [step for node in nodes for step in _byte_by_byte(node)]
    for count, node in enumerate(steps, 1):
        ends = window.forward(node, starts)
        match node:
            case Literal() | OneOf() if not (ends_idle and count == len(steps)):
                busy |= ends
            case ByteRun(table):
                busy |= window.forward(OneOf(table), ends)
            case Loop(body):
                busy |= _busy(body, window, starts | ends, leading=leading, ends_idle=False)
            case Backref(_, body):
                busy |= _busy(body, window, starts, leading=leading, ends_idle=False)
            case Choice([*others, final]):
                for branch in others:
                    busy |= _busy(branch, window, starts, leading=leading, ends_idle=False)
                idle = leading and can_be_empty((node,))
                busy |= _busy(final, window, starts, leading=leading, ends_idle=idle)
        starts = ends
        leading = leading and can_be_empty((node,))
    return busy


def _byte_by_byte(node: RegexNode) -> list[RegexNode]:
    return [Literal(bytes([byte])) for byte in node.text] if type(node) is Literal else [node]
