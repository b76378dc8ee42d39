"""Which of the tests run, and in what order."""

import os
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tfopt import files
from tfopt.errors import Error
from tfopt.testing.lit.results import LitResult
from tfopt.testing.lit.settings import LitTest

ORDERS = ("lexical", "random", "smart")


def shard(tests: Sequence[LitTest], number: int, count: int) -> list[LitTest]:
    """Deal the tests out by name, so that machines which order them differently still agree."""
    return in_order(tests, "lexical")[number - 1 :: count]


def in_order(tests: Sequence[LitTest], order: str) -> list[LitTest]:
    """`smart` starts with the tests that failed last time, and goes on from the slowest."""
    if order == "random":
        return random.sample(tests, len(tests))
    history = _history() if order == "smart" else {}
    return sorted(tests, key=lambda test: (-history.get(os.path.abspath(test.path), 0), test.name))


def remember(results: Iterable[LitResult]) -> None:
    """Keep each test's urgency for the `smart` order: its seconds, or infinity if it failed."""
    import json

    history = {path: urgency for path, urgency in _history().items() if os.path.isdir(os.path.dirname(path))}
    for result in results:
        if not result.verdict.was_not_run:
            history[os.path.abspath(result.path)] = (
                float("inf") if result.verdict.is_failure else result.seconds
            )
    with suppress(OSError, Error):  # only the next order depends on it
        os.makedirs(os.path.dirname(_history_path()), exist_ok=True)
        files.write_bytes(_history_path(), [json.dumps(history).encode()])


def _history() -> dict[str, float]:
    import json

    with suppress(Error, ValueError, TypeError):
        recorded = dict(json.loads(files.read_bytes(_history_path())))
        return {path: float(urgency) for path, urgency in recorded.items()}
    return {}


def _history_path() -> str:
    import platformdirs

    return os.path.join(platformdirs.user_cache_dir("tfopt"), "lit-times.json")
