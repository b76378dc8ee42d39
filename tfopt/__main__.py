"""The `tfopt` process."""

import gc
from typing import NoReturn


def start() -> NoReturn:
    gc.disable()  # before the imports, where collecting finds nothing and takes a twelfth of a small run
    from tfopt.cli import opt

    opt.start()


if __name__ == "__main__":
    start()
