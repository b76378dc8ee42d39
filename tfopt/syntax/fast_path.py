"""Read ops that fill one line each, without the grammar's token-by-token cost.

A model has many ops but few distinct texts after their operands. One regular expression splits a line; the
grammar parses each distinct attribute dictionary and type once; and the result is remembered. A line that
is unusual or wrong in any way is declined, so the grammar alone defines the syntax and reports all errors.
"""

import re
from typing import TYPE_CHECKING, Any

from tfopt.dialects import is_known_dialect
from tfopt.ir import CONTROL, Diagnostic, FunctionType, Operation, Signature, Value, Where
from tfopt.ir.diagnostic import reporting_to
from tfopt.syntax.generic import merge_attributes, wrap_in_island
from tfopt.syntax.scopes import Name

if TYPE_CHECKING:
    from tfopt.syntax.parser import Parser

_VALUE = r"%(?:[0-9]+|[A-Za-z_$.-][\w$.-]*)"
_match_line = re.compile(
    rf"""
    [ \t\r]*\n[ \t\r\n]*+
    (?: ({_VALUE}) ( (?::[0-9]{{1,9}})? (?:,[ ]{_VALUE}(?::[0-9]{{1,9}})?)* ) [ ]=[ ] )?  # results
    (?: tf_executor\.island (\([^)\n]*+\)|) [ ]wraps[ ] )?
    "([\w.]++)" \(([^)\n]*+)\)                # name and operands
    ([^\n]{{0,50000}}+) (?=\n)                # attributes, type and location, short of a large constant
    (?=[ \t\r\n]*+[%"}}^a-km-z])              # the next line cannot continue this op
    """,
    re.VERBOSE | re.ASCII,
).match

_is_one_name = re.compile(", [^,:]+").fullmatch
_match_next_name = re.compile(rf", ({_VALUE})", re.ASCII).match

_LONGEST_REMEMBERED = 4000


class _Declined(Exception):
    pass


