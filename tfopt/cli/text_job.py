"""`tfopt` on MLIR text: in chunks if asked, and with diagnostics shown or checked."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain

from tfopt import files
from tfopt.cli.command import Flag
from tfopt.cli.job import Job
from tfopt.ir import Diagnostic, Failure, report
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.syntax import SPLIT_MARKER

_Output = list[Iterable[str]]

_NO_DEVICES = "fail-to-fetch-local-device-manager"

FLAGS = [
    Flag(
        "split-input-file",
        "Treat the parts between '// -----' lines separately",
        "MARKER",
        implied=SPLIT_MARKER,
    ),
    Flag("output-split-marker", "Put this line between those parts in the output", "MARKER"),
    Flag("no-implicit-module", "Take the one top-level op as it is, with no module around it"),
    Flag(
        "verify-diagnostics",
        "Succeed only if the diagnostics match the expected-* comments",
        choices=["all", "only-expected"],
        implied="all",
    ),
    Flag(_NO_DEVICES, "Take the devices from the fake session of the test passes"),
]


def _fake_session(job: Job) -> AbstractContextManager[None]:
    if not job.arguments.on(_NO_DEVICES):
        return nullcontext()
    from tfopt.passes.saved_model.for_tests.fake_session import without_devices

    return without_devices()


def run(job: Job, source: Source) -> int:
    """Chunks that went well are printed to stdout even if others failed, but a file is then left alone."""
    arguments = job.arguments
    run_chunk = _check_chunk if arguments.has("verify-diagnostics") else _run_chunk
    marker = arguments.text("split-input-file")
    parts: _Output = []
    succeeded = True
    with job.instruments.running(), reporting_to(job.console(source)), _fake_session(job):
        for index, (begin, limit) in enumerate(chunks(source.text, marker)):
            if index:
                parts.append([f"{arguments.text('output-split-marker', SPLIT_MARKER)}\n"])
            succeeded &= run_chunk(job, source, begin, limit, parts)
    output = arguments.text("o", "-")
    if succeeded or output == "-":
        write_text(output, chain.from_iterable(parts))
    return 0 if succeeded else 1


def write_text(path: str, pieces: Iterable[str]) -> None:
    files.write_bytes(path, map(to_bytes, pieces))


def chunks(text: str, marker: str) -> Iterator[tuple[int, int]]:
    begin = 0
    if marker:
        for match in re.finditer(f"{re.escape(marker)}[^\n]*", text):
            yield begin, match.start()
            begin = match.end()
    yield begin, len(text)


def _run_chunk(job: Job, source: Source, begin: int, limit: int, output: _Output) -> bool:
    try:
        with reporting_errors():
            module = job.parse(source, begin, limit)
            job.transform(module)
    except Failure:
        return False
    output.append(job.print(module))
    return True


def _check_chunk(job: Job, source: Source, begin: int, limit: int, output: _Output) -> bool:
    from tfopt.testing.expected_diagnostics import ExpectedDiagnostics

    only_expected = job.arguments.text("verify-diagnostics") == "only-expected"
    try:
        expected = ExpectedDiagnostics(source, begin, limit, only_expected)
    except Diagnostic as error:
        report(error)
        return False
    with reporting_to(expected):
        _run_chunk(job, source, begin, limit, output)
    mismatches = expected.mismatches()
    for mismatch in mismatches:
        report(mismatch)
    return not mismatches
