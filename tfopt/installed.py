"""The entry points through which packages offer passes and dialects, and faults in a plugin's code."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from tfopt.errors import Error

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

PASSES = "tfopt.passes"
DIALECTS = "tfopt.dialects"

_PLUGIN_MODULES: set[str] = set()


def entry_points(group: str) -> list["EntryPoint"]:
    """Those of a group, by name.

    Any op of an unknown dialect asks for them, and importing `importlib.metadata` takes as long as a small
    run. So that is put off until some package is seen to name the group.
    """
    if not any(f"[{group}]".encode() in text for text in _declarations()):
        return []
    from importlib import metadata

    return sorted(metadata.entry_points(group=group), key=lambda entry: entry.name)


def _declarations() -> Iterator[bytes]:
    for folder in sys.path:
        names: list[str] = []
        with suppress(OSError):
            names = os.listdir(folder or ".")
        for name in names:
            if name.endswith("-info"):
                with suppress(OSError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    yield file.read()


@contextmanager
def loading_plugin(name: str) -> Iterator[None]:
    """Whatever a plugin's code raises as it is imported becomes an `Error` that names the plugin."""
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, Error) else foreign_traceback(error)
        raise Error(f"the plugin '{name}' failed to load:\n{reason}") from None


def note_author(function: object) -> None:
    """Remember the module of a function that a dialect was given, unless it is one of ours."""
    module = getattr(function, "__module__", None) or ""
    if module and not module.startswith("tfopt."):
        _PLUGIN_MODULES.add(module)


def plugin_fault(error: BaseException) -> str | None:
    """The report of an exception, if it came out of a function that a plugin gave to a dialect."""
    import traceback

    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_globals.get("__name__") not in _PLUGIN_MODULES:
        frames = frames.tb_next
    if frames is None:
        return None
    report = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
    return f"the plugin's function '{frames.tb_frame.f_code.co_name}' raised an exception:\n{report}"


def foreign_traceback(error: BaseException) -> str:
    """Python's report of an exception, from where it left tfopt's own code."""
    import traceback

    ours = os.path.dirname(os.path.abspath(__file__)) + os.sep
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename.startswith(ours):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
