"""What a run gives its kernels besides operands: fed values, the files of the model, and random numbers."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import Unsupported
from tfopt.ir import Attribute
from tfopt.ir.arrays import Array

CheckpointReader = Callable[[bytes, bytes], Attribute]
"""From the name of a tensor and the spelling of a slice of it, to its value."""


class ModelFiles(NamedTuple):
    """A program reads only within `folder`, since its author chose the paths and may see the results."""

    folder: str | None = None
    open_checkpoint: Callable[[str], CheckpointReader] | None = None

    def allowed_path(self, name: bytes) -> str:
        """A relative name starts from the folder."""
        shown = os.fsdecode(name)
        if self.folder is not None and b"\0" not in name:
            path, folder = os.path.join(self.folder, shown), os.path.realpath(self.folder)
            if os.path.realpath(path).startswith(os.path.join(folder, "")):
                return path
        raise Unsupported(f"reads '{shown}', which is outside the model's folder; -assets names another")


class Draws:
    """Numbers the random draws of one run, so that a rewritten program can get the same ones."""

    def __init__(self, seed: int = 0, repeats: bool = False) -> None:
        self.seed = seed
        self.counts: Counter[str] = Counter()
        self._repeats = repeats

    def next_number(self, origin: str) -> int:
        """How often the op from that place has drawn before. With `repeats`, it always draws the same."""
        self.counts[origin] += 1
        return 0 if self._repeats else self.counts[origin] - 1


class Surroundings(NamedTuple):
    feeds: Mapping[str, Array]
    files: ModelFiles
    draws: Draws


def surroundings_of(state: State) -> Surroundings:
    found: Surroundings = state.get(Surroundings) or Surroundings({}, ModelFiles(), Draws())
    return found
