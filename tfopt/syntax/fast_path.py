"""Read ops that fill one line each, without the grammar's token-by-token cost.

A model has many ops but few distinct texts after their operands. One regular expression splits a line; the
grammar parses each distinct attribute dictionary and type once; and the result is remembered. A line that
is unusual or wrong in any way is declined, so the grammar alone defines the syntax and reports all errors.
"""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from tfopt.ir import (
    CONTROL,
    NO_ATTRIBUTES,
    Attribute,
    Block,
    Diagnostic,
    DictAttr,
    FunctionType,
    Operation,
    Signature,
    Type,
    Value,
    Where,
)
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.fast_constructors import append_new, make_op, wrap_in_island
from tfopt.ir.nesting import MAX_DEPTH
from tfopt.opdefs import is_known_dialect
from tfopt.syntax.generic_form import merge_attributes
from tfopt.syntax.repeated_headers import RepeatedHeaders
from tfopt.syntax.scopes import Name

if TYPE_CHECKING:
    from tfopt.syntax.parser import Parser

_VALUE = r"%(?:[0-9]++|[A-Za-z_$.-][0-9A-Za-z_$.-]*+)"
_match_line = re.compile(
    rf"""
    [ \t\r]*+\n[ \t\r\n]*+
    (?: ({_VALUE}) (?: [ ]= | ,[ ]({_VALUE})[ ]= | ([:,][^=]*)[ ]= ) [ ] | )  # one result, two, or others
    (?: | tf_executor\.island (\([^)]*+\)|) [ ]wraps[ ] )                     # the controls of an island
    ("[^"]*+") \(([^)]*+)\)                 # name and operands
    ([^\n]{{0,50000}}+)                      # attributes, type and location, short of a large constant
    (?=\n[ \t\r\n]*+[%"}}^a-km-z])          # the next line cannot continue this op
    """,
    re.VERBOSE,
).match
_match_terminator = re.compile(
    r"\s*+(return|tf_executor\.fetch|tf_executor\.yield|tf_device\.return)"
    r"(?: (%[^:\n]*+): ([^\r\n]*+))?(?=\s*+})",
    re.ASCII,
).match
_is_plain_name = re.compile(r'"[\w.]+"', re.ASCII).fullmatch
_compiled = cache(re.compile)
"""For the patterns below, which a small file seldom needs, and which take a millisecond each to compile."""
_END_OF_FUNCTION = r"[ \t\r\n]*+}(?=[ \t\r\n]*+(?:func\.func|}|\Z))"
_GROUP = rf"({_VALUE})(?::([0-9]{{1,9}}))?"
_NEXT_NAME = rf", ({_VALUE})"
_SMALL_CONSTANT = r" <{value = (dense<[-+., \[\]0-9e]{1,200}> : tensor<\w+>)}>( {.*|)"

_LONGEST_REMEMBERED = 4000
_LONGEST_FUNCTION = 20_000
"""The grammar reads a declined function again. Beside a longer body, its header costs nothing."""


class _Declined(Exception):
    pass


