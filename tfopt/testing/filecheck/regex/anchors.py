"""LLVM's limits on crossing several anchors at one place, which POSIX does not have.

Its automaton takes `^` and `$` before the edge of a word, so `[[:>:]]$` never matches. A small
automaton also crosses just one edge of a word, and no more `^` and `$` than the regex spells out,
so `${2}` never matches either.
"""

from tfopt.testing.filecheck.regex.nodes import (
    Anchor,
    Backref,
    ByteRun,
    Choice,
    Loop,
    Mark,
    OneOf,
    RegexNodes,
)
from tfopt.testing.filecheck.regex.syntax import AnchorLimits
from tfopt.testing.filecheck.regex.window import Window

_Layers = dict[int, int]
"""Sets of positions, by how many `^` and `$` have been crossed there, or under _PAST_WORD_EDGE."""

_PAST_WORD_EDGE = -1


def ends_within(limits: AnchorLimits, nodes: RegexNodes, window: Window, start: int) -> int:
    """Where a match from `start` can end, if it keeps to the limits."""
    return _flatten(_after(limits, nodes, window, {0: 1 << start}))


def _after(limits: AnchorLimits, nodes: RegexNodes, window: Window, layers: _Layers) -> _Layers:
    for node in nodes:
        match node:
            case Mark():
                pass
            case Anchor():
                layers = _merge([_cross(limits, node, window, *layer) for layer in layers.items()])
            case Choice(branches):
                layers = _merge([_after(limits, branch, window, layers) for branch in branches])
            case Backref(_, body):
                layers = _after(limits, body, window, layers)
            case Loop(body):
                layers = _after(limits, body, window, layers)
                while (grown := _merge([layers, _after(limits, body, window, layers)])) != layers:
                    layers = grown
            case ByteRun(table):
                layers = _merge([layers, {0: window.after((OneOf(table), node), _flatten(layers))}])
            case _:
                layers = {0: window.forward(node, _flatten(layers))}
    return layers


def _cross(limits: AnchorLimits, anchor: Anchor, window: Window, crossed: int, positions: int) -> _Layers:
    reached = window.forward(anchor, positions)
    if anchor.kind in b"<>":
        return {} if limits.small and crossed == _PAST_WORD_EDGE else {_PAST_WORD_EDGE: reached}
    if crossed == _PAST_WORD_EDGE:
        return {}
    if not limits.small:
        return {0: reached}
    if crossed >= limits.carets + limits.dollars:
        return {}
    if crossed >= (limits.carets if anchor.kind == b"^" else limits.dollars):
        reached = window.after((Anchor(b"^"), Anchor(b"$")), reached)  # an empty line has both allowances
    return {crossed + 1: reached}


def _merge(alternatives: list[_Layers]) -> _Layers:
    merged: _Layers = {}
    for layers in alternatives:
        for crossed, positions in layers.items():
            merged[crossed] = merged.get(crossed, 0) | positions
    return merged


def _flatten(layers: _Layers) -> int:
    positions = 0
    for layer in layers.values():
        positions |= layer
    return positions
