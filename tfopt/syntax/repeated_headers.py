"""Function headers that repeat an earlier one but for the name, as most do in a module of many functions."""

import re
from collections.abc import Sequence

from tfopt.ir import Block, DictAttr, Operation, Region, StringAttr, Value
from tfopt.ir.locations import Source
from tfopt.syntax.scopes import NamedArgument

_LONGEST = 4000
_match_line = re.compile(
    rf"[ \t\r\n]*+(func\.func [a-z ]{{0,8}})@([A-Za-z_][0-9A-Za-z_$.]*+)(\([^\n]{{0,{_LONGEST}}}) {{(?=\r?\n)"
).match


class RepeatedHeaders:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._known: dict[tuple[str, str], tuple[DictAttr, Sequence[NamedArgument], int]] = {}

    def remember(
        self, function: Operation, parameters: Sequence[NamedArgument], start: int, end: int
    ) -> None:
        """Take note of a header that the grammar has read between these offsets."""
        line = _match_line(self._source.text, start, end + len(" {\r\n"))
        if line is not None and line.end(3) == end and "loc" not in line[3] and "distinct" not in line[3]:
            self._known[line[1], line[3]] = function.attributes, parameters, line.start(3)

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
