"""The `tfopt` command: read IR, run passes, print it."""

import gc
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NoReturn

from tfopt import files
from tfopt.cli import process
from tfopt.cli.flags import Arguments, Flag, UnknownFlag, UsageError, answer_question, describe
from tfopt.diagnostics import Console
from tfopt.dialects.verifier import verify
from tfopt.ir import Diagnostic, Failure, report
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.passes.definition import Pass
from tfopt.passes.registry import FAMILIES, PASSES
from tfopt.pipeline.runner import Runner
from tfopt.pipeline.steps import Step, merge, parse_pipeline, refuse_missing, steps_for
from tfopt.syntax import is_valid, open_source, parse, to_text
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Style, to_pieces

_ABOUT = """
Usage: tfopt [FILE] [-PASS[=OPTIONS]]... [FLAG]...

Read TensorFlow MLIR from FILE or stdin, run the passes in the order given, and print the result.
-list-passes shows the passes. Flags take one dash or two.
"""

FLAGS = [
    Flag("o", "Write here instead of stdout; replaced only on success", "FILE"),
    Flag("pass-pipeline", "Run passes written as builtin.module(a,func.func(b{x=1}))", "TEXT", aliases=["p"]),
    Flag("list-passes", "Show the passes and their options"),
    Flag("split-input-file", "Treat the parts between '// -----' lines separately", "MARKER", optional=True),
    Flag(
        "verify-diagnostics",
        "Succeed only if the diagnostics match the expected-* comments",
        choices=["all", "only-expected"],
        optional=True,
    ),
    Flag("verify-each", "Verify after each pass (on; turn off with =false)"),
    Flag("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
    Flag("mlir-print-op-generic", "Print every op in generic form"),
    Flag("mlir-print-debuginfo", "Print locations"),
    Flag("mlir-print-local-scope", "Print without aliases and resource blobs"),
    Flag("mlir-elide-elementsattrs-if-larger", "Leave out the values of constants with more elements", "N"),
    Flag("mlir-disable-threading", "Accepted; tfopt uses one thread"),
]

_SPLIT_MARKER = "// -----"


def _pass_flag(row: Pass) -> Flag:
    return Flag(row.name, row.help, "OPTIONS", optional=True)


def main(argv: Sequence[str]) -> int:
    try:
        arguments = Arguments(argv, [*FLAGS, *map(_pass_flag, PASSES.values())])
    except UnknownFlag as error:
        refuse_missing(error.name)
        raise
    if answer_question(arguments, "tfopt", _ABOUT, FLAGS):
        return 0
    if arguments.on("list-passes"):
        print(_list_passes())
        return 0
    path, *others = arguments.paths + arguments.rest or ["-"]
    if others:
        raise UsageError(f"expected one input file, but got '{path}' and '{others[0]}'")
    job = _Job(arguments)
    colour = process.use_colour(sys.stderr)
    try:
        source = open_source("<stdin>" if path == "-" else path, files.read_bytes(path))
    except Diagnostic as error:
        Console(None, colour)(error)
        return 1
    with reporting_to(Console(source, colour)):
        pieces, succeeded = job.run(source)
    output = arguments.text("o", "-")
    if succeeded or output == "-":
        files.write_bytes(output, _encoded(pieces))
    return 0 if succeeded else 1


class _Job:
    """What the command line asks to be done with each chunk of the input."""

    def __init__(self, arguments: Arguments) -> None:
        self._arguments = arguments
        self._steps = merge(_steps(arguments))
        self._verify_each = arguments.on("verify-each", default=True)
        elision = "mlir-elide-elementsattrs-if-larger"
        self._style = Style(
            generic=arguments.on("mlir-print-op-generic"),
            debug_info=arguments.on("mlir-print-debuginfo"),
            local_scope=arguments.on("mlir-print-local-scope"),
            elide_above=arguments.count(elision, 0) if arguments.has(elision) else None,
        )

    def run(self, source: Source) -> tuple[list[str], bool]:
        """Return the output, in which a chunk that failed is empty, and whether all went well."""
        marker = self._arguments.has("split-input-file") and (
            self._arguments.text("split-input-file") or _SPLIT_MARKER
        )
        process_chunk = self._check_chunk if self._arguments.has("verify-diagnostics") else self._run_chunk
        output: list[str] = []
        succeeded = True
        for index, (begin, limit) in enumerate(
            _chunks(source.text, marker) if marker else [(0, len(source.text))]
        ):
            output += [f"{_SPLIT_MARKER}\n"] if index else []
            succeeded &= process_chunk(source, begin, limit, output)
        return output, succeeded

    def _run_chunk(self, source: Source, begin: int, limit: int, output: list[str]) -> bool:
        try:
            module = Parser(source, self._arguments.on("allow-unregistered-dialect")).parse(begin, limit)
            verify(module)
            Runner(self._verify_each).run(self._steps, module)
        except Diagnostic as error:
            report(error)
            return False
        except Failure:
            return False
        is_sound = self._verify_each or is_valid(module)
        output += to_pieces(module, self._style if is_sound else self._style._replace(generic=True))
        output.append("\n")
        return True

    def _check_chunk(self, source: Source, begin: int, limit: int, output: list[str]) -> bool:
        from tfopt.testing.expected_diagnostics import ExpectedDiagnostics

        only_expected = self._arguments.text("verify-diagnostics") == "only-expected"
        try:
            expected = ExpectedDiagnostics(source, begin, limit, only_expected)
        except Diagnostic as error:
            report(error)
            return False
        with reporting_to(expected):
            self._run_chunk(source, begin, limit, output)
        mismatches = expected.mismatches()
        for mismatch in mismatches:
            report(mismatch)
        return not mismatches


def _steps(arguments: Arguments) -> Iterator[Step]:
    for name, value in arguments.given:
        if name == "pass-pipeline":
            yield from parse_pipeline(value)
        elif name in PASSES:
            yield from steps_for(PASSES[name], value)


def _chunks(text: str, marker: str) -> Iterator[tuple[int, int]]:
    begin = 0
    for match in re.finditer(f"{re.escape(marker)}[^\n]*", text):
        yield begin, match.start()
        begin = match.end()
    yield begin, len(text)


def _encoded(pieces: list[str]) -> Iterator[bytes]:
    for start in range(0, len(pieces), 128):
        yield to_bytes("".join(pieces[start : start + 128]))


def _list_passes() -> str:
    sections = []
    for title, rows in FAMILIES.items():
        lines = [f"{title}:"]
        for row in rows:
            lines.append(describe([Flag(row.name, row.help)]))
            lines += [f"      {option.usage():31} {option.help}" for option in row.options]
        sections.append("\n".join(lines))
    return "\n\n".join(sections)


def warm_up() -> None:
    """Load what nearly every run needs, for a process that will fork many runs."""
    to_text(
        parse(
            'func.func @f() {\n%0 = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>\nreturn}'
        )
    )


def start() -> NoReturn:
    gc.disable()  # the IR is all that there is to collect, and it lives until the end
    process.run("tfopt", main)
