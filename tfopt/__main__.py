"""The `tfopt` process."""

import gc
from importlib import import_module


def start() -> None:
    gc.disable()  # before the imports, where collecting finds nothing and takes a twelfth of a small run
    from tfopt.cli.postponed_import import postponing

    with postponing("inspect"):  # another twelfth, and click calls it only for help texts
        import_module("click")
    from tfopt.cli import opt

    opt.start()


if __name__ == "__main__":
    start()
