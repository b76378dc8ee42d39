"""How tests are to be run, and what came of one."""

import re
from enum import Enum
from typing import NamedTuple

from tfopt.errors import Error

_MAX_TIMEOUT = 999_999


class LitOptions(NamedTuple):
    strict: bool = False
    """Whether a dead check fails its test."""
    timeout: float = 0
    """The seconds that each test may take, or 0 for no limit."""
    features: tuple[str, ...] = ()
    keep_temporary_files: bool = False
    path: tuple[str, ...] = ()
    """Folders to search for programs before those of PATH."""
    discovery_flags: tuple[str, ...] = ()
    """What a command that repeats a test needs, to find it with the same configuration."""


def as_timeout(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text):
        raise Error(f"a timeout is a number of seconds, not '{text}'")
    return min(float(text), _MAX_TIMEOUT)


class Verdict(Enum):
    """lit's result words and their labels, in the order of its summary."""

    EXCLUDED = "Excluded"
    SKIPPED = "Skipped"
    UNSUPPORTED = "Unsupported"
    PASS = "Passed"
    FLAKYPASS = "Passed With Retry"
    XFAIL = "Expectedly Failed"
    UNRESOLVED = "Unresolved"
    TIMEOUT = "Timed Out"
    FAIL = "Failed"
    XPASS = "Unexpectedly Passed"

    @property
    def is_failure(self) -> bool:
        return self in (Verdict.UNRESOLVED, Verdict.TIMEOUT, Verdict.FAIL, Verdict.XPASS)

    @property
    def was_not_run(self) -> bool:
        return self in (Verdict.EXCLUDED, Verdict.SKIPPED, Verdict.UNSUPPORTED)


class Finding(NamedTuple):
    """A check that checks nothing."""

    path: str
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: warning: {self.message}"


class LitResult(NamedTuple):
    path: str
    verdict: Verdict
    reason: str = ""
    """One line that explains any verdict but a pass."""
    log: str = ""
    """The commands that ran, and their output."""
    findings: tuple[Finding, ...] = ()
    seconds: float = 0
    kept_folder: str = ""
    """Where its temporary files are, if they were kept."""
