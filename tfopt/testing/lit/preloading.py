"""Load code before forking, so that no fork has to.

Nothing of a test's input is ever loaded here. The large libraries that tools import on demand are
loaded once forks have been seen to want them.
"""

import os
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from functools import cache
from importlib import import_module

from tfopt.testing.lit.rehearsal import rehearse
from tfopt.testing.lit.tools import MODULES

_LIBRARIES = ("flatbuffers", "google", "lark", "ml_dtypes", "numpy")
_USES_BEFORE_LOADING = 2
_FORKS_BEFORE_REHEARSING = 4
_forks: Counter[str] = Counter()


def prepare(module: str) -> None:
    """Get ready for one more fork of a tool. The more it is used, the more is worth doing ahead."""
    _forks[module] += 1
    with suppress(Exception):  # the fork meets the same fault, and shows it in the test's output
        if _forks[module] == 1:
            getattr(import_module(module), "warm_up", lambda: None)()
        elif _forks[module] == _FORKS_BEFORE_REHEARSING and module == MODULES["tfopt"]:
            rehearse()
    journal().load_wanted()


class ImportJournal:
    """A file in which forks note the libraries that they import, for their parent to read."""

    def __init__(self) -> None:
        with tempfile.NamedTemporaryFile() as file:
            self.descriptor = os.open(file.name, os.O_RDWR | os.O_APPEND)
        self._offset = 0
        self._uses: Counter[str] = Counter()

    def start_noting(self) -> None:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> None:
        """Python calls this for each module that is not loaded yet. The usual finders then load it."""
        if name.partition(".")[0] in _LIBRARIES:
            with suppress(OSError):
                os.write(self.descriptor, f"{name}\n".encode())

    def load_wanted(self) -> None:
        notes = os.pread(self.descriptor, 1 << 20, self._offset)
        self._offset += len(notes)
        for name in notes.decode().split():
            self._uses[name] += 1
            if self._uses[name] == _USES_BEFORE_LOADING:
                with suppress(Exception):  # a library may try for a module that is not there
                    import_module(name)


@cache
def journal() -> ImportJournal:
    """The journal of this process and of its forks."""
    return ImportJournal()