class FastPath:
    def __init__(self, parser: "Parser") -> None:
        self._parser = parser
        self.headers = RepeatedHeaders(parser.source)
        self._terminators: dict[tuple[str, str], Signature] = {}
        self._signatures: dict[tuple[str, str], Signature] = {}
        self._parsed: dict[tuple[str, str], Any] = {}

    def read(self, offset: int) -> int:
        """Append ops from `offset` on to the current block, and return where the last of them ends."""
        scopes = self._parser.scopes
        offset = self._read_lines(offset, self._parser.limit, scopes.block, scopes.values)
        if not scopes.values and not scopes.awaited:
            while end := self._read_function(offset):
                offset = end
        return offset

    def _read_function(self, offset: int) -> int | None:
        """Take a short function whole, if it has a familiar header and only usual lines."""
        parser = self._parser
        header = self.headers.read(offset, parser.limit)
        if header is None:
            return None
        expanded = parser.aliases.expansion
        function, values, start = header
        parser.depth += 1
        end = self._read_lines(start, min(parser.limit, start + _LONGEST_FUNCTION), function.body, values)
        parser.depth -= 1
        brace = _compiled(_END_OF_FUNCTION).match(parser.text, end, parser.limit)
        if brace is None or end == start:
            parser.aliases.expansion = expanded
            return None
        parser.scopes.block.append(function)
        return brace.end()

    def _read_lines(self, offset: int, limit: int, block: Block, values: dict[str, Value]) -> int:
        parser = self._parser
        text = parser.text
        source = parser.source
        awaited = parser.scopes.awaited
        ops: list[Operation] = []
        with suppress(_Declined):
            while True:  # Python 3.11 optimises no loop that has a condition
                line = _match_line(text, offset, limit)
                if line is None:
                    break
                first, second, others, controls, name, uses, tail = line.groups()
                where: Where = (source, line.start(5))
                signature = self._signatures.get((name, tail))
                if signature is None:
                    signature, where = self._learn(name, tail, line.start(7), where)
                operands = _find_operands(values, uses, signature.operand_types)
                has_one_result = len(signature.result_types) == 1
                if has_one_result and first and not (second or others) and controls is None:
                    if first in values or first in awaited:
                        break
                    op = make_op(signature, operands, where)
                    values[first] = op.results[0]
                elif has_one_result and second and controls is not None:
                    if first in values or first in awaited or first == second:
                        break
                    if second in values or second in awaited:
                        break
                    waits_for = _find_controls(values, controls) if controls else []
                    op = wrap_in_island(make_op(signature, operands, where), waits_for)
                    values[first], values[second] = op.results
                else:
                    count = len(signature.result_types) + (controls is not None)
                    names = _name_results(first, second, others, count)
                    if not (values.keys().isdisjoint(names) and awaited.keys().isdisjoint(names)):
                        break
                    waits_for = _find_controls(values, controls) if controls else []
                    op = make_op(signature, operands, where)
                    if controls is not None:
                        op = wrap_in_island(op, waits_for)
                    values.update(zip(names, op.results, strict=False))
                ops.append(op)
                offset = line.end()
            if line := _match_terminator(text, offset, limit):
                ops.append(self._terminator(line, values))
                offset = line.end()
        append_new(block, ops)
        return offset

    def read_twins(self, after_name: int) -> list[Name]:
        """Read on over list items that repeat the last one but for its name, and return their names."""
        parser, names = self._parser, []
        text = parser.text
        rest = f"{parser.text[after_name : parser.end]},"
        while rest[0] == ":" and "distinct" not in rest:
            item = _compiled(_NEXT_NAME).match(text, parser.end, parser.limit)
            if item is None or not text.startswith(rest, item.end(), parser.limit):
                break
            names.append(Name(item[1], item.start(1)))
            parser.end = item.end() + len(rest) - 1
        return names

    def _terminator(self, line: re.Match[str], values: dict[str, Value]) -> Operation:
        """`return %a, %b : T, U`, which in a model has thousands of values but few distinct types."""
        name, uses, listed = line.groups("")
        signature = self._terminators.get((name, listed))
        if signature is None:
            expanded = self._parser.aliases.expansion
            types = []
            offset = line.start(3)
            for word in listed.split(", ") if uses else ():
                types.append(self._parse("type", word, offset))
                offset += len(word) + 2
            signature = Signature(
                "func.return" if name == "return" else name, NO_ATTRIBUTES, tuple(types), ()
            )
            if self._is_short(listed, expanded):
                self._terminators[name, listed] = signature
        operands = _find_operands(values, uses.removesuffix(" "), signature.operand_types)
        return make_op(signature, operands, (self._parser.source, line.start(1)))

    def _learn(self, name: str, tail: str, offset: int, where: Where) -> tuple[Signature, Where]:
        """Make sense of what follows the operands, which is `tail` and starts at `offset`."""
        key = tail
        tail = tail.rstrip(" \t\r")
        if tail.endswith(")") and (at := tail.find(" loc(", max(tail.rfind(") -> "), 0))) >= 0:
            where = self._parse("trailing_location", tail[at:], offset + at, remember=False)
            key = tail = tail[:at]
        expanded = self._parser.aliases.expansion
        signature = self._signatures.get((name, key)) or self._parse_signature(name, tail, offset)
        if self._is_short(key, expanded):
            self._signatures[name, key] = signature
        return signature, where

    def _parse_signature(self, token: str, tail: str, offset: int) -> Signature:
        name = token[1:-1]
        colon = tail.rfind(" : (")
        if colon < 0 or not _is_plain_name(token):
            raise _Declined
        if not (self._parser.allow_unregistered_dialects or is_known_dialect(name.partition(".")[0])):
            raise _Declined
        properties, attributes = self._parse_attributes(tail[:colon], offset)
        type = self._parse_function_type(tail[colon + 3 :], offset + colon + 3)
        merged = merge_attributes(name, properties, attributes, len(type.inputs))
        if merged is None:
            raise _Declined
        return Signature(name, merged[0], type.inputs, type.results, merged[1])

    def _parse_attributes(self, text: str, offset: int) -> tuple[Attribute | None, DictAttr | None]:
        """Most distinct texts are those of small constants, of which only the value is new."""
        constant = _compiled(_SMALL_CONSTANT).fullmatch(text) if text.startswith(" <{value = ") else None
        if constant is None or self._parser.depth > MAX_DEPTH // 2:  # two of its brackets go uncounted
            return self._parse("op_attributes", text, offset)  # type: ignore[no-any-return]
        value = self._parse("attribute", constant[1], offset + constant.start(1))
        _, attributes = self._parse("op_attributes", constant[2], offset + constant.start(2))
        return DictAttr({"value": value}), attributes

    def _parse_function_type(self, text: str, offset: int) -> FunctionType:
        """Put it together from types that were seen before, or else parse it and remember its types."""
        inputs, _, results = text[1:].partition(") -> ")
        if results.startswith("(") and results.endswith(")"):
            results = results[1:-1]
        elif ", " in results or not results:
            results = "?"  # not a list of types
        lists = [part.split(", ") if part else [] for part in (inputs, results)]
        try:
            return FunctionType(*([self._parsed["type", word] for word in words] for words in lists))
        except KeyError:
            type = self._parse("type", text, offset)
        if not isinstance(type, FunctionType):
            raise _Declined
        for item in (*type.inputs, *type.results):
            if not isinstance(item, FunctionType) and (word := str(item)) in text and "distinct" not in word:
                self._parsed["type", word] = item
        return type

    def _parse(self, symbol: str, text: str, offset: int, remember: bool = True) -> Any:
        if (symbol, text) in self._parsed:
            return self._parsed[symbol, text]
        parser = self._parser
        saved = parser.start, parser.end, parser.depth
        expanded = parser.aliases.expansion
        try:
            with reporting_to(lambda _: None):
                value = parser.run(symbol, offset, offset + len(text))
            if parser.end != offset + len(text):  # a comment hides the rest of the line
                raise _Declined
        except Diagnostic:
            raise _Declined from None
        finally:
            parser.start, parser.end, parser.depth = saved
        if remember and self._is_short(text, expanded):
            self._parsed[symbol, text] = value
        return value

    def _is_short(self, text: str, expanded_before: int) -> bool:
        """Whether to remember a text. Each use of a large alias must count towards the limit on those."""
        return len(text) + self._parser.aliases.expansion - expanded_before <= _LONGEST_REMEMBERED


