"""Plugins: a Python file or package from the command line, or the passes of installed packages."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from types import ModuleType

from tfopt import installed
from tfopt.errors import Error
from tfopt.files import read_bytes
from tfopt.opdefs.dialect import Dialect, has_outside_dialect
from tfopt.passes.definition import Pass


def load_file(path: str) -> list[Pass]:
    """Run a Python file or the folder of a package, and return its `PASSES`. It can import what is beside it.

    One that brings a dialect, or adds to one, need not have any.
    """
    path = os.path.abspath(path) if os.path.exists(path) else path
    sys.path.append(os.path.dirname(path))
    module = _import_package(path) if os.path.isdir(path) else _run_file(path)
    has_dialect = has_outside_dialect() or any(isinstance(each, Dialect) for each in vars(module).values())
    return _checked(
        getattr(module, "PASSES", [] if has_dialect else None), f"'PASSES' in the plugin '{path}'"
    )


def _run_file(path: str) -> ModuleType:
    code = read_bytes(path)
    module = ModuleType(f"tfopt_plugin_{os.path.splitext(os.path.basename(path))[0]}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    with installed.loading_plugin(path):
        exec(compile(code, path, "exec"), vars(module))
    return module


def _import_package(path: str) -> ModuleType:
    """The folder wins over an installed copy, so that edits show."""
    from importlib.util import module_from_spec, spec_from_file_location

    name, file = os.path.basename(path), os.path.join(path, "__init__.py")
    spec = spec_from_file_location(name, file)
    if not (os.path.isfile(file) and spec and spec.loader):
        raise Error(f"the plugin '{path}' is a folder with no __init__.py")
    if name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) != file:
            raise Error(f"the plugin '{path}' is named as a module that is in use; rename its folder")
        return sys.modules[name]
    module = sys.modules[name] = module_from_spec(spec)
    with installed.loading_plugin(path):
        spec.loader.exec_module(module)
    return module


def with_installed(passes: Mapping[str, Pass]) -> dict[str, Pass]:
    """Add what installed packages offer. This is slow, so ask only when a name is not among `passes`."""
    return {row.name: row for row in _load_installed()} | dict(passes)


def _load_installed() -> Iterator[Pass]:
    for entry in installed.entry_points(installed.PASSES):
        with installed.loading_plugin(entry.value):
            found = entry.load()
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
