"""Run lark's LALR tables over text, calling an action for each rule that is matched.

lark's own runtime would do, but importing it takes longer than a whole small run may. The stack holds states
of several grammars: at the name of a custom op that a state's own grammar lacks, the driver shifts
`_HAND_OVER` into the grammar of the op's dialect, and reducing the op brings it back.
"""

from collections.abc import Callable
from typing import Any

from tfopt.ir.diagnostic import Diagnostic
from tfopt.ir.locations import Source
from tfopt.ir.nesting import MAX_DEPTH
from tfopt.syntax.grammars import HEX_STRING, Grammar, Production, builtin_grammar, entry_for
from tfopt.syntax.tables import END, HAND_OVER

_NESTING = {"(": 1, "[": 1, "{": 1, "<": 1, ")": -1, "]": -1, "}": -1, ">": -1}

HEX_HEAD = 1 << 16
"""An action gets at most this much of a hex string, which may be most of the file. The rest is in `text`."""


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

    def action(self, production: Production) -> Callable[..., Any]:
        """The function that builds a rule from the driver and the rule's children."""
        raise NotImplementedError

    def error(self, message: str, offset: int | None = None) -> Diagnostic:
        """An error at `offset`, or else at the start of the current rule."""
        return Diagnostic((self.source, self.start if offset is None else offset), message)

    def skip_blanks(self, offset: int) -> int:
        """The offset of the first token at or after `offset`."""
        return int(builtin_grammar().skip(self.text, offset, len(self.text)).end())

    def reach_depth(self, depth: int, offset: int) -> None:
        if depth > MAX_DEPTH:
            raise self.error(f"brackets nest deeper than the limit of {MAX_DEPTH}", offset)
        self.deepest = max(self.deepest, depth)

    def run(self, symbol: str, begin: int, limit: int, grammar: Grammar | None = None) -> Any:
        """Parse `text[begin:limit]`, all of it, as `symbol`. An action may call this again."""
        text = self.text
        state, last_state = (grammar or builtin_grammar()).ends(symbol)
        states, starts = [state], [begin]
        values: list[Any] = [None]
        end = start = after = begin  # the end of what is shifted, and the span of the lookahead
        word = terminal = ""
        has_lookahead = False
        while True:
            move = state.default
            grammar = state.grammar
            if not move:
                actions = state.actions
                if not has_lookahead:
                    has_lookahead, match = True, None
                    if state.contextual:
                        start = grammar.skip(text, end, limit).end()
                        for terminal, matcher in state.contextual:
                            if match := matcher(text, start, limit):
                                after = match.end()
                                is_cut = after - start > HEX_HEAD and terminal == HEX_STRING
                                word = text[start : start + HEX_HEAD] if is_cut else match[0]
                                break
                    if match is None:
                        match = grammar.scan(text, end, limit)
                        group = match.lastindex
                        word, terminal = match[group], grammar.terminals[group]
                        start, after = match.span(group)
                        if word in actions or not terminal:
                            terminal = word
                found = actions.get(terminal)
                if found is None:
                    if terminal == END and state is last_state:
                        self.end = end
                        return values[-1]
                    found = actions.get(HAND_OVER)
                    entry = entry_for(word) if found is not None and word[:1].isalpha() else None
                    if found is None or entry is None or entry is state:
                        from tfopt.syntax.expectations import explain

                        raise explain(self, states, word, start, end)
                    if found >= 0:
                        state, has_lookahead = entry, False
                        states.append(state)
                        values.append(None)
                        starts.append(start)
                        continue
                move = found
                if move >= 0:
                    if len(word) == 1 and word in _NESTING:  # hashing a large constant would show
                        self.depth += _NESTING[word]
                        if self.depth > self.deepest:
                            self.reach_depth(self.depth, start)
                    state, end, has_lookahead = grammar.moves[move], after, False
                    states.append(state)
                    values.append(word)
                    starts.append(start)
                    continue

            production = grammar.moves[move]
            length, action, kept = production.length, production.action, production.children
            base = len(values) - length
            if not length:
                starts.append(start if has_lookahead else end)
            if not action:
                value = values[base + kept[0]]
            else:
                if production.spliced:
                    value = _splice(values, base, kept, production.spliced)
                else:
                    value = [None if index < 0 else values[base + index] for index in kept]
                if action != "_":
                    self.start = starts[base]
                    self.end = end
                    value = self.action(production)(self, *value)
                    if self.end > end:
                        end, has_lookahead = self.end, False
            state = states[base - 1]
            state = state.grammar.moves[state.gotos[production.symbol]]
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
