"""The compositions that are in force: those of `-tfr-library`, and a module's own.

Passes and running programs both look here, so a custom op has one meaning throughout a command.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from tfopt.errors import Error
from tfopt.ir import Operation, functions
from tfopt.ir.locations import Source
from tfopt.opdefs.verifier import verify
from tfopt.syntax import read_source
from tfopt.syntax.parser import Parser

Compositions = Mapping[str, Operation]
"""Each `tfr.func` by its name."""

_FUNCTION = "tfr.func"
_in_force: ContextVar[Compositions | None] = ContextVar("compositions", default=None)


def library_sources(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    """A folder stands for its `.mlir` files."""
    files = []
    for path in [os.fspath(each) for each in paths]:
        if not os.path.isdir(path):
            files.append(path)
        elif names := sorted(name for name in os.listdir(path) if name.lower().endswith(".mlir")):
            files += [os.path.join(path, name) for name in names]
        else:
            raise Error(f"the library '{path}' is a folder without .mlir files")
    return [read_source(path) for path in dict.fromkeys(map(os.path.normpath, files))]


def parse_library(sources: Iterable[Source]) -> Compositions:
    """Several files may repeat a signature, but only one may define an op."""
    library: dict[str, Operation] = {}
    for source in sources:
        module = Parser(source).parse()
        verify(module)
        own = _functions_of(module)
        if not own:
            raise Error(f"the library '{source.name}' has no tfr.func")
        for name, function in own.items():
            first = library.setdefault(name, function)
            is_repeated = functions.is_declaration(first) and first.attributes is function.attributes
            if first is not function and not (is_repeated and functions.is_declaration(function)):
                error = function.error(f"redefinition of symbol named '{name}'")
                raise error.note(first.where, "see existing symbol definition here")
    return library


def load_library(*paths: str | os.PathLike[str]) -> Compositions:
    """Read the compositions in these files or folders."""
    return parse_library(library_sources(paths))


@contextmanager
def using_library(library: Compositions) -> Iterator[None]:
    """Put a library in force for the passes and the programs that run within."""
    token = _in_force.set(library)
    try:
        yield
    finally:
        _in_force.reset(token)


def library_for(module: Operation | None) -> Compositions:
    """The module's own functions hide those of the library."""
    return {**(_in_force.get() or {}), **(_functions_of(module) if module else {})}


def functions_with_libraries(root: Operation) -> Iterator[tuple[Operation, Compositions]]:
    """Each `func.func` with a body that is in `root`, or is `root`."""
    libraries: dict[Operation | None, Compositions] = {}
    for function in root.walk("func.func"):
        if function.parent not in libraries:
            libraries[function.parent] = library_for(function.parent)
        if not functions.is_declaration(function):
            yield function, libraries[function.parent]


def _functions_of(module: Operation) -> dict[str, Operation]:
    return {functions.name_of(op): op for op in module.body if op.name == _FUNCTION}
