"""The `tfopt-lit` command."""

import math
import os
import re
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from typing import NoReturn

import click

from tfopt import files
from tfopt.cli import process
from tfopt.cli.command import Arguments, Command, Flag, UsageError, whole_number
from tfopt.errors import Error, printable
from tfopt.testing.lit import discovery, display, report, selection, workers
from tfopt.testing.lit.results import LitOptions, LitResult, Verdict, as_timeout
from tfopt.testing.lit.settings import FLAG_VARIABLES, SUFFIXES, LitTest

_MAX_JOBS = 256
_LISTS = {"show-pass": Verdict.PASS, "show-unsupported": Verdict.UNSUPPORTED, "show-xfail": Verdict.XFAIL}


def _regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except (re.error, OverflowError) as error:
        raise click.BadParameter(f"it takes a regular expression: {error}") from None


def _expand(argv: Sequence[str]) -> list[str]:
    """Add the flags of the environment. As in lit, only `LIT_OPTS` overrules the command line."""
    given = {flag: os.environ[name] for name, flag in FLAG_VARIABLES.items() if os.environ.get(name)}
    try:
        options = shlex.split(given.pop("", ""))
    except ValueError as error:
        raise UsageError(f"cannot read LIT_OPTS: {error}") from None
    end = argv.index("--") if "--" in argv else len(argv)
    defaults = [f"--{flag}={value}" for flag, value in given.items()]
    return [*defaults, *_unbundle([*argv[:end], *options]), *argv[end:]]


def _unbundle(argv: Sequence[str]) -> list[str]:
    """Take apart `-sv` and its like, which lit allows."""
    words = []
    for word in argv:
        words += [f"-{letter}" for letter in word[1:]] if re.fullmatch("-[aqsv]+", word) else [word]
    return words


_USAGE = "[FLAG]... PATH..."
_GROUPS = {
    "Choosing tests": [
        Flag("filter", "Run only the tests whose names match", "REGEX", type=_regex),
        Flag("filter-out", "Leave out the tests whose names match", "REGEX", type=_regex),
        Flag(
            "suffixes",
            f"Which files of a folder are tests (default: {','.join(SUFFIXES)})",
            "A,B",
            multiple=True,
        ),
        Flag("feature", "Make a feature true for REQUIRES, UNSUPPORTED and XFAIL", "NAME", multiple=True),
        Flag("num-shards", "Deal the tests into this many shards", "M", type=whole_number),
        Flag("run-shard", "Run this one of the shards, counted from 1", "N", type=whole_number),
        Flag("allow-empty-runs", "Succeed even if the filters leave no test"),
        Flag("show-tests", "List the tests that are found, and run none"),
    ],
    "Configuring them": [
        Flag(
            "D",
            "Set a value of lit_config.params",
            "NAME=VALUE",
            aliases=["param"],
            multiple=True,
            attached=True,
        ),
        Flag("path", "Search this folder for programs first", "FOLDER", multiple=True),
        Flag("no-config", "Run no lit.cfg.py, lit.site.cfg.py or lit.local.cfg"),
        Flag("xfail", "Expect these tests to fail", "A;B"),
        Flag("xfail-not", "Expect these tests to pass, whatever else says XFAIL", "A;B"),
    ],
    "Running them": [
        Flag(
            "j",
            "Run this many tests at once (default: one a core)",
            "N",
            type=whole_number,
            aliases=["workers", "threads"],
            attached=True,
        ),
        Flag("order", "Start the tests in this order (default: as found)", choices=selection.ORDERS),
        Flag("shuffle", "The same as -order=random"),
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
        Flag("time-tests", "List the slowest tests"),
        Flag("no-progress-bar", "Draw no progress bar on a terminal"),
        Flag("xunit-xml-output", "Write the results to a JUnit XML file", "FILE"),
    ],
}


