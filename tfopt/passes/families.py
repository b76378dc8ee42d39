"""Finds the families: each package here is one, with a `TITLE` and the rows of its `PASSES`.

The rows feed the flags, the help and the docs. No pass is imported until it is used.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import NamedTuple

from tfopt.passes.definition import Pass

_HERE = os.path.dirname(__file__)

_LEADING = ("deployment", "stablehlo", "identity", "simplify", "shapes", "quantization")
"""The families that most users come for."""


class PassFamily(NamedTuple):
    folder: str
    title: str
    passes: Sequence[Pass]


@cache
def _folders() -> Sequence[str]:
    return sorted(name for name in os.listdir(_HERE) if os.path.isfile(_rows_file(name)))


def _rows_file(folder: str) -> str:
    return os.path.join(_HERE, folder, "__init__.py")


@cache
def pass_families() -> Sequence[PassFamily]:
    """The leading ones, and then the others in the order of their folders' names."""
    folders = dict.fromkeys([*_LEADING, *_folders()])
    packages = {folder: import_module(f"tfopt.passes.{folder}") for folder in folders}
    return [PassFamily(folder, package.TITLE, package.PASSES) for folder, package in packages.items()]


class _BuiltinPasses(Mapping[str, Pass]):
    """Importing every family takes a twentieth of a small run. So a name is first sought in their text."""

    def __init__(self) -> None:
        self._found: dict[str, Pass] = {}

    @cached_property
    def _all(self) -> dict[str, Pass]:
        return {row.name: row for family in pass_families() for row in family.passes}

    @cached_property
    def _texts(self) -> dict[str, bytes]:
        texts = {}
        for folder in _folders():
            with open(_rows_file(folder), "rb") as file:
                texts[folder] = file.read()
        return texts

    def __getitem__(self, name: str) -> Pass:
        if name not in self._found:
            quoted = f'"{name}"'.encode(errors="replace")
            for folder in [folder for folder, text in self._texts.items() if quoted in text]:
                self._found |= {row.name: row for row in import_module(f"tfopt.passes.{folder}").PASSES}
        return self._found.get(name) or self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


@cache
def builtin_passes() -> Mapping[str, Pass]:
    return _BuiltinPasses()