class FastPath:
    def __init__(self, parser: "Parser") -> None:
        self._parser = parser
        self._signatures: dict[tuple[str, str], Signature] = {}
        self._parsed: dict[tuple[str, str], Any] = {}

    def read(self, offset: int) -> int:
        """Append ops from `offset` on to the current block, and return where the last of them ends."""
        parser = self._parser
        text, limit, source, signatures = parser.text, parser.limit, parser.source, self._signatures
        values, awaited, append = parser.scopes.values, parser.scopes.awaited, parser.scopes.block.append
        find, create = values.__getitem__, Operation.from_signature
        try:
            while line := _match_line(text, offset, limit):
                result, more_results, controls, name, uses, tail = line.groups()
                where: Where = (source, line.start(4) - 1)
                signature = signatures.get((name, tail))
                if signature is None:
                    signature, where = self._learn(name, tail, line.start(6), where)
                try:
                    operands = list(map(find, uses.split(", "))) if uses else []
                except KeyError:
                    operands = self._find_all(uses)
                if tuple([operand._type for operand in operands]) != signature.operand_types:
                    break
                count = len(signature.result_types)
                if controls is None and count == 1 and result and not more_results:
                    if result in values or result in awaited:
                        break
                    op = create(signature, operands, where)
                    values[result] = op.results[0]
                elif controls is not None and count == 1 and result and _is_one_name(more_results):
                    control = more_results[2:]
                    if result in values or control in values or result == control:
                        break
                    if awaited and (result in awaited or control in awaited):
                        break
                    waits_for = self._find_controls(controls[1:-1]) if controls else []
                    op = wrap_in_island(create(signature, operands, where), waits_for)
                    values[result], values[control] = op.results
                else:
                    names = self._name_results(result, more_results, count + (controls is not None))
                    waits_for = self._find_controls(controls[1:-1]) if controls else []
                    op = create(signature, operands, where)
                    if controls is not None:
                        op = wrap_in_island(op, waits_for)
                    values.update(zip(names, op.results, strict=False))
                append(op)
                offset = line.end()
        except _Declined:
            pass
        return offset

    def read_twins(self, after_name: int) -> list[Name]:
        """Read on over list items that repeat the last one but for its name, and return their names."""
        parser, names = self._parser, []
        text, rest = parser.text, f"{parser.text[after_name : parser.end]},"
        while rest[0] == ":" and "distinct" not in rest:
            item = _match_next_name(text, parser.end, parser.limit)
            if item is None or not text.startswith(rest, item.end(), parser.limit):
                break
            names.append(Name(item[1], item.start(1)))
            parser.end = item.end() + len(rest) - 1
        return names

    def _find_all(self, uses: str) -> list[Value]:
        try:
            values = self._parser.scopes.values
            return [
                values[use.removesuffix("#0") if use.count("#") == 1 else use] for use in uses.split(", ")
            ]
        except KeyError:
            raise _Declined from None

    def _find_controls(self, uses: str) -> list[Value]:
        controls = self._find_all(uses)
        for control in controls:
            if control._type is not CONTROL:
                raise _Declined
        return controls

    def _name_results(self, first: str | None, more: str | None, count: int) -> list[str]:
        """The key of each result in the scope. There are none if the results are not named."""
        if first is None or more is None:
            return []
        names = (first + more).split(", ")
        if ":" in more:
            groups = [(name, int(size or 1)) for name, _, size in (group.partition(":") for group in names)]
            if not all(0 < size <= count for _, size in groups):
                raise _Declined
            names = [
                f"{name}#{number}" if number else name for name, size in groups for number in range(size)
            ]
        scopes = self._parser.scopes
        for name in names:
            if name in scopes.values or name in scopes.awaited:
                raise _Declined
        if not len(names) == len(set(names)) == count:
            raise _Declined
        return names

    def _learn(self, name: str, tail: str, offset: int, where: Where) -> tuple[Signature, Where]:
        """Make sense of what follows the operands, which is `tail` and starts at `offset`."""
        key, tail = tail, tail.rstrip(" \t\r")
        if tail.endswith(")") and (at := tail.find(" loc(", max(tail.rfind(") -> "), 0))) >= 0:
            where = self._parse("trailing_location", tail[at:], offset + at, remember=False)
            key = tail = tail[:at]
        signature = self._signatures.get((name, key)) or self._parse_signature(name, tail, offset)
        if len(key) <= _LONGEST_REMEMBERED:
            self._signatures[name, key] = signature
        return signature, where

    def _parse_signature(self, name: str, tail: str, offset: int) -> Signature:
        colon = tail.rfind(" : (")
        if colon < 0 or not (
            self._parser.allow_unregistered_dialects or is_known_dialect(name.split(".")[0])
        ):
            raise _Declined
        properties, attributes = self._parse("op_attributes", tail[:colon], offset)
        type = self._parse_function_type(tail[colon + 3 :], offset + colon + 3)
        merged = merge_attributes(name, properties, attributes)
        if merged is None:
            raise _Declined
        return Signature(name, merged[0], type.inputs, type.results, merged[1])

    def _parse_function_type(self, text: str, offset: int) -> FunctionType:
        """Put it together from types that were seen before, or else parse it and remember its types."""
        inputs, _, results = text[1:].partition(") -> ")
        if results.startswith("(") and results.endswith(")"):
            results = results[1:-1]
        elif ", " in results or not results:
            results = "?"  # not a list of types
        lists = [part.split(", ") if part else [] for part in (inputs, results)]
        try:
            return FunctionType(*([self._parsed["item", word] for word in words] for words in lists))
        except KeyError:
            type = self._parse("type", text, offset)
        if not isinstance(type, FunctionType):
            raise _Declined
        for item in (*type.inputs, *type.results):
            if not isinstance(item, FunctionType) and (word := str(item)) in text and "distinct" not in word:
                self._parsed["item", word] = item
        return type

    def _parse(self, symbol: str, text: str, offset: int, remember: bool = True) -> Any:
        if (symbol, text) in self._parsed:
            return self._parsed[symbol, text]
        parser = self._parser
        saved = parser.start, parser.end, parser.depth
        try:
            with reporting_to(lambda _: None):
                value = parser.run(symbol, offset, offset + len(text))
            if parser.end != offset + len(text):  # a comment hides the rest of the line
                raise _Declined
        except Diagnostic:
            raise _Declined from None
        finally:
            parser.start, parser.end, parser.depth = saved
        if remember and len(text) <= _LONGEST_REMEMBERED:
            self._parsed[symbol, text] = value
        return value
