"""Run lark's LALR tables over text, calling an action for each rule that is matched.

lark's own runtime would do, but importing it takes longer than a whole small run may.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tfopt.ir.diagnostic import Diagnostic
from tfopt.ir.locations import Source
from tfopt.syntax.tables import END, load

MAX_DEPTH = 1000
"""How deep brackets may nest."""

_NESTING = {"(": 1, "[": 1, "{": 1, "<": 1, ")": -1, "]": -1, "}": -1, ">": -1}

Matcher = Callable[[str, int, int], Any]


@cache
def _scanners() -> tuple[Matcher, Matcher, list[str]]:
    """Matchers for blanks and for the next token, and the terminal that each group of the second means."""
    tables = load()
    blank = f"(?:{'|'.join(tables.ignored)})*"
    punctuation = "|".join(map(re.escape, sorted(tables.punctuation, key=len, reverse=True)))
    groups = [punctuation, *(tables.patterns[token] for token in tables.tokens), r"\Z", r"[\s\S]"]
    token = f"{blank}(?:{'|'.join(f'({group})' for group in groups)})"
    return re.compile(blank).match, re.compile(token).match, ["", "", *tables.tokens, END, ""]


@cache
def terminal_matcher(terminal: str) -> Matcher:
    return _match_hex_string if terminal == "<HEX_STRING>" else re.compile(load().patterns[terminal]).match


def _match_hex_string(text: str, start: int, limit: int) -> re.Match[str] | None:
    """What the grammar's pattern matches. On a large constant, `find` is ten times as quick as `re`."""
    if not text.startswith('"0x', start, limit):
        return None
    end = text.find('"', start + 1, limit)
    return None if end < 0 or text[end - 1] == "\\" else re.compile("(?s).*").match(text, start, end + 1)


class Driver:
    """While an action runs, `start` and `end` are the offsets of the text that its rule matched.

    An action that reads on by itself moves `end`, and parsing resumes there.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.start = self.end = 0
        self.depth = 0
        self.deepest = 0

    def action(self, name: str) -> Callable[..., Any]:
        """The function that builds a rule from the driver and the rule's children."""
        raise NotImplementedError

    def error(self, message: str, offset: int | None = None) -> Diagnostic:
        """An error at `offset`, or else at the start of the current rule."""
        return Diagnostic((self.source, self.start if offset is None else offset), message)

    def skip_blanks(self, offset: int) -> int:
        """The offset of the first token at or after `offset`."""
        return int(_scanners()[0](self.text, offset, len(self.text)).end())

    def reach_depth(self, depth: int, offset: int) -> None:
        if depth > MAX_DEPTH:
            raise self.error(f"brackets nest deeper than the limit of {MAX_DEPTH}", offset)
        self.deepest = max(self.deepest, depth)

    def run(self, symbol: str, begin: int, limit: int) -> Any:
        """Parse `text[begin:limit]`, all of it, as `symbol`. An action may call this again."""
        tables = load()
        text = self.text
        actions, defaults, gotos, contextual, productions = tables[:5]
        skip, scan, terminals = _scanners()
        state, last_state = tables.ends[symbol]
        states, starts = [state], [begin]
        values: list[Any] = [None]
        end = start = after = begin  # the end of what is shifted, and the span of the lookahead
        word = terminal = ""
        has_lookahead = False
        while True:
            move = defaults[state]
            if not move:
                if not has_lookahead:
                    has_lookahead, match = True, None
                    if contextual[state]:
                        start = skip(text, end, limit).end()
                        for terminal in contextual[state]:
                            if match := terminal_matcher(terminal)(text, start, limit):
                                word = match[0]
                                after = match.end()
                                break
                    if match is None:
                        match = scan(text, end, limit)
                        group = match.lastindex
                        word, terminal = match[group], terminals[group]
                        start, after = match.span(group)
                        if word in actions[state] or not terminal:
                            terminal = word
                found = actions[state].get(terminal)
                if found is None:
                    if terminal == END and state == last_state:
                        self.end = end
                        return values[-1]
                    from tfopt.syntax.expectations import explain

                    raise explain(self, states, word, start, end)
                move = found
                if move >= 0:
                    if len(word) == 1 and word in _NESTING:  # hashing a large constant would show
                        self.depth += _NESTING[word]
                        if self.depth > self.deepest:
                            self.reach_depth(self.depth, start)
                    state, end, has_lookahead = move, after, False
                    states.append(state)
                    values.append(word)
                    starts.append(start)
                    continue

            name, length, action, kept, spliced = productions[~move]
            base = len(values) - length
            if not length:
                starts.append(start if has_lookahead else end)
            if not action:
                value = values[base + kept[0]]
            else:
                if spliced:
                    value = _splice(values, base, kept, spliced)
                else:
                    value = [None if index < 0 else values[base + index] for index in kept]
                if action != "_":
                    self.start = starts[base]
                    self.end = end
                    value = self.action(action)(self, *value)
                    if self.end > end:
                        end, has_lookahead = self.end, False
            state = gotos[states[base - 1]][name]
            states[base:] = (state,)
            values[base:] = (value,)
            del starts[base + 1 :]


def _splice(values: list[Any], base: int, kept: tuple[int, ...], spliced: tuple[int, ...]) -> list[Any]:
    children: list[Any] = []
    for index in kept:
        if index not in spliced:
            children.append(None if index < 0 else values[base + index])
        elif children:
            children += values[base + index]
        else:
            children = values[base + index]  # not a copy, or long lists would take quadratic time
    return children
