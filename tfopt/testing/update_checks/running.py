"""Run a test's RUN lines on a draft of it: to see what FileCheck is given, and to try the new checks."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from tfopt.errors import Error
from tfopt.ir.term import from_bytes, to_bytes
from tfopt.testing.lit import conditions, tools
from tfopt.testing.lit.commands import ShellCommand, ShellPipeline, Word
from tfopt.testing.lit.discovery import Discovery
from tfopt.testing.lit.findings import filecheck_calls, is_filecheck
from tfopt.testing.lit.script import RunLine, Script
from tfopt.testing.lit.settings import LitTest
from tfopt.testing.lit.shell import PipelineOutput, Shell
from tfopt.testing.lit.substitutions import path_values
from tfopt.testing.update_checks.blocks import Output
from tfopt.testing.update_checks.layout import rewrite
from tfopt.testing.update_checks.patterns import without_unstable_numbers

_MOST_ROUNDS = 4


def updated(path: str, text: str) -> str | None:
    """The test with new checks, which pass; or None if no RUN line has FileCheck read it."""
    test = Discovery().named(path)
    for _ in range(_MOST_ROUNDS):  # the output may hold line numbers, which new checks then move
        outputs = [
            output._replace(text=without_unstable_numbers(output.text, again.text))
            for output, again in zip(_capture(test, text), _capture(test, text), strict=False)
        ]
        if not outputs:
            return None
        text, earlier = rewrite(text, outputs, _comment(text)), text
        if text == earlier:
            break
    with _draft(test, text) as (shell, run_lines, _):
        for line, pipelines in run_lines:
            _insist(shell.run_line(pipelines), f"{path}:{line}: this RUN line fails with the new checks")
    return text


def _comment(text: str) -> str:
    return text[: text.index("RUN:")].rpartition("\n")[2].strip()


@contextmanager
def _draft(test: LitTest, text: str) -> Iterator[tuple[Shell, list[RunLine], str]]:
    """`%s` is a copy of the test that holds `text`, while `%S` is still the test's own folder."""
    path, settings = test.path, test.settings
    with (
        tempfile.TemporaryDirectory(prefix="tfopt-update-") as scratch,
        tools.temporary_launchers() as launchers,
    ):
        draft = os.path.join(scratch, os.path.basename(path))
        with open(draft, "wb") as stream:
            stream.write(to_bytes(text))
        paths = path_values(path, scratch)
        features = settings.available_features()
        paths["%s"] = paths["%/s"] = draft
        run_lines = Script(path, text, settings).run_lines(
            paths, lambda each: conditions.holds(each, features)
        )
        folder = test.folder if os.path.isdir(test.folder) else scratch
        shell = Shell(
            folder, environment=launchers.added_to(settings.environment or os.environ, is_suite=False)
        )
        yield shell, run_lines, draft


def _capture(test: LitTest, text: str) -> list[Output]:
    outputs = []
    with _draft(test, text) as (shell, run_lines, draft):
        for line, pipelines in run_lines:
            readers = {id(each): each.commands[-1] for each in pipelines if _reads(each.commands[-1], draft)}
            replaced = [_echoing(each) if id(each) in readers else each for each in pipelines]
            outcomes = shell.run_line(replaced)
            _insist(outcomes, f"{test.path}:{line}: this RUN line fails")
            by_pipeline = {id(outcome.pipeline): outcome for outcome in outcomes}
            for pipeline, stand_in in zip(pipelines, replaced, strict=True):
                if id(pipeline) in readers and id(stand_in) in by_pipeline:
                    outputs.append(_output(pipeline.commands[-1], by_pipeline[id(stand_in)].stdout))
    return outputs


def _reads(command: ShellCommand, draft: str) -> bool:
    is_direct = is_filecheck(command.name) and not command.negations
    return is_direct and next(filecheck_calls(command)).check_file == draft


def _echoing(pipeline: ShellPipeline) -> ShellPipeline:
    """The pipeline with `cat` in the place of FileCheck."""
    *producers, filecheck = pipeline.commands
    words = [word.text for word in filecheck.words]
    paths = [
        word.partition("=")[2] or following
        for word, following in zip(words, [*words[1:], ""], strict=True)
        if word.lstrip("-").partition("=")[0] == "input-file"
    ]
    inputs = [each for each in filecheck.redirections if each.descriptor == 0]
    return pipeline._replace(
        commands=[*producers, ShellCommand(list(map(Word, ["cat", "--", *paths])), inputs)]
    )


def _output(filecheck: ShellCommand, data: bytes) -> Output:
    whole_lines = any(word.text.lstrip("-") == "match-full-lines" for word in filecheck.words)
    return Output(from_bytes(data), next(filecheck_calls(filecheck)).prefixes, whole_lines)


def _insist(outcomes: list[PipelineOutput], complaint: str) -> None:
    if outcomes and outcomes[-1].status:
        stderr = from_bytes(b"".join(outcomes[-1].stderr))[:4000].rstrip()
        raise Error(f"{complaint}, so the file is unchanged\n{stderr}")
