"""Find the tests in a folder."""

import os
from collections.abc import Iterator

from tfopt.errors import Error

SUFFIXES = (".mlir", ".pbtxt", ".test")


def is_passed_over(name: str) -> bool:
    """Whether a file or folder of this name is left out of the search."""
    return name == "Inputs" or name.startswith(".")


def as_suffixes(words: list[str]) -> tuple[str, ...]:
    """Read suffixes that are separated by commas, with or without their dots."""
    names = [name.strip() for word in words for name in word.split(",")]
    return tuple(name if "." in name else f".{name}" for name in names if name)


def find_tests(path: str, suffixes: tuple[str, ...] = SUFFIXES) -> list[str]:
    """Return the tests under a folder, in order. A file is a test whatever its name."""
    if os.path.isdir(path):
        return list(_walk(path, suffixes, ()))
    if not os.path.exists(path):
        raise Error(f"there is no file or folder '{path}'")
    return [path]


def _walk(folder: str, suffixes: tuple[str, ...], enclosing: tuple[str, ...]) -> Iterator[str]:
    real_folder = os.path.realpath(folder)
    if real_folder in enclosing:  # a link back up the tree
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_passed_over(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(entry.path, suffixes, (*enclosing, real_folder))
        elif entry.name.endswith(suffixes):
            yield entry.path.removeprefix(os.curdir + os.sep)
