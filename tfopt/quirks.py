"""Whether to make the wrong rewrites that TensorFlow's own tests demand, as `-tf-opt-quirks` asks.

docs/compatibility.md lists them. Each is guarded by `enabled()`, and nothing else may depend on it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

FLAG = "tf-opt-quirks"

_enabled: ContextVar[bool] = ContextVar("quirks", default=False)


def enabled() -> bool:
    return _enabled.get()


@contextmanager
def using(are_wanted: bool) -> Iterator[None]:
    """Turn the quirks on or off for the passes that run within."""
    token = _enabled.set(are_wanted)
    try:
        yield
    finally:
        _enabled.reset(token)
