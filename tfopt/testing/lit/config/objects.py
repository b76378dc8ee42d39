"""What a configuration file works with. The names of their members are lit's."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn

from tfopt.errors import Error, printable

_INHERITED = """
    HOME TERM TMPDIR TMP TEMP TEMPDIR LIBRARY_PATH LD_LIBRARY_PATH LD_PRELOAD SOURCE_DATE_EPOCH FILECHECK_OPTS
    LLVM_SYMBOLIZER_PATH LLVM_PROFILE_FILE SYSTEMROOT COMSPEC PATHEXT USERPROFILE LOCALAPPDATA XDG_CACHE_HOME
"""


def inherited_environment() -> dict[str, str]:
    """The few variables that a suite's tests see, so that they act alike for everyone."""
    return {
        name: value
        for name, value in os.environ.items()
        if name in _INHERITED.split()
        or name.startswith("TFOPT_")
        or name.endswith(("SAN_OPTIONS", "SAN_SYMBOLIZER_PATH"))
    }


class ShTest:
    """The only format: a file with RUN lines."""

    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: Iterable[tuple[str, str]] = (),
        preamble_commands: Iterable[str] = (),
        force_execute_external: bool = False,
    ) -> None:
        self.execute_external = execute_external
        self.extra_substitutions = list(extra_substitutions)
        self.preamble_commands = list(preamble_commands)


class SubstituteCaptures(str):
    """The value of a substitution in which `\\1` stands for a group."""


class TestingConfig:
    """`config`. A file may add attributes of its own, for the files that run after it."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self.name = "<unnamed>"
        self.parent = None
        self.test_format: object = None
        self.suffixes: set[str] = set()
        self.excludes: set[str] = set()
        self.standalone_tests = False
        self.test_source_root: str | None = None
        self.test_exec_root: str | None = None
        self.environment = dict(environment)
        self.substitutions: list[tuple[str, str]] = []
        self.recursiveExpansionLimit: int | None = None
        self.available_features: set[str] = set()
        self.limit_to_features: set[str] = set()
        self.unsupported = False
        self.pipefail = True
        self.test_retry_attempts = 0
        self.maxIndividualTestTime = 0
        self.parallelism_group: str | None = None

    @property
    def root(self) -> "TestingConfig":
        return self


class LitConfig:
    """`lit_config`, of which a run has one."""

    def __init__(
        self, params: Mapping[str, str], path: Sequence[str], load: Callable[[TestingConfig, str], None]
    ) -> None:
        self.params: dict[str, Any] = dict(params)
        self.path = list(path)
        self.parallelism_groups: dict[str, int | None] = {}
        self.maxIndividualTestTime = 0
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.isWindows = os.name == "nt"
        self.progname = "tfopt-lit"
        self.debug = self.quiet = self.noExecute = self.useValgrind = self.valgrindLeakCheck = False
        self._load = load

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        self._load(config, os.fspath(path))
        return config

    def substitute(self, text: str) -> str:
        try:
            return text % self.params
        except KeyError as error:
            raise Error(f"it needs --param {error.args[0]}=VALUE") from None

    def getBashPath(self) -> str:
        return shutil.which("bash", path=os.pathsep.join([*self.path, *os.get_exec_path()])) or ""

    def dbg(self, message: object) -> None:
        """Such messages are for debugging lit itself, and are not shown."""

    def note(self, message: object) -> None:
        print(f"tfopt-lit: note: {printable(str(message))}", file=sys.stderr)

    def warning(self, message: object) -> None:
        print(f"tfopt-lit: warning: {printable(str(message))}", file=sys.stderr)

    def fatal(self, message: object) -> NoReturn:
        raise Error(str(message))

    error = fatal

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"tfopt-lit does not support 'lit_config.{name}'")
