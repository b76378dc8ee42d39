"""How deep IR may nest, and the room on Python's stack that following it takes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

MAX_DEPTH = 1000
"""How deep brackets may nest in text."""

_FRAMES_PER_LEVEL = 20

_lock = RLock()
_earlier_limits: list[int] = []


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Raise Python's recursion limit for a `with` block or a decorated function.

    Threads share the limit, so they share one stack of earlier limits: the last to leave restores the first.
    """
    with _lock:
        _earlier_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_earlier_limits[-1], _FRAMES_PER_LEVEL * MAX_DEPTH))
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_earlier_limits.pop())
