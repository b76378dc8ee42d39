"""Text to IR, and IR to text."""

import codecs
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tfopt.errors import Error
from tfopt.files import decode, read_quickly, shown_name
from tfopt.ir import Diagnostic, FileLoc, Operation
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.opdefs.verifier import verify
from tfopt.syntax.log_headers import without_log_prefixes
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import to_pieces
from tfopt.syntax.resources import Resources
from tfopt.syntax.style import Style

if TYPE_CHECKING:
    from mmap import mmap

MAX_LINES = 20_000_000
SPLIT_MARKER = "// -----"
_STEP = 1 << 20


def open_source(name: str, data: "bytes | mmap") -> Source:
    """Take a file as it was saved, refusing one that is plainly not text."""
    if problem := _why_not_text(data[:4096]):
        raise Diagnostic(FileLoc(name, 0, 0), problem)
    if data.find(b"\n") < 0:
        data = data[:].replace(b"\r", b"\n")
    source = Source(name, data, start=3 if data[:3] == codecs.BOM_UTF8 else 0)
    if not source.text.isascii():  # which takes no time to tell
        _require_utf8(name, source.text, data)
    if _has_too_many_lines(source.text):
        raise Diagnostic(FileLoc(name, 0, 0), f"the input has more lines than the limit of {MAX_LINES:,}")
    source.text = without_log_prefixes(source.text)
    return source


def _why_not_text(head: bytes) -> str | None:
    if head.startswith(b"ML\xefR"):
        return "this is MLIR bytecode, which tfopt cannot read; have it written as text"
    if b"\0" in head.rstrip(b"\0"):
        return "the input is not UTF-8 text: it has NUL bytes, as UTF-16 and binary data do"
    return None


def _require_utf8(name: str, text: str, data: "bytes | mmap") -> None:
    """The parser works on bytes, so decode a piece at a time and keep none."""
    pieces = (text[start : start + _STEP].encode("latin-1") for start in range(0, len(text), _STEP))
    try:
        for _ in codecs.iterdecode(pieces, "utf-8"):
            pass
    except UnicodeDecodeError:
        decode(data, name)  # raises the error that names the place


def _has_too_many_lines(text: str) -> bool:
    """Count only until the bytes that remain are too few to matter."""
    lines = 0
    for start in range(0, len(text), _STEP):
        if lines + len(text) - start <= MAX_LINES:
            return False
        lines += text.count("\n", start, start + _STEP)
    return lines > MAX_LINES


def read_source(path: str) -> Source:
    return open_source(shown_name(path), read_quickly(path))


def parse(
    text: str | bytes, name: str = "<string>", *, allow_unregistered_dialects: bool = False
) -> Operation:
    """Read and verify a module. `name` is the file name for locations."""
    source = open_source(name, to_bytes(text) if isinstance(text, str) else text)
    module = Parser(source, allow_unregistered_dialects).parse()
    verify(module)
    return module


def is_valid(op: Operation) -> bool:
    try:
        with reporting_to(lambda _: None):
            verify(op)
    except Error:
        return False
    return True


def render_pieces(op: Operation, style: Style, external: Resources | None = None) -> Iterator[str]:
    """Print an op. An invalid one comes out in generic form, which is the only one that can show anything.

    With `assume_verified`, that happens only if its custom form cannot be printed.
    """
    if style.generic or style.assume_verified or is_valid(op):
        try:
            return to_pieces(op, style, external)
        except Exception:
            if style.generic or is_valid(op):
                raise
    return to_pieces(op, style._replace(generic=True), external)


def render(op: Operation, style: Style) -> str:
    return "".join(render_pieces(op, style))


def to_text(
    op: Operation, *, generic: bool = False, debug_info: bool = False, elide_above: int | None = None
) -> str:
    """Print an op as `tfopt` would, or in generic form if it is not valid."""
    return render(op, Style(generic, debug_info, elide_above=elide_above))
