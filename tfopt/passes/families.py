"""Finds the families: each package here is one, with a `TITLE` and the rows of its `PASSES`.

The rows feed the flags, the help and the docs. No pass is imported until it is used.
"""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tfopt.passes.definition import Pass


class PassFamily(NamedTuple):
    folder: str
    title: str
    passes: Sequence[Pass]


@cache
def pass_families() -> Sequence[PassFamily]:
    """In the order of their folders' names."""
    here = os.path.dirname(__file__)
    folders = [name for name in os.listdir(here) if os.path.isfile(os.path.join(here, name, "__init__.py"))]
    packages = {folder: import_module(f"tfopt.passes.{folder}") for folder in sorted(folders)}
    return [PassFamily(folder, package.TITLE, package.PASSES) for folder, package in packages.items()]


@cache
def builtin_passes() -> Mapping[str, Pass]:
    return {row.name: row for family in pass_families() for row in family.passes}
