"""Our driver, going from one dialect's tables to another's, gives the trees of lark's own parser."""

import random
import re
from functools import cache
from pathlib import Path

import pytest
from lark import Lark, LarkError, Tree

import tfopt
from tfopt.ir.locations import Source
from tfopt.ir.nesting import room_to_recurse
from tfopt.opdefs.dialect import all_dialects
from tfopt.syntax import SPLIT_MARKER, tables
from tfopt.syntax.driver import Driver
from tfopt.syntax.grammars import grammar_of

LIT = Path(__file__).parents[1] / "lit"
DIALECTS = [dialect for dialect in all_dialects() if dialect.is_ours and dialect.has_grammar()]

SPELLINGS = {
    "ARITH_NAME": ["arith.addi", "arith.cmpf"],
    "BANG_ID": ["!alias", "!other.type"],
    "BARE_ID": ["word", "a.b"],
    "BLOCK_ID": ["^bb0"],
    "DIMENSIONS": ["2x", "?x3x", "*x"],
    "FLOAT": ["1.5", "2.0e-3"],
    "HASH_ID": ["#alias", "#other.attribute"],
    "HEX_STRING": ['"0x01FF"'],
    "INTEGER": ["7", "0x1F"],
    "OPAQUE_TEXT": ["a = 1, b -> c"],
    "RESULT_NUMBER": ["#1"],
    "SCALAR_TYPE": ["i1", "f32", "index"],
    "SHAPE": ["*", "2x?"],
    "STRING": ['"text"', r'"a\"b"'],
    "SYMBOL_ID": ["@f", '@"a b"'],
    "VALUE_ID": ["%0", "%x"],
}


class TreeDriver(Driver):
    def action(self, production):
        return lambda _, *children: Tree(production.action, list(children))


@cache
def lark():
    """lark's parser for one grammar that holds every dialect's forms."""
    texts = [Path(tables.builtin_grammar_path()).read_bytes(), *(each.grammar_text() for each in DIALECTS)]
    return Lark(b"\n".join(texts).decode(), parser="lalr", start="file", maybe_placeholders=True)


@cache
def dialect_type_rules():
    """Outside its own ops, a dialect's type is first a `dialect_type`, and only then read by the dialect."""
    texts = b"\n".join(each.grammar_text() for each in DIALECTS).decode()
    return {"dialect_type", *re.findall(r"%extend non_function_type: (\w+)", texts)}


def with_types_as_words(tree):
    for each in tree.iter_subtrees_topdown() if tree else ():
        if each.data in dialect_type_rules():
            each.set("dialect_type", re.findall(r"[\w!.]+", " ".join(each.scan_values(bool))))
    return tree


@room_to_recurse()
def compare(text):
    """Check that both refuse the text or both give one tree, and return whether it parses."""
    source = Source("test", text.encode(errors="surrogateescape"))
    try:
        ours = TreeDriver(source).run("file", 0, len(source.text))
    except tfopt.Diagnostic:
        ours = None
    try:
        theirs = lark().parse(source.text)
    except LarkError:
        theirs = None
    assert with_types_as_words(ours) == with_types_as_words(theirs), text
    return ours is not None


@pytest.mark.parametrize("folder", sorted({path.parent.name for path in LIT.rglob("*.mlir")}))
def test_trees_of_the_lit_tests(folder):
    paths = [path for path in sorted(LIT.rglob("*.mlir")) if path.parent.name == folder]
    for path in paths:
        for part in path.read_text(encoding="utf-8", errors="surrogateescape").split(f"{SPLIT_MARKER}\n"):
            compare(part)


@cache
def expansions():
    """For each rule, its alternatives that can be spelled, each after the least depth of a tree for it."""
    literals = {each.name: [each.pattern.value] for each in lark().terminals if each.pattern.type == "str"}
    words = literals | SPELLINGS
    depths = dict.fromkeys(words, 0)
    found = {}
    while ready := [
        rule
        for rule in lark().rules
        if rule not in found and all(symbol.name in depths for symbol in rule.expansion)
    ]:
        for rule in ready:
            found[rule] = 1 + max((depths[symbol.name] for symbol in rule.expansion), default=0)
            depths.setdefault(rule.origin.name, found[rule])
    rules = {}
    for rule, depth in found.items():
        rules.setdefault(rule.origin.name, []).append((depth, [symbol.name for symbol in rule.expansion]))
    return words, rules


def generate(symbol, room, chance):
    """Random words for a symbol. When `room` runs out, the shallowest alternatives are taken."""
    words, rules = expansions()
    if symbol in words:
        return [chance.choice(words[symbol])]
    limit = max(room, min(depth for depth, _ in rules[symbol]))
    parts = chance.choice([parts for depth, parts in rules[symbol] if depth <= limit])
    return [word for part in parts for word in generate(part, room - 1, chance)]


def test_trees_of_generated_text():
    chance = random.Random(1)
    parsed = 0
    for _ in range(600):
        words = [word for _ in range(2) for word in generate("operation", chance.randint(4, 9), chance)]
        parsed += compare(" ".join(words))
    assert parsed > 400


@pytest.mark.parametrize("dialect", DIALECTS, ids=lambda dialect: dialect.name)
def test_every_action_of_a_dialect_is_a_rule(dialect):
    grammar_of(dialect.name)
    assert dialect.actions
    assert dialect.actions.keys() <= {str(rule.alias or rule.origin.name) for rule in lark().rules}