@click.command("tfopt-lit", cls=Command, usages=[_USAGE], groups=_GROUPS, expand=_expand, error_status=2)
def command(arguments: Arguments) -> int:
    """Run the RUN lines of test files, or of the tests in folders, as LLVM's lit does. A configuration
    file is optional. The exit status is 1 if a test fails, and 2 if no tests could be run.
    """
    started = time.monotonic()
    tests = _discover(arguments)
    if arguments.on("show-tests"):
        print("-- Available Tests --", *(f"  {report.name(test.name)}" for test in tests), sep="\n")
        return 0
    selected = _select(tests, arguments)
    try:
        results = _run(selected, arguments) if selected else []
    except KeyboardInterrupt:
        return process.INTERRUPTED
    seen = {result.path for result in results}
    excluded = [
        LitResult(test.path, Verdict.EXCLUDED, "Filtered out") for test in tests if test.path not in seen
    ]
    seconds = time.monotonic() - started

    if arguments.on("time-tests"):
        print(report.slowest(results))
    failed = any(result.verdict.is_failure for result in results)
    if failed or not arguments.on("q"):
        listed = [verdict for flag, verdict in _LISTS.items() if arguments.on(flag)]
        print(report.summary(results + excluded, seconds, listed))
    if all(result.verdict.was_not_run for result in results):
        _warn(f"no test ran: {len(results)} unsupported, {len(excluded)} excluded")
    if arguments.has("xunit-xml-output"):
        from tfopt.testing.lit import xunit

        reported = results if arguments.has("run-shard") else results + excluded  # shards' reports get merged
        files.write_bytes(arguments.text("xunit-xml-output"), [xunit.render(reported, seconds)])
    return int(failed)


def _warn(message: str) -> None:
    sys.stdout.flush()
    print(f"{command.name}: warning: {printable(message)}", file=sys.stderr)


def _suffixes(arguments: Arguments) -> tuple[str, ...]:
    return discovery.as_suffixes(arguments.all("suffixes"))


def _search_path(arguments: Arguments) -> tuple[str, ...]:
    return tuple(map(os.path.abspath, arguments.all("path")))


def _discover(arguments: Arguments) -> list[LitTest]:
    if not arguments.paths:
        raise UsageError(f"no tests given; usage: {command.name} {_USAGE}")
    params = discovery.as_params(arguments.all("D"))
    finder = discovery.Discovery(
        _suffixes(arguments), params, _search_path(arguments), not arguments.on("no-config")
    )
    tests: dict[str, LitTest] = {}
    complaints = []
    for path in arguments.paths:
        found = finder.tests(path)
        if not found:
            complaints.append(f"no tests found in '{path}': {finder.why_none(path)}")
            if not finder.is_configured(path):  # in a suite, `folder/*` also names what is no test
                raise Error(complaints[-1])
        for test in found:
            tests.setdefault(os.path.abspath(test.path), test)
    if not tests:
        raise Error(complaints[0])
    for complaint in complaints:
        _warn(complaint)
    return list(tests.values())


def _select(tests: Sequence[LitTest], arguments: Arguments) -> list[LitTest]:
    wanted = arguments.value("filter", _regex(""))
    unwanted = arguments.value("filter-out", _regex("(?!)"))
    selected = [test for test in tests if wanted.search(test.name) and not unwanted.search(test.name)]
    if not (selected or arguments.on("allow-empty-runs")):
        raise Error(f"no tests are left after filtering the {len(tests)} found")
    if arguments.has("num-shards") or arguments.has("run-shard"):
        number, count = arguments.value("run-shard", 0), arguments.value("num-shards", 0)
        if not 1 <= number <= count:
            raise UsageError("give both -num-shards=M and -run-shard=N, with N from 1 to M")
        selected = selection.shard(selected, number, count)
    if order := "random" if arguments.on("shuffle") else arguments.text("order"):
        selected = selection.in_order(selected, order)
    for flag, expected in (("xfail", True), ("xfail-not", False)):
        names = list(filter(None, arguments.text(flag).split(";")))
        selected = [
            test._replace(expects_failure=expected) if any(map(test.is_called, names)) else test
            for test in selected
        ]
    return selected


def _run(tests: Sequence[LitTest], arguments: Arguments) -> list[LitResult]:
    options = LitOptions(
        strict=arguments.on("strict"),
        timeout=as_timeout(arguments.text("timeout", "0")),
        features=tuple(arguments.listed("feature")),
        keep_temporary_files=arguments.on("keep-temp"),
        path=_search_path(arguments),
        discovery_flags=discovery.flags(
            _suffixes(arguments), arguments.all("D"), not arguments.on("no-config")
        ),
    )
    jobs = min(_jobs(arguments), len(tests))
    failures_left = arguments.value("max-failures", 0) or math.inf
    style = _style(arguments)
    if not arguments.on("q"):
        print(f"-- Testing: {len(tests)} tests, {jobs} workers --", flush=True)
    results = {
        test.path: LitResult(test.path, Verdict.SKIPPED, "Too many tests failed before it") for test in tests
    }
    arrivals = workers.run_tests(tests, options, jobs)
    with closing(arrivals), display.showing(len(tests), options, style) as show:
        for result in arrivals:
            show(result)
            results[result.path] = result
            failures_left -= result.verdict.is_failure
            if not failures_left:
                break
    if arguments.text("order") == "smart":
        selection.remember(results.values())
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
