"""Say what is wrong with a malformed row. `rows.py` reads rows quickly, and trusts them to be well formed."""

import re
from collections.abc import Iterable

from tfopt.errors import Error, suggestion
from tfopt.opdefs.rows import ACTIONS, AttributeInfo, Effect, Interface, OpInfo
from tfopt.opdefs.tables import Table
from tfopt.opdefs.traits import Trait
from tfopt.opdefs.verifier.attribute_kinds import attribute_kind, kind_names
from tfopt.opdefs.verifier.type_constraints import constraint_names, type_constraint

_NOTATION = "NAME (OPERANDS) -> (RESULTS) {ATTRIBUTES} [REGIONS] FACTS"
_GROUPS = r"((?:[^()]|\([^()]*\))*)"
_ROW = rf"\({_GROUPS}\) -> \({_GROUPS}\)(?: \{{(.*?)\}})?(?: \[([^]]*)\])?((?: [^ ]+)*)"
_GROUP = r"\w+(?:\.\.\.)?: [\w|.]+(?: \w+\(\w+\))*"
_ATTRIBUTE = r"[\w.]+\??: [^ ]+(?: :?= .+)?"
_FACT = r"[\w.]+=\w+\(\w+\)|\w+\([\w,.]*\)|\w+(?:<[^<>]+>)?"

_DERIVATIONS = ("type", "types", "shape", "shapes", "count", "held_type", "held_shape")
_INTERFACES = {
    "call": "call(FUNCTION_ATTRIBUTE,OPERANDS)",
    "branch": "branch(OPERANDS,FUNCTION_ATTRIBUTES...), or branch() with regions",
    "loop": "loop(OPERANDS,CONDITION_ATTRIBUTE,BODY_ATTRIBUTE), or loop(OPERANDS) with two regions",
    "wrapper": "wrapper(), with one region",
}


class _Fault(Error):
    """What is wrong, worded to follow "the row of 'name'"."""


def check_table(dialect: str, table: Table, own_constraints: Iterable[str] = ()) -> None:
    """Raise an `Error` that names the first malformed line."""
    own = [f"{dialect}.{name}" for name in own_constraints]
    seen: set[str] = set()
    for number, line in enumerate(table.lines(), 1):
        if not line.strip() or line.startswith("#") or re.fullmatch(r"\[\w+\]", line):
            continue
        name, _, row = line.partition(" ")
        place = f"{table.path}:{number}" if table.path else f"line {number} of the rows of '{dialect}'"
        try:
            _require(
                not re.search(r"^\s|\t| $", line), "must be spaced by single spaces, with none at its ends"
            )
            _require(re.fullmatch(rf"{re.escape(dialect)}\.[\w.$]+", name), f"must start '{dialect}.NAME '")
            _require(name not in seen, "is the second of that name")
            _check_row(name, row, own)
        except _Fault as fault:
            raise Error(f"{place}: the row of '{line.split()[0]}' {fault}") from None
        except Error as error:
            raise Error(f"{place}: {error}") from None
        seen.add(name)


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise _Fault(fault)


def _require_known(what: str, word: str, known: Iterable[str]) -> None:
    known = list(known)
    if word not in known:
        hint = suggestion(word, known) or f"; there are: {', '.join(known) or 'none'}"
        raise _Fault(f"has the unknown {what} '{word}'{hint}")


def _check_row(name: str, row: str, own_constraints: list[str]) -> None:
    if not row.startswith("("):
        _require(re.fullmatch(r"(?>(?:\w+(?:<[^<>]+>)? ?)*)", row), f"does not read as {_NOTATION}")
        row = f"() -> () {row}".rstrip()
    parts = re.fullmatch(_ROW, row)
    if parts is None:
        raise _Fault(f"does not read as {_NOTATION}, with single spaces")
    operands, results, attributes, regions, facts = parts.groups("")
    _check_items(operands, _GROUP, "an operand is written 'x: f32' or 'xs...: f32'")
    _check_items(results, _GROUP, "a result is written 'y: f32' or 'ys...: f32'")
    _check_items(attributes, _ATTRIBUTE, "an attribute is written 'n: int', 'n?: int' or 'n: int = 0'")
    _check_items(regions, r"\w+(?:\.\.\.)?", "a region is written 'body' or 'branches...'")
    _check_items(", ".join(facts.split()), _FACT, f"a fact has no spaces in it, and a row is {_NOTATION}")
    for text in filter(None, attributes.split(", ")):
        _check_attribute(AttributeInfo(text))
    _check_meaning(OpInfo(name, row), own_constraints)


def _check_items(items: str, pattern: str, rule: str) -> None:
    for item in items.split(", ") if items else ():
        _require(re.fullmatch(pattern, item), f"has '{item}', but {rule}")


def _check_attribute(attribute: AttributeInfo) -> None:
    if not attribute.kind.startswith(("one_of(", "struct(", "enum(", "enums(")):
        kind, _, least = attribute.kind.partition(">=")
        _require_known("attribute kind", kind, kind_names())
        _require(re.fullmatch(r"(-?[0-9]+)?", least), f"has the bound '{least}', which is no integer")
    wording, accepts = attribute_kind(attribute.kind)
    try:
        fits = attribute.default is None or accepts(attribute.default)
    except ValueError:
        fits = False
    _require(fits, f"has a default for '{attribute.name}' that is no {wording}")


def _check_meaning(info: OpInfo, own_constraints: list[str]) -> None:
    groups = [*info.operands, *info.results]
    names = [group.name for group in groups]
    for group in groups:
        _check_effects(group.effects)
        if group.constraint in own_constraints:
            continue
        for word in group.constraint.split("|"):
            _require_known("type constraint", word, constraint_names())
        try:
            type_constraint(group.constraint)
        except KeyError as error:
            raise _Fault(f"joins {error} to other constraints, but that one stands alone") from None
    _check_effects(info.effects)
    for how, source in info.derived.values():
        _require_known("derivation", how, _DERIVATIONS)
        _require_known("operand or result", source, names)
    for trait in (Trait.EndsWith, Trait.HasParent):
        _require(info.traits.get(trait) != (), f"has {trait} without an op's name, as in {trait}<func.func>")
    if info.interface:
        _check_interface(info, info.interface)


def _check_effects(effects: Iterable[Effect]) -> None:
    for action, _ in effects:
        _require_known("effect", action, ACTIONS)


def _check_interface(info: OpInfo, interface: Interface) -> None:
    kind, group, attributes = interface
    usage = f"write {_INTERFACES[kind]}"
    operands = [each.name for each in info.operands]
    is_swapped = (
        group not in operands and group in info.attributes and not set(attributes).isdisjoint(operands)
    )
    _require(not is_swapped, f"has the arguments of '{kind}' swapped; {usage}")
    _require(not group or group in operands, f"hands on '{group}', which is none of its operands; {usage}")
    for name in attributes:
        _require(name in info.attributes, f"calls '{name}', which is none of its attributes; {usage}")
    is_indirect = any(each.constraint == "Function" for each in info.operands)
    fits = {
        "call": len(attributes) == 1 or (not attributes and is_indirect),
        "branch": attributes or info.regions,
        "loop": len(attributes or info.regions) == 2,
        "wrapper": not attributes and len(info.regions) == 1,
    }
    _require(fits[kind], f"does not fit its '{kind}'; {usage}")
