"""The parse tables that lark makes from the grammar, kept in a file because making them takes seconds.

A wheel ships the file. In a checkout it is made again whenever the grammar or this module changes.
This module imports nothing from tfopt at the top, so that the wheel's build hook can run it alone.
"""

import marshal
import os
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

STARTS = ("file", "type", "attribute", "op_attributes", "trailing_location")
END = "<$END>"

PLACEHOLDER = -1
"""In a production's `children`: an optional part that is absent."""

_HERE = os.path.dirname(os.path.abspath(__file__))
_SHIPPED = os.path.join(_HERE, "mlir.tables")


class Production(NamedTuple):
    symbol: str
    length: int
    action: str
    """The name to build it by. It is empty for `?rule` with one child, and `_` for `_rule`."""
    children: tuple[int, ...]
    """Which of the `length` matched symbols are passed on."""
    spliced: tuple[int, ...]
    """Those of them that are lists to pass on item by item."""


class Tables(NamedTuple):
    """A literal terminal is known by its text, and any other by `<NAME>`."""

    actions: list[dict[str, int]]
    """For each state and terminal: the state to shift to, or `~production` to reduce by."""
    defaults: list[int]
    """For each state: `~production` if that is all that it can do, else 0."""
    gotos: list[dict[str, int]]
    contextual: list[tuple[str, ...]]
    """For each state: the terminals with a priority that it accepts."""
    productions: list[Production]
    ends: dict[str, tuple[int, int]]
    """The first and last state for each start symbol."""
    patterns: dict[str, str]
    tokens: list[str]
    """The terminals that are tried in every state, in order."""
    punctuation: list[str]
    ignored: list[str]
    first: dict[str, list[str]]
    """The terminals that each rule can start with."""


def grammar_path() -> str:
    shipped = os.path.join(_HERE, "mlir.lark")
    return shipped if os.path.exists(shipped) else os.path.join(_HERE, "..", "..", "grammar", "mlir.lark")


def _fingerprint() -> bytes:
    with open(grammar_path(), "rb") as grammar, open(__file__, "rb") as maker:
        return zlib.crc32(grammar.read() + maker.read()).to_bytes(4, "little")


@cache
def load() -> Tables:
    try:
        with open(_SHIPPED, "rb") as stream:
            data = stream.read()
    except OSError:
        data = b""
    if not data.startswith(_fingerprint()):
        from contextlib import suppress

        from tfopt.errors import Error
        from tfopt.files import write_bytes

        data = serialize()
        with suppress(Error):  # a read-only checkout still works
            write_bytes(_SHIPPED, [data])
    tables = Tables(*marshal.loads(data[4:]))
    return tables._replace(productions=list(map(Production._make, tables.productions)))


def serialize() -> bytes:
    """Have lark analyse the grammar, and return the contents of the tables file."""
    tables = _analyse()
    plain = tables._replace(productions=list(map(tuple, tables.productions)))  # type: ignore[arg-type]
    return _fingerprint() + marshal.dumps(tuple(plain), 4)


def _analyse() -> Tables:
    from lark import Lark
    from lark.common import ParserConf
    from lark.parsers.lalr_analysis import LALR_Analyzer, Shift

    with open(grammar_path(), encoding="utf-8") as stream:
        lark = Lark(stream.read(), parser="lalr", start=list(STARTS), maybe_placeholders=True)
    analyzer: Any = LALR_Analyzer(ParserConf(lark.rules, {}, list(STARTS)))
    analyzer.compute_lalr()
    table = analyzer.parse_table

    terminals = [terminal for terminal in lark.terminals if terminal.name not in lark.ignore_tokens]
    keys = {t.name: t.pattern.value if t.pattern.type == "str" else f"<{t.name}>" for t in terminals}
    keys["$END"] = END
    patterns = {keys[t.name]: t.pattern.to_regexp() for t in terminals if t.pattern.type != "str"}
    prioritised = [keys[terminal.name] for terminal in terminals if terminal.priority]
    numbers = {rule: number for number, rule in enumerate(lark.rules)}

    actions, gotos = [], []
    for _, row in sorted(table.states.items()):
        moves = {str(name): to if kind is Shift else ~numbers[to] for name, (kind, to) in row.items()}
        actions.append({keys[name]: move for name, move in moves.items() if name in keys})
        gotos.append({name: move for name, move in moves.items() if name not in keys})
    return Tables(
        actions=_shared(actions),
        defaults=[min(*row.values(), 0) if len(set(row.values())) == 1 else 0 for row in actions],
        gotos=_shared(gotos),
        contextual=[tuple(key for key in prioritised if key in row) for row in actions],
        productions=[_production(rule) for rule in lark.rules],
        ends={start: (table.start_states[start], table.end_states[start]) for start in STARTS},
        patterns=patterns,
        tokens=[key for key in patterns if key not in prioritised],
        punctuation=[key for key in keys.values() if key not in patterns and not any(map(str.isalpha, key))],
        ignored=[t.pattern.to_regexp() for t in lark.terminals if t.name in lark.ignore_tokens],
        first={
            str(symbol.name): sorted(keys[terminal.name] for terminal in first)
            for symbol, first in analyzer.FIRST.items()
            if not symbol.is_term and not symbol.name.startswith(("_", "$"))
        },
    )


def _shared(rows: list[dict[str, int]]) -> list[dict[str, int]]:
    """Make equal rows one object, which is then stored and loaded once."""
    known: dict[frozenset[tuple[str, int]], dict[str, int]] = {}
    return [known.setdefault(frozenset(row.items()), row) for row in rows]


def _production(rule: Any) -> Production:
    name = str(rule.origin.name)
    children = tuple(_children(rule))
    spliced = tuple(i for i, part in enumerate(rule.expansion) if not part.is_term and part.name[0] == "_")
    if name.startswith("_"):
        action = "_"
    elif rule.options.expand1 and not rule.alias and len(children) == 1 and not spliced:
        action = ""
    else:
        action = str(rule.alias or name)
    return Production(name, len(rule.expansion), action, children, spliced)


def _children(rule: Any) -> Iterator[int]:
    symbols = enumerate(rule.expansion)
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            yield PLACEHOLDER
            continue
        index, symbol = next(symbols)
        if rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            yield index
