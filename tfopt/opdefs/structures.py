"""Attributes that a dialect defines, so that they are checked when read and need no parsing when used.

    CORNER = Enumeration("corner", "NW NE SW SE")          #grid<corner NW>
    TILING = Structure("tiling", sizes=(), overlap=0)      #grid.tiling<sizes = [2, 2], overlap = 1>
    GRID = Dialect("grid", attributes=[CORNER, TILING], ...)

A row names them as `enum(grid.corner)` and `struct(grid.tiling)`. A mistake in one is an `Error`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tfopt.errors import Error, suggestion
from tfopt.ir import EnumAttr, StructAttr

Field = int | Sequence[int]

_NUMBER = r"-?[0-9]{1,18}"
_FIELD = rf"\s*(\w+)\s*=\s*({_NUMBER}|\[\s*(?:{_NUMBER}\s*(?:,\s*{_NUMBER}\s*)*)?\])\s*(?:,|\Z)"


class Enumeration:
    """One of the words in `cases`. `EnumAttr` shows what `is_dotted` does."""

    def __init__(self, mnemonic: str, cases: str, is_dotted: bool = False) -> None:
        self.mnemonic = mnemonic
        self.cases = cases.split()
        self.is_dotted = is_dotted

    def make(self, dialect: str, value: str) -> EnumAttr:
        if value not in self.cases:
            raise Error(
                f"expected the {self.mnemonic} to be one of {', '.join(self.cases)}, but got '{value}'"
            )
        return EnumAttr(dialect, self.mnemonic, value, self.is_dotted)

    def read(self, dialect: str, body: str) -> EnumAttr:
        return self.make(dialect, body.strip())


class Structure:
    """Named integers and lists of integers, in order, each with a default that is not printed.

    A subclass with a syntax of its own overrides `spell` and `fields_in`.
    """

    def __init__(self, mnemonic: str, /, **defaults: int | tuple[int, ...]) -> None:
        self.mnemonic = mnemonic
        self.defaults = defaults

    def make(self, dialect: str, given: Mapping[str, Field]) -> StructAttr:
        fields = dict(self.defaults)
        for key, value in given.items():
            if key not in fields:
                raise Error(f"#{dialect}.{self.mnemonic} has no field '{key}'{suggestion(key, fields)}")
            is_list = isinstance(fields[key], tuple)
            if is_list != isinstance(value, Sequence):
                raise Error(f"the field '{key}' must be {'a list of integers' if is_list else 'an integer'}")
            fields[key] = tuple(value) if isinstance(value, Sequence) else value
        return StructAttr(dialect, self.mnemonic, fields, self.spell(fields))

    def read(self, dialect: str, body: str) -> StructAttr:
        return self.make(dialect, self.fields_in(body))

    def spell(self, fields: Mapping[str, Any]) -> str:
        return ", ".join(
            f"{key} = {list(value) if isinstance(value, tuple) else value}"
            for key, value in fields.items()
            if value != self.defaults[key]
        )

    def fields_in(self, body: str) -> Mapping[str, Field]:
        fields: dict[str, Field] = {}
        body, position = body.strip(), 0
        while position < len(body):
            match = re.compile(_FIELD).match(body, position)
            if match is None:
                raise Error(
                    f"expected 'name = integer' or 'name = [integers]' among the {self.mnemonic} fields"
                )
            key, text = match.groups()
            if key in fields:
                raise Error(f"duplicated '{key}' entry")
            numbers = list(map(int, re.findall(_NUMBER, text)))
            fields[key] = numbers if text[0] == "[" else numbers[0]
            position = match.end()
        return fields


def read_defined(
    dialect: str, definitions: Mapping[str, Structure | Enumeration], word: str, body: str
) -> StructAttr | EnumAttr | None:
    """The attribute that is written `word` and then `<body>`, or None if the dialect does not define it."""
    mnemonic, inner = word.partition(".")[2], body[1:-1]
    if not mnemonic and (match := re.fullmatch(r"\s*(\w+)(?:\s*<(.*)>\s*|\s(.*))", inner, re.DOTALL)):
        mnemonic, inner = match[1], match[2] or match[3] or ""
    definition = definitions.get(mnemonic)
    return definition.read(dialect, inner) if definition else None
