"""The cases of scaling.py. The list `CASES` of a module here is found without being named."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import NamedTuple


class Case(NamedTuple):
    """A pipeline, and a module-level function that writes an input of about so many ops for it."""

    generate: Callable[[int], str]
    passes: str
    prepare: Callable[[str], Callable[[], object]] | None = None
    """For work that is no pipeline: takes the input, and returns what to time. `passes` only names it."""

    @property
    def name(self) -> str:
        return f"{self.passes}/{self.generate.__name__}"


def cases(inputs: Mapping[str, Iterable[Callable[[int], str]]]) -> list[Case]:
    """A case for each input of each pipeline."""
    return [Case(generate, passes) for passes, listed in inputs.items() for generate in listed]


def all_cases() -> dict[str, list[Case]]:
    """The cases of each module."""
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: getattr(import_module(f"{__name__}.{name}"), "CASES", []) for name in names}
