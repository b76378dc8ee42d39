"""`-tfr-library`, which gives custom ops their meaning for the whole of a command."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from tfopt.cli.command import Arguments, Flag
from tfopt.ir.locations import Source

FLAG = Flag(
    "tfr-library", "Define custom ops by the compositions in this file or folder", "PATH", multiple=True
)


def sources_of(arguments: Arguments) -> Sequence[Source]:
    """Diagnostics quote from these too."""
    if not arguments.has(FLAG.spelling):
        return ()
    from tfopt.passes.composition.library import library_sources

    return library_sources(arguments.all(FLAG.spelling))


def in_force(sources: Sequence[Source]) -> AbstractContextManager[None]:
    if not sources:
        return nullcontext()
    from tfopt.passes.composition.library import parse_library, using_library

    return using_library(parse_library(sources))
