"""Where the time of a run goes."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tfopt.ir import Operation
from tfopt.pipeline.runner import Observer
from tfopt.pipeline.steps import Run

_RULE = f"==={'-' * 73}==="


class Timer(Observer):
    """Adds up wall time by name. The time of a pass includes that of verifying its result.

    It leaves out that of the passes that it runs itself, which count under their own names.
    """

    def __init__(self) -> None:
        self._created = self._last_switch = time.perf_counter()
        self._running: list[str] = []
        self._seconds: dict[str, float] = {}

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self._add(name, started)

    def before(self, step: Run, op: Operation) -> None:
        self._charge_running_pass()
        self._running.append(step.row.name)

    def after(self, step: Run, op: Operation) -> None:
        self._charge_running_pass()
        self._running.pop()

    failed = after

    def _charge_running_pass(self) -> None:
        if self._running:
            self._add(self._running[-1], self._last_switch)
        self._last_switch = time.perf_counter()

    def _add(self, name: str, started: float) -> None:
        self._seconds[name] = self._seconds.get(name, 0) + time.perf_counter() - started

    def report(self, slowest_first: bool = False, as_json: bool = False) -> str:
        total = time.perf_counter() - self._created
        rows = [*self._seconds.items(), ("Rest", total - sum(self._seconds.values()))]
        if slowest_first:
            rows.sort(key=lambda row: -row[1])
        rows.append(("Total", total))
        if as_json:
            return json.dumps([_entry(name, each, total) for name, each in rows], indent=2)
        heading = [_RULE, "... Execution time report ...".center(len(_RULE)).rstrip(), _RULE]
        heading += [f"  Total Execution Time: {total:.4f} seconds", "", "  ----Wall Time----  ----Name----"]
        return "\n".join([*heading, *(f"  {each:8.4f} ({each / total:6.1%})  {name}" for name, each in rows)])


def _entry(name: str, seconds: float, total: float) -> dict[str, object]:
    return {
        "wall": {"duration": round(seconds, 4), "percentage": round(100 * seconds / total, 1)},
        "name": name,
    }
