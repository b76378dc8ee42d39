"""Write a SavedModel folder: a copy of another, with a new main file."""

import os
import shutil

from tfopt.errors import Error
from tfopt.files import draft_beside
from tfopt.models.saved_model.folder import MAIN_FILES

_FINGERPRINT = "fingerprint.pb"


def check_target(source: str, target: str) -> None:
    """Refuse to touch the input, or anything that is not a SavedModel or an empty folder."""
    old, new = os.path.realpath(source), os.path.realpath(target)
    if os.path.commonpath([old, new]) in (old, new):
        raise Error(f"cannot write '{target}': that would change the input '{source}'")
    if os.path.isdir(new):
        entries = set(os.listdir(new))
        if entries and entries.isdisjoint(MAIN_FILES):
            raise Error(f"cannot write '{target}': it is a folder that is not a SavedModel")
    elif os.path.lexists(new):
        raise Error(f"cannot write '{target}': it is a file, and a SavedModel is a folder")


def write_folder(source: str, target: str, main_file: str, data: bytes, is_changed: bool) -> None:
    """The folder appears whole or not at all. A fingerprint of another graph is left out."""
    target = os.path.realpath(target)
    draft = draft_beside(target)
    new, old = os.path.join(draft, "new"), os.path.join(draft, "old")
    left_out = [*MAIN_FILES, _FINGERPRINT] if is_changed else [*MAIN_FILES]
    try:
        os.mkdir(draft)
        _copy(source, new, left_out)
        with open(os.path.join(new, main_file), "wb") as stream:
            stream.write(data)
        _swap(new, target, old)
    except OSError as error:
        raise Error(f"cannot write '{target}': {error.strerror}: '{error.filename}'") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _copy(source: str, target: str, left_out: list[str]) -> None:
    """Links are followed, as those of a download cache lead out of the folder."""
    os.mkdir(target)
    for entry in os.scandir(source):
        if entry.name not in left_out and entry.is_dir():
            _copy(entry.path, os.path.join(target, entry.name), [])
        elif entry.name not in left_out:
            shutil.copyfile(entry.path, os.path.join(target, entry.name))


def _swap(new: str, target: str, old: str) -> None:
    try:
        if os.path.exists(target):
            os.rename(target, old)
        os.rename(new, target)
    finally:
        if os.path.exists(old) and not os.path.exists(target):
            os.rename(old, target)
