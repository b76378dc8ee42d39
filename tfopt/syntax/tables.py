"""Have lark make a grammar's parse tables, in the form in which they are stored.

A dialect's tables are those of mlir.lark with the dialect's file added. A run visits few of their states, so
each state and production is stored as bytes of its own, to be unpacked when it is first reached.
This module imports nothing from tfopt, so that the wheel's build hook can run it alone.
"""

import marshal
import os
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

STARTS = ("file", "type", "attribute", "op_attributes", "trailing_location")

END = "<$END>"
HAND_OVER = "<_HAND_OVER>"
"""Two terminals with no text. A literal terminal is known by its text, and any other by `<NAME>`."""

PLACEHOLDER = -1
"""In a production's `children`: an optional part that is absent."""

_HERE = os.path.dirname(os.path.abspath(__file__))


def builtin_grammar_path() -> str:
    shipped = os.path.join(_HERE, "mlir.lark")
    return shipped if os.path.exists(shipped) else os.path.join(_HERE, "..", "..", "grammar", "mlir.lark")


@cache
def common_checksum() -> int:
    """Of what all tables depend on."""
    with open(builtin_grammar_path(), "rb") as grammar, open(__file__, "rb") as maker:
        return zlib.crc32(grammar.read() + maker.read())


def _checksum(forms: bytes, packed: bytes) -> bytes:
    return zlib.crc32(packed, zlib.crc32(forms, common_checksum())).to_bytes(4, "little")


def unpack(data: bytes, forms: bytes) -> dict[str, Any] | None:
    """What `make(forms)` has packed, or None if `data` is stale or damaged."""
    packed = data[4:]
    return marshal.loads(packed) if packed and data.startswith(_checksum(forms, packed)) else None


def make(forms: bytes, name: str = "forms.lark") -> bytes:
    """The contents of the tables file for a dialect's grammar. With an empty one, those for mlir.lark."""
    packed = marshal.dumps(_analyse(forms.decode("utf-8-sig"), name), 4)
    return _checksum(forms, packed) + packed


def _analyse(forms: str, name: str) -> dict[str, Any]:
    """`tfopt.syntax.grammars` explains the parts."""
    from lark.common import ParserConf
    from lark.load_grammar import GrammarBuilder
    from lark.parsers.lalr_analysis import LALR_Analyzer, Shift

    builder: Any = GrammarBuilder()
    with open(builtin_grammar_path(), encoding="utf-8") as stream:
        builder.load_grammar(stream.read(), "mlir.lark")
    builder.load_grammar(forms, name)
    defined, rules, ignored = builder.build().compile(list(STARTS), set())
    analyzer: Any = LALR_Analyzer(ParserConf(rules, {}, list(STARTS)))
    analyzer.compute_lalr()
    table = analyzer.parse_table

    terminals = [terminal for terminal in defined if terminal.name not in ignored]
    keys = {t.name: t.pattern.value if t.pattern.type == "str" else f"<{t.name}>" for t in terminals}
    keys |= {"$END": END, "_HAND_OVER": HAND_OVER}
    patterns = {keys[t.name]: t.pattern.to_regexp() for t in terminals if t.pattern.type != "str"}
    prioritised = [keys[t.name] for t in terminals if t.priority and keys[t.name] in patterns]
    numbers = {rule: number for number, rule in enumerate(rules)}

    states = []
    for _, row in sorted(table.states.items()):
        moves = {str(name): to if kind is Shift else ~numbers[to] for name, (kind, to) in sorted(row.items())}
        actions = {keys[name]: move for name, move in moves.items() if name in keys}
        gotos = {name: move for name, move in moves.items() if name not in keys}
        default = min(*actions.values(), 0) if len(set(actions.values())) == 1 else 0
        states.append((default, {} if default else actions, gotos, [t for t in prioritised if t in actions]))
    first = {
        str(symbol.name): sorted(keys[terminal.name] for terminal in first)
        for symbol, first in analyzer.FIRST.items()
        if not symbol.is_term and not symbol.name.startswith(("__", "$"))
    }
    return {
        "states": [marshal.dumps(state, 4) for state in states],
        "productions": [marshal.dumps(_production(rule), 4) for rule in rules],
        "first": marshal.dumps(first, 4),
        "ends": {start: (table.start_states[start], table.end_states[start]) for start in STARTS},
        "entry": table.states[table.start_states["file"]]["_HAND_OVER"][1],
        "patterns": patterns,
        "tokens": [key for key in patterns if key not in prioritised],
        "punctuation": sorted(k for k in keys.values() if k not in patterns and not any(map(str.isalpha, k))),
        "ignored": [terminal.pattern.to_regexp() for terminal in defined if terminal.name in ignored],
    }


def _production(rule: Any) -> tuple[str, int, str, tuple[int, ...], tuple[int, ...]]:
    name = str(rule.origin.name)
    children = tuple(_children(rule))
    spliced = tuple(i for i, part in enumerate(rule.expansion) if not part.is_term and part.name[0] == "_")
    if name.startswith("_"):
        action = "_"
    elif rule.options.expand1 and not rule.alias and len(children) == 1 and not spliced:
        action = ""
    else:
        action = str(rule.alias or name)
    return name, len(rule.expansion), action, children, spliced


def _children(rule: Any) -> Iterator[int]:
    symbols = enumerate(rule.expansion)
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            yield PLACEHOLDER
            continue
        index, symbol = next(symbols)
        if rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            yield index
