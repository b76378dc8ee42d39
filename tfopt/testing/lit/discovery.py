"""Find the tests under a path, and the configuration of each.

A suite is a folder with a `lit.site.cfg.py` or a `lit.cfg.py`. As in lit, a path below that folder stands for
the same path below the suite's source root.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tfopt.errors import Error
from tfopt.testing.lit.settings import NO_SETTINGS, SUFFIXES, LitTest

if TYPE_CHECKING:
    from tfopt.testing.lit.config.loading import ConfigLoader, Configuration

_SUITE_FILES = ("lit.site.cfg.py", "lit.site.cfg", "lit.cfg.py", "lit.cfg")
_LOCAL_FILES = ("lit.local.cfg.py", "lit.local.cfg")


def as_suffixes(words: list[str]) -> tuple[str, ...]:
    """Read suffixes that are separated by commas, with or without their dots."""
    names = [name.strip() for word in words for name in word.split(",")]
    return tuple(name if "." in name else f".{name}" for name in names if name)


def as_params(words: Sequence[str]) -> dict[str, str]:
    """Read `NAME=value`, or `NAME` for an empty value."""
    return {name: value for name, _, value in (word.partition("=") for word in words)}


def flags(suffixes: Sequence[str], params: Sequence[str], reads_configs: bool) -> tuple[str, ...]:
    """The flags of `tfopt-lit` that make it find a test in the same way."""
    if not reads_configs:
        return ("--no-config",)
    return (*(f"--suffixes={suffix}" for suffix in suffixes), *(f"--param={param}" for param in params))


def suite_file(folder: str) -> str | None:
    return _first_file(folder, _SUITE_FILES)


def _first_file(folder: str, names: Sequence[str]) -> str | None:
    return next(filter(os.path.isfile, (os.path.join(folder, name) for name in names)), None)


class _Folder(NamedTuple):
    source: str
    configuration: "Configuration | None" = None
    runs_in: str = ""
    """Its twin below the execution root. Outside a suite there is none."""
    prefix: str = ""
    """What the names of its tests begin with, in a suite."""


class Discovery:
    """Each configuration file runs once. `suffixes`, if there are any, overrule those of the files."""

    def __init__(
        self,
        suffixes: tuple[str, ...] = (),
        params: Mapping[str, str] | None = None,
        path: Sequence[str] = (),
        reads_configs: bool = True,
    ) -> None:
        self._suffixes = suffixes
        self._params = params or {}
        self._path = path
        self._reads_configs = reads_configs
        self._folders: dict[str, _Folder] = {}
        self._suites: dict[str, _Folder] = {}

    def tests(self, path: str) -> list[LitTest]:
        """The tests under a folder, in order. Outside a suite, a file is a test whatever its name."""
        source = self._folder(path).source
        if os.path.isdir(source):
            return list(self._walk(path, self._folder(path), ()))
        if not os.path.exists(source):
            where = "" if source == os.path.abspath(path) else f", which the suite looks for at '{source}'"
            raise Error(f"there is no file or folder '{path}'{where}")
        folder = self._folder(os.path.dirname(path))
        takes_any = (
            not (folder.prefix and folder.configuration) or folder.configuration.config.standalone_tests
        )
        return [_test(path, folder)] if takes_any or self._is_test(os.path.basename(path), folder) else []

    def named(self, path: str) -> LitTest:
        """A file as a test, whatever its name."""
        return _test(path, self._folder(os.path.dirname(path)))

    def is_configured(self, path: str) -> bool:
        return self._folder(path).configuration is not None

    def why_none(self, path: str) -> str:
        """Explain why `tests` found nothing."""
        folder = self._folder(path)
        if folder.configuration and folder.configuration.config.test_format is None:
            return "config.test_format is not set"
        if not (suffixes := self._suffixes_in(folder)):
            return "config.suffixes is empty"
        excludes = ", and is not in config.excludes" if folder.configuration else ""
        return f"a test's name ends in {', '.join(suffixes)}{excludes}"

    def _walk(self, path: str, folder: _Folder, enclosing: tuple[str, ...]) -> Iterator[LitTest]:
        real_folder = os.path.realpath(folder.source)
        if real_folder in enclosing:  # a link back up the tree, or a build tree inside its sources
            return
        for entry in sorted(os.scandir(folder.source), key=lambda entry: entry.name):
            inner = os.path.join(path, entry.name).removeprefix(os.curdir + os.sep)
            if not entry.is_dir():
                if self._is_test(entry.name, folder):
                    yield _test(inner, folder)
            elif not _is_passed_over(entry.name, folder):
                yield from self._walk(inner, self._folder(inner), (*enclosing, real_folder))

    def _is_test(self, name: str, folder: _Folder) -> bool:
        if folder.configuration:
            config = folder.configuration.config
            if config.test_format is None or config.standalone_tests:
                return False
        is_left_out = name.startswith(".") or _is_passed_over(name, folder)
        return name.endswith(self._suffixes_in(folder)) and not is_left_out

    def _suffixes_in(self, folder: _Folder) -> tuple[str, ...]:
        usual = tuple(sorted(folder.configuration.config.suffixes)) if folder.configuration else SUFFIXES
        return self._suffixes or usual

    def _folder(self, path: str) -> _Folder:
        path = os.path.abspath(path)
        if path not in self._folders:
            self._folders[path] = self._enter(path)
        return self._folders[path]

    def _enter(self, path: str) -> _Folder:
        if not self._reads_configs:
            return _Folder(path)
        if file := suite_file(path):
            return self._suite(file)
        above, name = os.path.split(path)
        if not name:
            return self._with_local_file(_Folder(path))
        outer = self._folder(above)
        source = os.path.join(outer.source, name)
        if not outer.prefix:
            return self._with_local_file(outer._replace(source=source))
        if path == outer.source and not os.path.exists(source):  # the source root, by its real name
            return outer
        runs_in = os.path.join(outer.runs_in, name)
        if file := suite_file(runs_in) or suite_file(source):
            return self._suite(file)
        return self._with_local_file(_Folder(source, outer.configuration, runs_in, f"{outer.prefix}{name}/"))

    def _suite(self, file: str) -> _Folder:
        if file not in self._suites:
            configuration = self._loader.suite(file)
            config, home = configuration.config, os.path.dirname(file)
            source, runs_in = config.test_source_root or home, config.test_exec_root or home
            folder = _Folder(source, configuration, runs_in, f"{config.name} :: ")
            self._suites[file] = self._with_local_file(folder)
        return self._suites[file]

    def _with_local_file(self, folder: _Folder) -> _Folder:
        if file := _first_file(folder.source, _LOCAL_FILES):
            configuration = self._loader.local(file, folder.configuration)
            return folder._replace(configuration=configuration)
        return folder

    @cached_property
    def _loader(self) -> "ConfigLoader":
        from tfopt.testing.lit.config.loading import ConfigLoader

        return ConfigLoader(self._params, self._path)


def _is_passed_over(name: str, folder: _Folder) -> bool:
    if folder.configuration and name in folder.configuration.config.excludes:
        return True
    return name in ("Output", ".git", ".svn") if folder.prefix else name == "Inputs" or name.startswith(".")


def _test(path: str, folder: _Folder) -> LitTest:
    name = os.path.basename(path)
    source = os.path.join(folder.source, name)
    return LitTest(
        path,
        path if source == os.path.abspath(path) else source,
        folder.prefix + name if folder.prefix else path,
        folder.configuration.settings if folder.configuration else NO_SETTINGS,
        folder.runs_in,
    )
