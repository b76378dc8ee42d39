"""Finding the prefix of a checkpoint, from what users take for its name."""

import glob
import os
import re

from tfopt import files
from tfopt.errors import Error
from tfopt.models.saved_model.folder import CHECKPOINT_PREFIX

_PART = re.compile(r"\.(index|meta|data-\d+-of-\d+)$")
_LATEST = re.compile(rb'\bmodel_checkpoint_path:\s*"([^"\n]*)"')
_ESCAPE = re.compile(rb"\\([0-3][0-7][0-7]|[\\'])")


def is_prefix(prefix: str) -> bool:
    return os.path.isfile(f"{prefix}.index")


def checkpoint_prefix(path: str) -> str:
    """`path` is a prefix, one of the checkpoint's files, or its folder."""
    for prefix in (path, _PART.sub("", path)):
        if is_prefix(prefix):
            return prefix
    if os.path.isdir(path):
        return _prefix_in(path)
    if os.path.isfile(path) and not _PART.search(path):
        raise Error(f"'{path}' is no checkpoint with an index; one in the old format must be saved again")
    raise Error(f"there is no checkpoint '{path}': '{_PART.sub('', path)}.index' is missing")


def _prefix_in(folder: str) -> str:
    """The latest, as the file `checkpoint` says. Its path may be of the machine that trained the model."""
    state = os.path.join(folder, "checkpoint")
    latest = _LATEST.search(files.read_bytes(state)) if os.path.isfile(state) else None
    for name in (*([_last_name(latest[1])] if latest else ()), CHECKPOINT_PREFIX):
        if is_prefix(prefix := os.path.join(folder, name)):
            return prefix
    found = sorted(name.removesuffix(".index") for name in glob.glob("*.index", root_dir=folder))
    if len(found) != 1:
        cause = f"several checkpoints; name one of {', '.join(found)}" if found else "no checkpoint"
        raise Error(f"the folder '{folder}' has {cause}")
    return os.path.join(folder, found[0])


def _last_name(path: bytes) -> str:
    """TensorFlow may spell what is not ASCII in octal."""
    plain = _ESCAPE.sub(lambda found: bytes([int(found[1], 8)]) if found[1].isdigit() else found[1], path)
    return os.fsdecode(re.split(rb"[/\\]", plain)[-1])


def checkpoint_bytes(prefix: str) -> int:
    return sum(map(os.path.getsize, [f"{prefix}.index", *glob.glob(f"{glob.escape(prefix)}.data-*-of-*")]))