def _find_operands(values: dict[str, Value], uses: str, types: tuple[Type, ...]) -> list[Value]:
    """The values that `uses` names, which must have these types. One or two need no loop."""
    if not uses:
        if not types:
            return []
    elif len(types) == 1:
        if (only := values.get(uses)) is not None and only._type is types[0]:
            return [only]
    elif len(types) == 2:
        first, _, second = uses.partition(", ")
        left, right = values.get(first), values.get(second)
        if left is not None and right is not None and left._type is types[0] and right._type is types[1]:
            return [left, right]
    operands = _find_all(values, uses)
    if tuple([operand._type for operand in operands]) != types:
        raise _Declined
    return operands


def _find_controls(values: dict[str, Value], bracketed: str) -> list[Value]:
    return _find_operands(values, bracketed[1:-1], (CONTROL,) * (bracketed.count(",") + 1))


def _find_all(values: dict[str, Value], uses: str) -> list[Value]:
    keys = uses.split(", ")
    if "#" in uses:
        keys = [key.removesuffix("#0") if key.count("#") == 1 else key for key in keys]
    try:
        return [values[key] for key in keys]
    except KeyError:
        raise _Declined from None


def _name_results(first: str | None, second: str | None, others: str | None, count: int) -> list[str]:
    """The key of each result in the scope. There are none if the results are not named."""
    if first is None:
        return []
    names = _expand_groups(first + others, count) if others else [first, second] if second else [first]
    if not len(names) == len(set(names)) == count:
        raise _Declined
    return names


def _expand_groups(groups: str, most: int) -> list[str]:
    """`%a:2, %b`  ->  `%a`, `%a#1`, `%b`"""
    names: list[str] = []
    for group in groups.split(", "):
        match = _compiled(_GROUP).fullmatch(group)
        if match is None or not 0 < (size := int(match[2] or 1)) <= most - len(names):
            raise _Declined
        names += [match[1], *(f"{match[1]}#{number}" for number in range(1, size))]
    return names
