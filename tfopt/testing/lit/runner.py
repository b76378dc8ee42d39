"""Run one test, and give lit's verdict on it."""

import os
import shutil
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from tfopt.errors import Error
from tfopt.testing.lit import bash, conditions, findings
from tfopt.testing.lit.commands import Word
from tfopt.testing.lit.results import Finding, LitOptions, LitResult, Verdict
from tfopt.testing.lit.script import RunLine, Script, ScriptError
from tfopt.testing.lit.settings import LitTest
from tfopt.testing.lit.shell import PipelineOutput, Shell
from tfopt.testing.lit.substitutions import path_values
from tfopt.testing.lit.tools import Launchers, suites_own

_OUTPUT_LIMIT = 1 << 20


def run_test(test: LitTest, options: LitOptions, launchers: Launchers) -> LitResult:
    """Run a test in its suite's folder, or else in an empty temporary one."""
    if test.settings.is_unsupported:
        return LitResult(test.path, Verdict.UNSUPPORTED, "Its configuration sets config.unsupported")
    started = time.monotonic()
    if test.folder:
        scratch = os.path.join(test.folder, "Output")
    else:
        scratch = os.path.abspath(tempfile.mkdtemp(prefix="tfopt-lit-"))
    try:
        result = _judge(test, scratch, options, launchers)
    except ScriptError as error:
        result = LitResult(test.path, Verdict.UNRESOLVED, str(error))
    except (Error, OSError) as error:
        result = LitResult(test.path, Verdict.UNRESOLVED, f"{test.source}: error: {error}")
    finally:
        if not (options.keep_temporary_files or test.folder):
            _remove(scratch)
    kept = scratch if options.keep_temporary_files else ""
    return result._replace(path=test.path, seconds=time.monotonic() - started, kept_folder=kept)


def _remove(folder: str) -> None:
    try:
        os.rmdir(folder)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)


def _judge(test: LitTest, scratch: str, options: LitOptions, launchers: Launchers) -> LitResult:
    settings = test.settings
    script = Script.read(test.source, settings)
    features = [*settings.available_features(), *options.features]
    is_expected_to_fail = script.is_expected_to_fail(features)
    if test.expects_failure is not None:
        is_expected_to_fail = test.expects_failure
    if reason := script.why_unsupported(features):
        return LitResult(script.path, Verdict.UNSUPPORTED, reason)
    run_lines, dead = _prepare(script, path_values(script.path, scratch), features)
    environment: Mapping[str, str] = os.environ  # which has the launchers already
    if settings.environment is not None:
        environment = launchers.added_to(settings.environment, is_suite=bool(test.folder))
        if test.folder:
            _use_suites_programs(run_lines, settings.environment)
    timeout = options.timeout or settings.timeout
    if test.folder:
        os.makedirs(scratch, exist_ok=True)

    for attempt in range(script.retries() + 1):
        shell = Shell(test.folder or scratch, timeout, _OUTPUT_LIMIT, environment, settings.pipefail)
        result = _execute(script.path, run_lines, shell, timeout)
        if result.verdict is Verdict.PASS and attempt:
            result = result._replace(verdict=Verdict.FLAKYPASS)
        if result.verdict is not Verdict.FAIL:
            break

    result = result._replace(findings=findings.merge(script.path, dead, result.findings))
    if is_expected_to_fail and result.verdict is Verdict.FAIL:
        result = result._replace(verdict=Verdict.XFAIL)
    elif is_expected_to_fail and not result.verdict.is_failure:
        result = result._replace(verdict=Verdict.XPASS, reason="The test is marked XFAIL, but it passed")
    if options.strict and result.findings and not result.verdict.is_failure:
        result = result._replace(
            verdict=Verdict.FAIL, reason="The test has dead checks, and the run is strict"
        )
    return result


def _prepare(
    script: Script, paths: Mapping[str, str], features: Sequence[str]
) -> tuple[list[RunLine], list[Finding]]:
    """The lines to run, and the dead checks that they leave."""
    holds = partial(conditions.holds, features=features)
    if not script.settings.uses_bash:
        run_lines = script.run_lines(paths, holds)
        return run_lines, findings.in_script(script, paths, run_lines)
    lines = list(script.expanded_lines(holds))
    dead = []
    with suppress(ScriptError):  # bash has more syntax than we can follow
        dead = findings.in_script(script, paths, script.run_lines(paths, holds))
    return [RunLine(lines[0][0], [bash.pipeline(lines, paths, script.settings.pipefail)])], dead


def _use_suites_programs(run_lines: Sequence[RunLine], environment: Mapping[str, str]) -> None:
    for pipeline in (pipeline for line in run_lines for pipeline in line.pipelines):
        for command in pipeline.commands:
            if program := suites_own(command.name, environment):
                command.words[0] = Word(program)


def _execute(path: str, run_lines: Sequence[RunLine], shell: Shell, timeout: float) -> LitResult:
    """Run the lines until one fails."""
    log = _Log()
    for line, pipelines in run_lines:
        outcomes = shell.run_line(pipelines)
        log.add(line, outcomes)
        if outcomes and outcomes[-1].timed_out:
            reason = f"Reached timeout of {timeout:g} seconds in the RUN line at {path}:{line}"
            return log.result(path, Verdict.TIMEOUT, reason)
        if outcomes and outcomes[-1].status:
            reason = f"Exit Code: {outcomes[-1].status}, from the RUN line at {path}:{line}"
            return log.result(path, Verdict.FAIL, reason)
    return log.result(path, Verdict.PASS, "")


class _Log:
    """A record that reads as a shell script: the commands, with their output as comments."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._findings: list[Finding] = []

    def add(self, line: int, outcomes: Sequence[PipelineOutput]) -> None:
        self._lines.append(f"# RUN: at line {line}")
        for outcome in outcomes:
            self._lines.append(str(outcome.pipeline))
            self._quote("stdout", outcome.stdout.decode(errors="surrogateescape"))
            for command, stderr in zip(outcome.pipeline.commands, outcome.stderr, strict=True):
                text = stderr.decode(errors="surrogateescape")
                if findings.is_filecheck(command.name):
                    warnings, text = findings.take_warnings(text)
                    self._findings += warnings
                self._quote(f"stderr of {os.path.basename(command.name)}", text)
            if outcome.status and not outcome.timed_out:
                self._lines.append(f"# error: command failed with exit status: {outcome.status}")

    def result(self, path: str, verdict: Verdict, reason: str) -> LitResult:
        return LitResult(path, verdict, reason, "\n".join(self._lines), tuple(self._findings))

    def _quote(self, title: str, text: str) -> None:
        if text:
            body = text.replace("\r\n", "\n").removesuffix("\n").replace("\n", "\n# | ")
            self._lines += [f"# {title}:", f"# | {body}"]
