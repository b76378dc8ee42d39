"""Run configuration files, and check what they have set."""

import copy
import os
import re
import stat
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from typing import Any, NamedTuple

from tfopt import files
from tfopt.errors import Error
from tfopt.testing.lit import conditions
from tfopt.testing.lit.config import imports
from tfopt.testing.lit.config.objects import (
    LitConfig,
    ShTest,
    SubstituteCaptures,
    TestingConfig,
    inherited_environment,
)
from tfopt.testing.lit.settings import SUFFIXES, SuiteSettings


class ConfigError(Error):
    """A configuration file failed, or asks for what we cannot do. The message names the file."""


class Configuration(NamedTuple):
    """What holds in a folder once the files down to it have run."""

    config: TestingConfig
    settings: SuiteSettings


class ConfigLoader:
    def __init__(self, params: Mapping[str, str], path: Sequence[str]) -> None:
        self._lit_config = LitConfig(params, path, self._run)
        self._modules = imports.stand_ins()

    def suite(self, path: str) -> Configuration:
        config = TestingConfig(inherited_environment() | self._search_path())
        return self._load(config, path)

    def local(self, path: str, parent: Configuration | None) -> Configuration:
        """Run a `lit.local.cfg`. With no `parent`, it changes our defaults."""
        if parent:
            config = copy.copy(parent.config)
            for name, value in vars(config).items():
                setattr(config, name, _copy(value))
        else:
            config = TestingConfig(os.environ | self._search_path())
            config.test_format = ShTest()
            config.suffixes = set(SUFFIXES)
            config.available_features = set(conditions.host_features())
        return self._load(config, path)

    def _search_path(self) -> dict[str, str]:
        return {"PATH": os.pathsep.join([*self._lit_config.path, *os.get_exec_path()])}

    def _load(self, config: TestingConfig, path: str) -> Configuration:
        with imports.importable(self._modules), _process_kept():
            self._run(config, path)
        with _blaming(path):
            _normalise(config)
            return Configuration(config, _settings(config, self._lit_config))

    def _run(self, config: TestingConfig, path: str) -> None:
        path = os.path.abspath(path)
        _refuse_if_planted(path)
        source = files.read_bytes(path)
        names = {"config": config, "lit_config": self._lit_config, "__file__": path, "__name__": "lit.cfg"}
        with _blaming(path):
            try:
                exec(compile(source, path, "exec", dont_inherit=True), names | {"os": os, "sys": sys})
            except SystemExit as ending:  # with no status, it means "return"
                if ending.args:
                    raise Error(f"it called sys.exit({ending.code!r})") from ending


def _copy(value: object) -> object:
    """A file may keep a module or an open file in `config`. Those are shared."""
    try:
        return copy.deepcopy(value)
    except TypeError:
        return value


def _refuse_if_planted(path: str) -> None:
    """The search goes up through folders such as /tmp, where anyone can leave code for us to run."""
    is_shared = os.path.exists(path) and os.stat(os.path.dirname(path)).st_mode & stat.S_ISVTX
    if is_shared and hasattr(os, "getuid") and os.lstat(path).st_uid not in (0, os.getuid()):
        raise ConfigError(f"'{path}' is another user's file in a shared folder, so it is not run")


@contextmanager
def _process_kept() -> Iterator[None]:
    environment = dict(os.environ)
    try:
        with chdir(os.curdir):
            yield
    finally:
        os.environ.clear()
        os.environ.update(environment)


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    """Turn any exception into a message with the last line of the file that was reached."""
    try:
        yield
    except ConfigError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        message = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, message = [error.lineno], f"SyntaxError: {error.msg}"
        elif isinstance(error, ModuleNotFoundError) and str(error.name).startswith("lit."):
            message = f"tfopt-lit does not support '{error.name}'"
        elif isinstance(error, AttributeError) and isinstance(error.obj, TestingConfig):
            message = (
                f"'config.{error.name}' is not set; if a lit.site.cfg.py sets it, name that file's folder"
            )
        raise ConfigError(f"{path}:{lines[-1]}: {message}" if lines else f"{path}: {message}") from None


def _normalise(config: TestingConfig) -> None:
    """Give the next file, and the search for tests, the types that they count on."""
    for name in ("suffixes", "excludes", "available_features", "limit_to_features"):
        value = getattr(config, name)
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise Error(f"config.{name} must be a list or a set of strings, not {value!r}")
        setattr(config, name, set(map(str, value)))
    for name in ("test_source_root", "test_exec_root"):
        if root := getattr(config, name):
            setattr(config, name, os.path.abspath(root))
    config.substitutions = list(config.substitutions)
    config.environment = dict(config.environment)


def _settings(config: TestingConfig, lit_config: LitConfig) -> SuiteSettings:
    form = _format(config.test_format)
    if config.unsupported:  # such a file often leaves the rest half made, with None for a missing tool
        return SuiteSettings(is_unsupported=True)
    limit = config.recursiveExpansionLimit
    return SuiteSettings(
        substitutions=tuple(map(_substitution, [*form.extra_substitutions, *config.substitutions])),
        expansion_limit=None if limit is None else _count("recursiveExpansionLimit", limit),
        features=frozenset(config.available_features),
        limit_to_features=frozenset(config.limit_to_features),
        environment=dict(_variable(*item) for item in config.environment.items()),
        preamble=tuple(map(str, form.preamble_commands)),
        uses_bash=bool(form.execute_external),
        pipefail=bool(config.pipefail),
        retries=_count("test_retry_attempts", config.test_retry_attempts or 0),
        timeout=_count(
            "maxIndividualTestTime", config.maxIndividualTestTime or lit_config.maxIndividualTestTime or 0
        ),
        group=_group(config.parallelism_group, lit_config.parallelism_groups),
    )


def _format(form: object) -> ShTest:
    if form is None:
        return ShTest()
    if type(form) is not ShTest:
        raise Error(f"tfopt-lit does not support the test format '{type(form).__name__}', only ShTest itself")
    return form


def _count(name: str, value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 1_000_000:
        raise Error(f"config.{name} must be a whole number below a million, not {value!r}")
    return value


def _substitution(pair: Any) -> tuple[str, str]:
    match pair:
        case [
            str(pattern) | re.Pattern(pattern=str(pattern), flags=re.UNICODE),
            str() | os.PathLike() as value,
        ]:
            is_template = isinstance(value, SubstituteCaptures)
            template = str(value) if is_template else os.fspath(value).replace("\\", "\\\\")
        case _:
            raise Error(f"a substitution must be a pair of strings, not {pair!r}")
    try:
        re.sub(pattern, template, "")
    except re.error as error:
        raise Error(f"bad regular expression in the substitution '{pattern}': {error.msg}") from None
    return pattern, template


def _variable(name: object, value: object) -> tuple[str, str]:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if (
        not (isinstance(name, str) and isinstance(text, str) and re.fullmatch("[^=\0]+", name))
        or "\0" in text
    ):
        raise Error(f"config.environment cannot hold {name!r}: {value!r}; it takes names and strings")
    return name, text


def _group(name: object, sizes: Mapping[str, int | None]) -> tuple[str, int] | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise Error("tfopt-lit supports only a name as config.parallelism_group")
    if name not in sizes:
        raise Error(f"lit_config.parallelism_groups has no group '{name}'")
    size = sizes[name]
    return None if size is None else (name, max(1, size))
