"""`tfopt-translate` between a module and the string attribute that holds it."""

import re
from collections.abc import Iterable

from tfopt.cli import job
from tfopt.cli.command import Arguments
from tfopt.cli.printing_flags import style_of
from tfopt.cli.text_job import write_text
from tfopt.errors import Error
from tfopt.ir import Diagnostic, Failure, StringAttr
from tfopt.ir.diagnostic import reporting_errors, reporting_to
from tfopt.ir.locations import Source
from tfopt.opdefs.verifier import verify
from tfopt.syntax import read_source
from tfopt.syntax.embedded import allowing_unregistered_dialects, parse_embedded
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import to_pieces

_FIRST_LITERAL = r'(?>(?:\s|//.*)*)("(?>(?:[^"\\\n]|\\.)*)")'


def run(arguments: Arguments, path: str, is_to_string: bool) -> int:
    source = read_source(path)
    translate = _to_string if is_to_string else _from_string
    try:
        with (
            allowing_unregistered_dialects(arguments.on("allow-unregistered-dialect")),
            reporting_to(job.console(source)),
            reporting_errors(),
        ):
            pieces = translate(arguments, source)
    except Failure:
        return 1
    write_text(arguments.text("o", "-"), pieces)
    return 0


def _to_string(arguments: Arguments, source: Source) -> Iterable[str]:
    module = Parser(source, arguments.on("allow-unregistered-dialect")).parse()
    verify(module)
    style = style_of(arguments)._replace(debug_info=True)
    return [str(StringAttr("".join(to_pieces(module, style))))]


def _from_string(arguments: Arguments, source: Source) -> Iterable[str]:
    try:
        module = parse_embedded(_first_string(source))
    except Diagnostic as error:
        raise Error(f"could not parse MLIR module{error}") from None
    return to_pieces(module, style_of(arguments))


def _first_string(source: Source) -> str:
    """Comments may come before it, and anything after it."""
    refusal = Error("Input is not parsable as a MLIR StringAttr.")
    literal = re.match(_FIRST_LITERAL, source.text)
    if literal is None:
        raise refusal
    try:
        attribute: StringAttr = Parser(source).run("attribute", *literal.span(1))
    except Diagnostic:
        raise refusal from None
    return attribute.value
