"""Passes from outside tfopt: from a Python file, or from an installed package."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping

from tfopt.errors import Error
from tfopt.passes.definition import Pass

ENTRY_POINT_GROUP = "tfopt.passes"


def load_file(path: str) -> list[Pass]:
    """Run a Python file, and return its `PASSES`. It can import the modules beside it."""
    from types import ModuleType

    from tfopt.files import read_bytes

    code = read_bytes(path)
    path = os.path.abspath(path)
    module = ModuleType(f"tfopt_plugin_{os.path.splitext(os.path.basename(path))[0]}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.path.append(os.path.dirname(path))
    try:
        exec(compile(code, path, "exec"), vars(module))
    except Exception as error:
        raise Error(f"the plugin '{path}' failed to load:\n{foreign_traceback(error)}") from None
    return _checked(getattr(module, "PASSES", None), f"'PASSES' in the plugin '{path}'")


def with_installed(passes: Mapping[str, Pass]) -> dict[str, Pass]:
    """Add what installed packages offer. This is slow, so ask only when a name is not among `passes`."""
    return {row.name: row for row in _load_installed()} | dict(passes)


def _load_installed() -> Iterator[Pass]:
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            found = entry.load()
        except Exception as error:
            raise Error(f"the plugin '{entry.value}' failed to load:\n{foreign_traceback(error)}") from None
        yield from _checked(found, f"the entry point '{entry.value}'")


def _checked(found: object, origin: str) -> list[Pass]:
    if not isinstance(found, list | tuple) or not all(isinstance(row, Pass) for row in found):
        raise Error(f"expected {origin} to be a list of tfopt.Pass")
    return list(found)


def extend(passes: Mapping[str, Pass], added: Iterable[Pass]) -> dict[str, Pass]:
    table = dict(passes)
    for row in added:
        if row.name in table:
            raise Error(f"a plugin defines the pass '{row.name}', but that name is taken")
        table[row.name] = row
    return table


def foreign_traceback(error: BaseException) -> str:
    """Python's report of an exception, from where it left tfopt's own code."""
    import traceback

    ours = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
