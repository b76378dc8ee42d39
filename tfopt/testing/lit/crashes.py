"""A traceback in one of our tools ends it as a crash, so that `not` never takes a bug for a refusal."""

import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn


def start(module: str) -> None:
    try:
        import_module(module).start()
    except Exception:
        crash()


def crash() -> NoReturn:
    """Show the exception that is being handled, and abort without a core file."""
    import traceback

    traceback.print_exc()
    sys.stderr.flush()
    with suppress(ImportError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGABRT, signal.SIG_DFL)
    os.abort()
