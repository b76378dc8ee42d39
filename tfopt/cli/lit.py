"""The `tfopt-lit` command."""

import math
import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from typing import NoReturn

import click

from tfopt import files
from tfopt.cli import process
from tfopt.cli.command import Arguments, Command, Flag, UsageError, whole_number
from tfopt.errors import Error
from tfopt.testing.lit import discovery, display, report, workers
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict, as_timeout

_MAX_JOBS = 256
_LISTS = {"show-pass": Verdict.PASS, "show-unsupported": Verdict.UNSUPPORTED, "show-xfail": Verdict.XFAIL}


def _regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except (re.error, OverflowError) as error:
        raise click.BadParameter(f"it takes a regular expression: {error}") from None


def _unbundle(argv: Sequence[str]) -> list[str]:
    """Take apart `-sv` and its like, which lit allows."""
    words = []
    for word in argv:
        words += [f"-{letter}" for letter in word[1:]] if re.fullmatch("-[aqsv]+", word) else [word]
    return words


_USAGE = "[FLAG]... PATH..."
_GROUPS = {
    "Choosing tests": [
        Flag("filter", "Run only the tests whose paths match", "REGEX", type=_regex),
        Flag("filter-out", "Leave out the tests whose paths match", "REGEX", type=_regex),
        Flag(
            "suffixes",
            f"Which files of a folder are tests (default: {','.join(discovery.SUFFIXES)})",
            "A,B",
            multiple=True,
        ),
        Flag("feature", "Make a feature true for REQUIRES, UNSUPPORTED and XFAIL", "NAME", multiple=True),
    ],
    "Running them": [
        Flag(
            "j",
            "Run this many tests at once (default: one a core)",
            "N",
            type=whole_number,
            aliases=["workers"],
            attached=True,
        ),
        Flag("strict", "Fail the tests that have dead checks"),
        Flag("timeout", "Stop a test that runs for longer", "SECONDS"),
        Flag("max-failures", "Stop once this many tests have failed", "N", type=whole_number),
        Flag("keep-temp", "Keep each test's temporary files, and say where"),
    ],
    "Reporting": [
        Flag("v", "Show the commands and output of tests that fail", aliases=["verbose"]),
        Flag("a", "Show the commands and output of all tests", aliases=["show-all"]),
        Flag("s", "Print no line for a test that passes (default: on a terminal)", aliases=["succinct"]),
        Flag("q", "Print nothing but failures and warnings", aliases=["quiet"]),
        *(Flag(flag, f"List the tests whose result is {verdict.name}") for flag, verdict in _LISTS.items()),
        Flag("no-progress-bar", "Draw no progress bar on a terminal"),
        Flag("xunit-xml-output", "Write the results to a JUnit XML file", "FILE"),
    ],
}


@click.command("tfopt-lit", cls=Command, usages=[_USAGE], groups=_GROUPS, expand=_unbundle, error_status=2)
def command(arguments: Arguments) -> int:
    """Run the RUN lines of test files, or of the tests in folders, as LLVM's lit does, but with no
    configuration file. The exit status is 1 if a test fails, and 2 if no tests could be run.
    """
    started = time.monotonic()
    tests = _discover(arguments)
    try:
        results = _run(_select(tests, arguments), arguments)
    except KeyboardInterrupt:
        return process.INTERRUPTED
    seen = {result.path for result in results}
    results += [LitResult(path, Verdict.EXCLUDED, "Filtered out") for path in tests if path not in seen]
    seconds = time.monotonic() - started

    failed = any(result.verdict.is_failure for result in results)
    if failed or not arguments.on("q"):
        listed = [verdict for flag, verdict in _LISTS.items() if arguments.on(flag)]
        print(report.summary(results, seconds, listed))
    if arguments.has("xunit-xml-output"):
        from tfopt.testing.lit import xunit

        files.write_bytes(arguments.text("xunit-xml-output"), [xunit.render(results, seconds)])
    return int(failed)


def _discover(arguments: Arguments) -> list[str]:
    paths = arguments.paths
    if not paths:
        raise UsageError(f"no tests given; usage: {command.name} {_USAGE}")
    suffixes = discovery.as_suffixes(arguments.all("suffixes")) or discovery.SUFFIXES
    tests: dict[str, str] = {}
    for path in paths:
        found = discovery.find_tests(path, suffixes)
        if not found:
            raise Error(f"no tests found in '{path}': a test's name ends in {', '.join(suffixes)}")
        for test in found:
            tests.setdefault(os.path.abspath(test), test)
    return list(tests.values())


def _select(tests: Sequence[str], arguments: Arguments) -> list[str]:
    wanted = arguments.value("filter", _regex(""))
    unwanted = arguments.value("filter-out", _regex("(?!)"))
    selected = [path for path in tests if wanted.search(path) and not unwanted.search(path)]
    if not selected:
        raise Error(f"no tests are left after filtering the {len(tests)} found")
    return selected


def _run(tests: Sequence[str], arguments: Arguments) -> list[LitResult]:
    options = LitOptions(
        strict=arguments.on("strict"),
        timeout=as_timeout(arguments.text("timeout", "0")),
        features=tuple(arguments.listed("feature")),
        keep_temporary_files=arguments.on("keep-temp"),
    )
    jobs = min(_jobs(arguments), len(tests))
    failures_left = arguments.value("max-failures", 0) or math.inf
    style = _style(arguments)
    if not arguments.on("q"):
        print(f"-- Testing: {len(tests)} tests, {jobs} workers --", flush=True)
    results = {path: LitResult(path, Verdict.SKIPPED, "Too many tests failed before it") for path in tests}
    arrivals = workers.run_tests(tests, options, jobs)
    with closing(arrivals), display.showing(len(tests), options, style) as show:
        for result in arrivals:
            show(result)
            results[result.path] = result
            failures_left -= result.verdict.is_failure
            if not failures_left:
                break
    return list(results.values())


def _jobs(arguments: Arguments) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs: int = arguments.value("j", cores)
    if not jobs:
        raise UsageError("-j takes a number above 0")
    return min(jobs, _MAX_JOBS)


def _style(arguments: Arguments) -> display.Verbosity:
    on_terminal = process.is_terminal(sys.stdout) and process.is_terminal(sys.stderr)
    progress_bar = on_terminal and not (arguments.on("q") or arguments.on("no-progress-bar"))
    return display.Verbosity(
        only_failures=arguments.on("s", progress_bar) or arguments.on("q"),
        failure_details=arguments.on("v"),
        all_details=arguments.on("a"),
        progress_bar=progress_bar,
        colour=process.use_colour(sys.stdout),
    )


def start() -> NoReturn:
    command.start()
