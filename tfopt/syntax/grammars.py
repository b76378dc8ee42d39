"""A grammar's LALR states and its scanner, as the driver uses them; and which grammar reads a custom op."""

import marshal
import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from tfopt.opdefs import Dialect, by_name, find_dialect
from tfopt.syntax.table_files import load_tables
from tfopt.syntax.tables import END

Matcher = Callable[[str, int, int], Any]

HEX_STRING = "<HEX_STRING>"

_DEFAULT_DIALECTS = ("func", "builtin")
"""Those whose ops may be written without the dialect's name."""


class LalrState:
    """A move is the number of the state to shift to, or `~number` of the production to reduce by."""

    __slots__ = ("grammar", "default", "actions", "gotos", "contextual")
    default: int
    """The move if the state has only one reduction and no `actions` to choose from, else 0."""
    actions: dict[str, int]
    gotos: dict[str, int]

    def __init__(self, grammar: "Grammar", packed: bytes) -> None:
        self.grammar = grammar
        self.default, self.actions, self.gotos, prioritised = marshal.loads(packed)
        self.contextual = [(each, grammar.matcher(each)) for each in prioritised if not self.default]
        """The terminals with a priority that it accepts."""

    def accepts(self, word: str) -> bool:
        """Whether `word` is one of the literals, or starts with one of the contextual terminals."""
        return word in self.actions or any(match(word, 0, len(word)) for _, match in self.contextual)


class Production:
    __slots__ = ("grammar", "symbol", "length", "action", "children", "spliced")
    symbol: str
    length: int
    action: str
    """The name to build it by. It is empty for `?rule` with one child, and `_` for `_rule`."""
    children: tuple[int, ...]
    """Which of the `length` matched symbols are passed on."""
    spliced: tuple[int, ...]
    """Those of them that are lists to pass on item by item."""

    def __init__(self, grammar: "Grammar", packed: bytes) -> None:
        self.grammar = grammar
        self.symbol, self.length, self.action, self.children, self.spliced = marshal.loads(packed)


class _Moves(dict[int, Any]):
    """The `LalrState` or `Production` that each move means, unpacked on first use."""

    def __init__(self, grammar: "Grammar", states: list[bytes], productions: list[bytes]) -> None:
        self._grammar = grammar
        self._states = states
        self._productions = productions

    def __missing__(self, move: int) -> LalrState | Production:
        if move < 0:
            self[move] = production = Production(self._grammar, self._productions[~move])
            return production
        self[move] = state = LalrState(self._grammar, self._states[move])
        return state


class Grammar:
    """mlir.lark, with the forms of `dialect` if there is one."""

    def __init__(self, dialect: Dialect | None) -> None:
        self.dialect = dialect
        if dialect:
            dialect.load("forms")
        self._tables = tables = load_tables(dialect)
        self.moves = _Moves(self, tables["states"], tables["productions"])
        blank = f"(?:{'|'.join(tables['ignored'])})*"
        punctuation = _any_of(tables["punctuation"])
        groups = [punctuation, *(tables["patterns"][token] for token in tables["tokens"]), r"\Z", r"[\s\S]"]
        self.skip: Matcher = re.compile(blank).match
        self.scan: Matcher = re.compile(f"{blank}(?:{'|'.join(f'({group})' for group in groups)})").match
        """Matches the next token, of the terminals that are tried in every state."""
        self.terminals: list[str] = ["", "", *tables["tokens"], END, ""]
        """The terminal that each group of `scan` means."""

    def ends(self, symbol: str) -> tuple[LalrState, LalrState]:
        """The first and the last state for a start symbol."""
        first, last = self._tables["ends"][symbol]
        return self.moves[first], self.moves[last]

    @property
    def entry(self) -> LalrState:
        """The state in which a custom op is taken over from another grammar."""
        state: LalrState = self.moves[self._tables["entry"]]
        return state

    @cached_property
    def first(self) -> dict[str, list[str]]:
        """The terminals that each rule can start with."""
        first: dict[str, list[str]] = marshal.loads(self._tables["first"])
        return first

    def matcher(self, terminal: str) -> Matcher:
        if terminal == HEX_STRING:
            return _match_hex_string
        return re.compile(self._tables["patterns"][terminal]).match


def _any_of(words: Sequence[str]) -> str:
    """A pattern for the longest that matches. The single characters are a set, which `re` is quicker with."""
    longer = sorted((word for word in words if len(word) > 1), key=len, reverse=True)
    characters = "".join(word for word in words if len(word) == 1)
    return "|".join([*map(re.escape, longer), f"[{re.escape(characters)}]"])


def _match_hex_string(text: str, start: int, limit: int) -> re.Match[str] | None:
    """What the grammar's pattern matches. On a large constant, `find` is ten times as quick as `re`."""
    if not text.startswith('"0x', start, limit):
        return None
    end = text.find('"', start + 1, limit)
    return None if end < 0 or text[end - 1] == "\\" else re.compile("(?s).*").match(text, start, end + 1)


_load = cache(Grammar)


def builtin_grammar() -> Grammar:
    return _load(None)


@by_name
def grammar_of(name: str) -> Grammar | None:
    """The grammar of the dialect so named, if it has custom syntax."""
    dialect = find_dialect(name)
    owner = dialect and (dialect.forms_of or dialect)
    return _load(owner) if owner and owner.has_grammar() else None


@by_name
def entry_for(word: str) -> LalrState | None:
    """The state in which to read the custom op that starts with `word`, if there is such an op."""
    prefix, dot, _ = word.partition(".")
    for name in [prefix] if dot else _DEFAULT_DIALECTS:
        if (grammar := grammar_of(name)) and grammar.entry.accepts(word):
            return grammar.entry
    return None
