"""Find the dead checks of a test, now that its RUN lines tell what reads it."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tfopt.testing import dead_checks
from tfopt.testing.lit.commands import ShellCommand
from tfopt.testing.lit.results import Finding
from tfopt.testing.lit.script import KEYWORDS, RunLine, Script, ScriptError

_FILECHECK_NAME = r"(?i)(?:%|tfopt-)?filecheck(?:-[0-9.]+)?(?:\.exe)?"
_FILECHECK_WARNING = r"(?m)^(.+?):([0-9]+):([0-9]+): warning: (.*)\n.*\n *\^~*\n"
_FLAGS_WITH_VALUES = (
    "check-prefix",
    "check-prefixes",
    "comment-prefixes",
    "dump-input",
    "dump-input-context",
    "dump-input-filter",
    "implicit-check-not",
    "input-file",
)
_DIRECTIVE = r"(?:^|//|#)\s*+[A-Z][-A-Z_0-9]+(?:\{LITERAL\})?:"
_EXPECTATION = r"expected-(?:error|warning|remark|note)(?:-re)?(?= *(?:@[-+\w]+)? *\{\{)"


class FileCheckCall(NamedTuple):
    check_file: str
    prefixes: list[str]
    comment_prefixes: list[str]


def is_filecheck(program: str) -> bool:
    return bool(re.fullmatch(_FILECHECK_NAME, os.path.basename(program)))


def filecheck_calls(command: ShellCommand) -> Iterator[FileCheckCall]:
    """Yield each use of FileCheck in a command, also behind a wrapper such as `timeout` or `sh -c`."""
    options = _split(command.variables.get("FILECHECK_OPTS", os.environ.get("FILECHECK_OPTS")) or "")
    words = [word.text for word in command.words]
    if is_filecheck(command.name):
        yield _read_call([*options, *words[1:]])
        return
    for index, word in enumerate(words):
        if index and re.fullmatch("-[a-z]*c", words[index - 1]):
            for inner in map(_split, re.split(r"[|;&]", word)):
                yield from _wrapped_call(inner, options)
    yield from _wrapped_call(words, options)


def _wrapped_call(words: Sequence[str], options: Sequence[str]) -> Iterator[FileCheckCall]:
    for index, word in enumerate(words):
        if is_filecheck(word) and not os.path.isdir(word):
            yield _read_call([*options, *words[index + 1 :]])
            return


def _split(text: str) -> list[str]:
    with suppress(ValueError):
        return shlex.split(text) if text else []
    return text.split()


def _read_call(arguments: Sequence[str]) -> FileCheckCall:
    paths: list[str] = []
    prefixes: list[str] = []
    comment_prefixes: list[str] = []
    words = iter(arguments)
    for word in words:
        flag, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            paths.append(word)
        elif flag in _FLAGS_WITH_VALUES:
            names = filter(None, (value if equals else next(words, "")).split(","))
            if flag.startswith("check-prefix"):
                prefixes += names
            elif flag == "comment-prefixes":
                comment_prefixes += names
    return FileCheckCall(paths[0] if paths else "", prefixes or ["CHECK"], comment_prefixes or ["COM", "RUN"])


def in_script(script: Script, paths: Mapping[str, str], run_lines: Sequence[RunLine]) -> list[Finding]:
    """Return the dead checks of a test file. What any branch of a `%if` reads counts as read."""
    if "%if " in script.text:
        for holds in (lambda _: True, lambda _: False):
            with suppress(ScriptError):  # no machine need take all these branches together
                run_lines = [*run_lines, *script.run_lines(paths, holds)]
    commands = [command for line in run_lines for pipeline in line.pipelines for command in pipeline.commands]
    calls = [call for command in commands for call in filecheck_calls(command)]
    findings = _unverified_expectations(script, commands) + _dead_directives(script, calls, paths["%T"])
    return sorted(findings)


def _dead_directives(script: Script, calls: Sequence[FileCheckCall], scratch: str) -> list[Finding]:
    readers = [call for call in calls if _may_read(call.check_file, script.path, scratch)]
    prefixes = sorted({prefix for call in readers for prefix in call.prefixes})
    comments = sorted({prefix for call in readers for prefix in call.comment_prefixes})
    findings = []
    if any(_is_same_file(call.check_file, script.path) for call in readers):
        findings = [Finding(script.path, *dead) for dead in dead_checks.find(script.text, prefixes, comments)]
    explained = {finding.line for finding in findings}
    for prefix, line in dead_checks.directive_prefixes(script.text).items():
        if line in explained or prefix in (*prefixes, *comments, *KEYWORDS):
            continue
        if readers:
            message = f"no RUN line reads the prefix '{prefix}', so its lines check nothing"
        else:
            where = " on this file" if calls else ""
            message = f"no RUN line calls FileCheck{where}, so the '{prefix}' lines check nothing"
        column = script.text.split("\n", line)[line - 1].find(prefix) + 1
        findings.append(Finding(script.path, line, column, message))
    return findings


def _may_read(check_file: str, test: str, scratch: str) -> bool:
    """Whether a check file is the test, or one that the test makes, perhaps from its own text."""
    return _is_same_file(check_file, test) or check_file.startswith(scratch) or not os.path.isabs(check_file)


def _is_same_file(path: str, test: str) -> bool:
    with suppress(OSError):
        return path == os.path.abspath(test) or os.path.samefile(path, test)
    return False


def _unverified_expectations(script: Script, commands: Sequence[ShellCommand]) -> list[Finding]:
    if "expected-" not in script.text:
        return []
    words = (word.text for command in commands for word in command.words)
    if any(re.search(r"(?<!\S)--?verify-diagnostics(?!=(?:false|0)|[-\w])", word) for word in words):
        return []
    for number, line in enumerate(script.text.split("\n"), 1):
        match = re.search(_EXPECTATION, line)
        if match and not re.search(_DIRECTIVE, line[: match.start()]):
            message = f"no RUN line passes -verify-diagnostics, so '{match[0]}' checks nothing"
            return [Finding(script.path, number, match.start() + 1, message)]
    return []


def take_warnings(stderr: str) -> tuple[list[Finding], str]:
    """Split what FileCheck wrote into its warnings and the rest, so that each can be shown just once."""
    if ": warning: " not in stderr:
        return [], stderr
    warnings = re.findall(_FILECHECK_WARNING, stderr)
    findings = [Finding(path, int(line), int(column), message) for path, line, column, message in warnings]
    return findings, re.sub(_FILECHECK_WARNING, "", stderr)


def merge(
    test: str, from_script: Sequence[Finding], from_filecheck: Sequence[Finding]
) -> tuple[Finding, ...]:
    """Keep one finding a place. On spelling in the test, the script wins: it knows every run's prefixes."""
    by_place = {finding[:3]: finding for finding in from_script}
    for finding in from_filecheck:
        if _is_same_file(finding.path, test):
            if finding.message.startswith("misspelled"):
                continue
            finding = finding._replace(path=test)
        by_place.setdefault(finding[:3], finding)
    return tuple(sorted(by_place.values()))
