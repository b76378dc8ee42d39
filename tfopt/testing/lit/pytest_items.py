"""The working half of the pytest plugin: each lit file is one pytest item."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path

import pytest

from tfopt.errors import Error, printable
from tfopt.testing.lit import discovery, report
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict, as_timeout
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
        self._suffixes = discovery.as_suffixes(config.getini("tfopt_lit_suffixes")) or discovery.SUFFIXES
        self.options = LitOptions(
            strict=config.getini("tfopt_lit_strict"),
            timeout=_timeout(config),
            features=tuple(config.getini("tfopt_lit_features")),
        )
        self._worker = Worker(self.options, fork=False)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if not any(self._is_test(file_path, root) for root in self._roots):
            return None
        collector = LitFile.from_parent(parent, path=file_path)
        collector.stash[_PLUGIN] = self
        return collector

    def pytest_unconfigure(self) -> None:
        self._worker.close()

    def run(self, path: Path) -> LitResult:
        self._worker.begin(str(path))
        return self._worker.result()

    def _is_test(self, path: Path, root: Path) -> bool:
        if not (path.name.endswith(self._suffixes) and path.is_relative_to(root)):
            return path == root
        return not any(map(discovery.is_passed_over, path.relative_to(root).parts))


_PLUGIN = pytest.StashKey[LitPlugin]()


def _timeout(config: pytest.Config) -> float:
    try:
        return as_timeout(str(config.getini("tfopt_lit_timeout")))
    except Error as error:
        raise pytest.UsageError(f"tfopt_lit_timeout: {error}") from None


class LitFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        item = LitItem.from_parent(self, name="lit")
        item.stash[_PLUGIN] = self.stash[_PLUGIN]
        yield item


class LitItem(pytest.Item):
    def runtest(self) -> None:
        plugin = self.stash[_PLUGIN]
        result = plugin.run(self.path)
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
