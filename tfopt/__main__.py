"""The `tfopt` process."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import NoReturn


@contextmanager
def _postponing(name: str) -> Iterator[None]:
    """Within the block, and nowhere else, `import name` gives a stand-in that loads the module when used."""
    stand_in = ModuleType(name)

    def withdraw() -> None:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]

    def forward(attribute: str) -> object:
        withdraw()
        return getattr(import_module(name), attribute)

    vars(stand_in)["__getattr__"] = forward
    sys.modules.setdefault(name, stand_in)
    try:
        yield
    finally:
        withdraw()


def start() -> NoReturn:
    gc.disable()  # before the imports, where collecting finds nothing and takes a twelfth of a small run
    with _postponing("inspect"):  # another twelfth, and click calls it only for help texts
        import_module("click")
    from tfopt.cli import opt

    opt.start()


if __name__ == "__main__":
    start()
