"""The names of values and blocks while text is being read, with uses that come before definitions."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from tfopt.ir import Block, Diagnostic, Region, Type, Value, Where
from tfopt.ir.locations import Source


class Name(NamedTuple):
    """`%x`, `%x#1` or `^x`, and where it is written."""

    text: str
    offset: int


class NamedArgument(NamedTuple):
    """A block argument as it is declared."""

    name: Name
    type: Type
    where: Where


class _OpenRegion:
    def __init__(self, outer_values: int, outer_block: Block) -> None:
        self.outer_values = outer_values
        self.outer_block = outer_block
        self.blocks: list[Block] = []
        self.labels: dict[str, Block] = {}
        self.undefined: dict[str, int] = {}
        self.has_named_entry = False


class Scopes:
    """`values` holds what is visible, under `%x#1`, or `%x` for the first of a group. Ops go in `block`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.values: dict[str, Value] = {}
        self.awaited: dict[str, tuple[Value, int]] = {}
        self.block = Block()
        self._regions = [_OpenRegion(0, self.block)]

    def _error(self, name: Name, message: str) -> Diagnostic:
        return Diagnostic((self.source, name.offset), message)

    def use(self, name: Name, type: Type) -> Value:
        value = self.values.get(name.text)
        if value is None:
            if "#" in name.text and name.text.partition("#")[0] in self.values:
                raise self._error(name, "reference to invalid result number")
            value, _ = self.awaited.setdefault(name.text, (Value(type), name.offset))
        if value.type is not type:
            message = f"expects different type than prior uses: '{type}' vs '{value.type}'"
            error = self._error(name, f"use of value '{name.text.partition('#')[0]}' {message}")
            raise error.note(self._first_mention(name.text), "prior use here")
        return value

    def _first_mention(self, key: str) -> Where:
        return self.values[key].location if key in self.values else (self.source, self.awaited[key][1])

    def define(self, name: Name, group: Sequence[Value]) -> None:
        if name.text in self.values:
            error = self._error(name, f"redefinition of SSA value '{name.text}'")
            raise error.note(self._first_mention(name.text), "previously defined here")
        for number, value in enumerate(group):
            key = f"{name.text}#{number}" if number else name.text
            if key in self.awaited:
                self._fulfil(name, number, key, value)
            self.values[key] = value

    def _fulfil(self, name: Name, number: int, key: str, value: Value) -> None:
        stand_in, offset = self.awaited.pop(key)
        if stand_in.type is not value.type:
            error = self._error(
                name, f"definition of SSA value '{name.text}#{number}' has type '{value.type}'"
            )
            raise error.note((self.source, offset), f"previously used here with type '{stand_in.type}'")
        stand_in.replace_uses(value)

    def open_region(self, parameters: Sequence[NamedArgument]) -> None:
        region = _OpenRegion(len(self.values), self.block)
        self._regions.append(region)
        region.has_named_entry = bool(parameters)
        self._start_block(Block(), parameters)

    def label(self, name: Name, parameters: Sequence[NamedArgument]) -> None:
        region = self._regions[-1]
        if self.block.first is None and not self._has_labels(region):
            if region.has_named_entry:
                raise self._error(name, "invalid block name in region with named arguments")
            region.blocks.clear()
        if name.text in region.labels and name.text not in region.undefined:
            raise self._error(name, f"redefinition of block '{name.text}'")
        region.undefined.pop(name.text, None)
        self._start_block(region.labels.setdefault(name.text, Block()), parameters)

    @staticmethod
    def _has_labels(region: _OpenRegion) -> bool:
        return len(region.labels) > len(region.undefined)

    def _start_block(self, block: Block, parameters: Sequence[NamedArgument]) -> None:
        self.block = block
        self._regions[-1].blocks.append(block)
        for parameter in parameters:
            self.define(parameter.name, [block.add_argument(parameter.type, parameter.where)])

    def successor(self, name: Name) -> Block:
        region = self._regions[-1]
        if name.text not in region.labels:
            region.labels[name.text] = Block()
            region.undefined[name.text] = name.offset
        return region.labels[name.text]

    def close_region(self) -> Region:
        region = self._regions.pop()
        for text, offset in region.undefined.items():
            raise self._error(Name(text, offset), f"reference to an undefined block '{text}'")
        is_empty = self.block.first is None and not region.labels and not region.has_named_entry
        inner_values = len(self.values) - region.outer_values
        if inner_values > region.outer_values:
            self.values = dict(islice(self.values.items(), region.outer_values))
        else:
            for _ in range(inner_values):
                self.values.popitem()
        self.block = region.outer_block
        return Region(() if is_empty else region.blocks)

    def finish(self) -> Block:
        """Check that every name is defined, and return the top-level ops."""
        self.close_region()
        for text, (_, offset) in self.awaited.items():
            raise self._error(Name(text, offset), f"use of undeclared SSA value name '{text}'")
        return self.block
