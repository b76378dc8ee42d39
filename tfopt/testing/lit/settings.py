"""A test and what its configuration asks for, as plain data that a worker can be sent."""

from collections.abc import Mapping
from typing import NamedTuple

from tfopt.testing.lit.conditions import host_features

SUFFIXES = (".mlir", ".pbtxt", ".test")
FLAG_VARIABLES = {
    "LIT_FILTER": "filter",
    "LIT_FILTER_OUT": "filter-out",
    "LIT_XFAIL": "xfail",
    "LIT_XFAIL_NOT": "xfail-not",
    "LIT_NUM_SHARDS": "num-shards",
    "LIT_RUN_SHARD": "run-shard",
    "LIT_MAX_WORKERS": "j",
    "LIT_OPTS": "",
}
"""The variables that stand for flags. Tests do not inherit them, since a test may run lit itself."""


class SuiteSettings(NamedTuple):
    """The defaults are those of a test that has no configuration."""

    substitutions: tuple[tuple[str, str], ...] = ()
    """Each regex with its template for `re.sub`, in the order in which they apply."""
    expansion_limit: int | None = None
    """How often they may apply again to their own result."""
    features: frozenset[str] | None = None
    """None stands for those of the host."""
    limit_to_features: frozenset[str] = frozenset()
    environment: Mapping[str, str] | None = None
    """None stands for that of the runner."""
    preamble: tuple[str, ...] = ()
    is_unsupported: bool = False
    uses_bash: bool = False
    pipefail: bool = True
    retries: int = 0
    timeout: float = 0
    group: tuple[str, int] | None = None
    """A parallelism group, and how many of its tests may run at once."""

    def available_features(self) -> list[str]:
        return host_features() if self.features is None else sorted(self.features)


NO_SETTINGS = SuiteSettings()


class LitTest(NamedTuple):
    path: str
    """What to give `tfopt-lit` to run it. With a site configuration, that is in the build tree."""
    source: str
    name: str
    """`SUITE :: PATH` as in lit, or the path if it is in no suite."""
    settings: SuiteSettings = NO_SETTINGS
    folder: str = ""
    """Where it runs, if not in a temporary folder."""
    expects_failure: bool | None = None
    """What the command line says in the place of its XFAIL lines."""

    def is_called(self, name: str) -> bool:
        return name in (self.path, self.name, self.name.partition(" :: ")[2])
