"""Write a SavedModel folder: a copy of another, with a new main file."""

import os
import shutil
from contextlib import suppress

from tfopt.errors import Error
from tfopt.files import draft_beside
from tfopt.models.saved_model.folder import MAIN_FILES

_FINGERPRINT = "fingerprint.pb"
_PRIVATE = 0o700


def check_target(source: str, target: str, shown_source: str) -> None:
    """Refuse to touch the input, or anything that is not a SavedModel or an empty folder."""
    old, new = os.path.realpath(source), os.path.realpath(target)
    if os.path.commonpath([old, new]) in (old, new):
        raise Error(f"cannot write '{target}': that would change the input '{shown_source}'")
    if os.path.isdir(new):
        entries = set(os.listdir(new))
        if entries and entries.isdisjoint(MAIN_FILES):
            raise Error(f"cannot write '{target}': it is a folder that is not a SavedModel")
    elif os.path.lexists(new):
        raise Error(f"cannot write '{target}': it is a file, and a SavedModel is a folder")


def write_folder(source: str, target: str, main_file: str, data: bytes, is_changed: bool) -> None:
    """The folder appears whole or not at all. A fingerprint of another graph is left out."""
    target = os.path.realpath(target)
    new, old = draft_beside(target), draft_beside(target)  # a read-only folder cannot move to another parent
    left_out = [*MAIN_FILES, _FINGERPRINT] if is_changed else [*MAIN_FILES]
    try:
        os.mkdir(new, _PRIVATE)
        with open(os.path.join(new, main_file), "wb") as stream:
            stream.write(data)
        shutil.copymode(os.path.join(source, main_file), stream.name)
        _copy(source, new, left_out)
        _swap(new, target, old)
    except OSError as error:
        cause = f"{error.strerror}: '{error.filename}'" if error.filename else error.strerror or error
        raise Error(f"cannot write '{target}': {cause}") from None
    finally:
        _remove(new)
        _remove(old)


def _copy(source: str, target: str, left_out: list[str]) -> None:
    """Fill a folder, with permissions. Links are followed, as those of a download cache lead elsewhere."""
    for entry in os.scandir(source):
        copy = os.path.join(target, entry.name)
        if entry.name not in left_out and entry.is_dir():
            os.mkdir(copy, _PRIVATE)
            _copy(entry.path, copy, [])
        elif entry.name not in left_out:
            shutil.copy(entry.path, copy)
    shutil.copymode(source, target)


def _remove(folder: str) -> None:
    """Remove a folder if it is there, even if parts of it are read-only."""
    for path, _, _ in os.walk(folder):
        with suppress(OSError):
            os.chmod(path, _PRIVATE)
    shutil.rmtree(folder, ignore_errors=True)


def _swap(new: str, target: str, old: str) -> None:
    try:
        if os.path.exists(target):
            os.rename(target, old)
        os.rename(new, target)
    finally:
        if os.path.exists(old) and not os.path.exists(target):
            os.rename(old, target)
