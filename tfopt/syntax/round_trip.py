"""Check that what is printed reads back as the same IR."""

from tfopt.ir import Diagnostic, Operation
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.syntax import render
from tfopt.syntax.parser import Parser
from tfopt.syntax.style import Style


def verify_round_trip(module: Operation, allow_unregistered_dialects: bool) -> None:
    """Try the custom forms and the generic one. As with MLIR, a custom form may lose locations."""
    reference = render(module, Style(generic=True))
    for form, text in (("custom", render(module, Style())), ("generic", reference)):
        source = Source(f"<{form} form>", to_bytes(text))
        try:
            copy = Parser(source, allow_unregistered_dialects).parse()
        except Diagnostic as error:
            failure = Diagnostic(module.where, f"the {form} form of the module cannot be parsed back")
            position = error.location.position()
            line = (
                text.split("\n")[position.line - 1].strip()
                if position and position.file == source.name
                else ""
            )
            raise failure.note(
                error.location, f"{error.message}: {line}" if line else error.message
            ) from None
        _compare(module, form, reference, render(copy, Style(generic=True)))


def _compare(module: Operation, form: str, reference: str, result: str) -> None:
    for before, after in zip(reference.split("\n"), result.split("\n"), strict=False):
        if before != after:
            failure = Diagnostic(module.where, f"the {form} form of the module is parsed back as other IR")
            raise failure.note(module.where, f"{before.strip()}\nbecomes\n{after.strip()}")
