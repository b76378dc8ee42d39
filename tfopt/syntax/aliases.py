"""`#name = ...` and `!name = ...`, with a guard against ones that blow up when written out."""

from typing import NamedTuple

from tfopt.errors import suggestion
from tfopt.ir import Location
from tfopt.ir.term import Term
from tfopt.syntax.driver import Driver

MAX_EXPANSION = 1 << 26
"""How many bytes aliases may add to the file, if each use were replaced by what it stands for.

Locations stay shared when printed, so for them the limit holds for each one rather than for the sum.
"""


class _Alias(NamedTuple):
    value: Term
    size: int
    depth: int


class AliasDefinitions:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._defined: dict[str, _Alias] = {}
        self.expansion = 0
        """How many bytes the uses so far stand for."""
        self._in_definition = 0

    def __contains__(self, name: str) -> bool:
        return name in self._defined

    def begin(self, name: str) -> None:
        kind = "type" if name[0] == "!" else "attribute"
        if name in self._defined:
            raise self._driver.error(f"redefinition of {kind} alias id '{name[1:]}'")
        if "." in name:
            raise self._driver.error(f"{kind} names with a '.' are reserved for dialect-defined names")
        self._in_definition = self._driver.deepest = 0

    def define(self, name: str, value: Term) -> None:
        """Finish the definition that the driver has just matched."""
        driver = self._driver
        if self._in_definition > MAX_EXPANSION:
            raise driver.error(f"alias '{name}' expands past the limit of {MAX_EXPANSION:,} bytes")
        self._defined[name] = _Alias(value, driver.end - driver.start + self._in_definition, driver.deepest)

    def use(self, name: str) -> Term:
        driver = self._driver
        alias = self._defined.get(name)
        if alias is None:
            raise driver.error(f"undefined symbol alias id '{name[1:]}'{suggestion(name, self._defined)}")
        is_location = isinstance(alias.value, Location)
        driver.reach_depth(driver.depth + alias.depth - is_location, driver.start)
        self._in_definition += alias.size
        if not is_location:
            self.expansion += alias.size
            if self.expansion > MAX_EXPANSION + 4 * len(driver.text):
                raise driver.error(f"aliases expand past the limit of {MAX_EXPANSION:,} bytes")
        return alias.value

    def location(self, name: str) -> Term | None:
        """What a trailing location stands for, if that is defined yet."""
        alias = self._defined.get(name)
        return alias.value if alias else None
