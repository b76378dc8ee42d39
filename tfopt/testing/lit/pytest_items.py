"""The working half of the pytest plugin: each lit file is one pytest item."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import pytest

from tfopt.errors import Error, printable
from tfopt.testing.lit import discovery, report
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict, as_timeout
from tfopt.testing.lit.settings import LitTest
from tfopt.testing.lit.workers import Worker


class DeadCheckWarning(UserWarning):
    """A line of a lit test checks nothing."""


class LitPlugin:
    """Runs the tests in a new interpreter, so that what other tests did to pytest's cannot reach them."""

    def __init__(self, config: pytest.Config) -> None:
        self._roots = [Path(os.path.abspath(path)) for path in config.getini("tfopt_lit_paths")]
        for root in self._roots:
            if not root.exists():
                raise pytest.UsageError(f"tfopt_lit_paths: there is no file or folder '{root}'")
        params = config.getini("tfopt_lit_params")
        path = tuple(map(os.path.abspath, config.getini("tfopt_lit_search_path")))
        reads_configs = config.getini("tfopt_lit_configs")
        suffixes = discovery.as_suffixes(config.getini("tfopt_lit_suffixes"))
        self._discovery = discovery.Discovery(suffixes, discovery.as_params(params), path, reads_configs)
        self.options = LitOptions(
            strict=config.getini("tfopt_lit_strict"),
            timeout=_timeout(config),
            features=tuple(config.getini("tfopt_lit_features")),
            path=path,
            discovery_flags=discovery.flags(suffixes, params, reads_configs),
        )
        self._worker = Worker(self.options, fork=False)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if not any(map(file_path.is_relative_to, self._roots)) or file_path not in self.tests:
            return None
        collector = LitFile.from_parent(parent, path=file_path)
        collector.stash[_PLUGIN] = self
        return collector

    def pytest_unconfigure(self) -> None:
        self._worker.close()

    def run(self, test: LitTest) -> LitResult:
        self._worker.begin(test)
        return self._worker.result()

    @cached_property
    def tests(self) -> dict[Path, list[LitTest]]:
        """The tests, by the file at which pytest meets them."""
        tests: defaultdict[Path, dict[str, LitTest]] = defaultdict(dict)
        for root in self._roots:
            try:
                found = self._discovery.tests(str(root))
            except (Error, OSError) as error:
                pytest.exit(f"tfopt_lit_paths: {printable(str(error))}", pytest.ExitCode.USAGE_ERROR)
            for test in found:
                tests[_file_of(test, root)][test.path] = test
        return {path: list(by_path.values()) for path, by_path in tests.items()}


def _file_of(test: LitTest, root: Path) -> Path:
    """The test itself, or its suite's configuration file if its sources are out of pytest's way."""
    for path in (Path(test.path), Path(test.source)):
        if path.is_file() and path.is_relative_to(root):
            return path
    return Path(next(filter(None, (discovery.suite_file(str(each)) for each in Path(test.path).parents))))


_PLUGIN = pytest.StashKey[LitPlugin]()
_TEST = pytest.StashKey[LitTest]()


def _timeout(config: pytest.Config) -> float:
    try:
        return as_timeout(str(config.getini("tfopt_lit_timeout")))
    except Error as error:
        raise pytest.UsageError(f"tfopt_lit_timeout: {error}") from None


class LitFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        plugin = self.stash[_PLUGIN]
        for test in plugin.tests[self.path]:
            item = LitItem.from_parent(
                self, name="lit" if self.path == Path(test.source) else test.name.replace(" :: ", "/")
            )
            item.stash[_PLUGIN], item.stash[_TEST] = plugin, test
            yield item


class LitItem(pytest.Item):
    def runtest(self) -> None:
        plugin = self.stash[_PLUGIN]
        result = plugin.run(self.stash[_TEST])
        if result.verdict.is_failure:
            dead = [printable(str(finding)) for finding in result.findings]
            repeat = f"To repeat: {report.repeat_command(result.path, plugin.options)}"
            lines = [*dead, f"{result.verdict.name}: {report.explanation(result)}", "", repeat]
            pytest.fail("\n".join(lines), pytrace=False)
        for finding in result.findings:
            warnings.warn_explicit(printable(finding.message), DeadCheckWarning, finding.path, finding.line)
        if result.verdict is Verdict.UNSUPPORTED:
            pytest.skip(printable(result.reason))
        if result.verdict is Verdict.XFAIL:
            pytest.xfail(printable(result.reason))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
