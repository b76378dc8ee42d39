"""Function headers that repeat an earlier one but for the name, as most do in a module of many functions."""

import re
from collections.abc import Sequence

from tfopt.ir import Block, DictAttr, Operation, Region, StringAttr, Value
from tfopt.ir.locations import Source
from tfopt.syntax.scopes import NamedArgument

_UP_TO_NAME = r"(func\.func (?:private |public |nested )?)@([A-Za-z_][0-9A-Za-z_$.]*+)(?=\()"
_match_name = re.compile(_UP_TO_NAME).match
_match_line = re.compile(rf"[ \t\r\n]*+{_UP_TO_NAME}([^\n]{{0,4000}}) {{(?=\r?\n)").match
_has_own_meaning = re.compile(r"\n|\b(?:loc|distinct)\b").search


class RepeatedHeaders:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._known: dict[tuple[str, str], tuple[DictAttr, Sequence[NamedArgument], int]] = {}

    def remember(
        self, function: Operation, parameters: Sequence[NamedArgument], start: int, end: int
    ) -> None:
        """Take note of a header that the grammar has read between these offsets."""
        text = self._source.text
        name = _match_name(text, start, end)
        if name is not None and not _has_own_meaning(rest := text[name.end() : end]):
            self._known[name[1], rest] = function.attributes, parameters, name.end()

    def read(self, offset: int, limit: int) -> tuple[Operation, dict[str, Value], int] | None:
        """A function with an empty block, its arguments by name, and the offset after its `{`."""
        source = self._source
        line = _match_line(source.text, offset, limit) if self._known else None
        known = self._known.get((line[1], line[3])) if line else None
        if line is None or known is None:
            return None
        attributes, earlier_parameters, earlier_offset = known
        shift = line.start(3) - earlier_offset
        body = Block()
        arguments: dict[str, Value] = {}
        for (name, at), type, _ in earlier_parameters:
            arguments[name] = body.add_argument(type, (source, at + shift))
        attributes = attributes.with_entry("sym_name", StringAttr(line[2]))
        function = Operation("func.func", (), (), attributes, (source, line.start(1)), [Region([body])])
        return function, arguments, line.end()
