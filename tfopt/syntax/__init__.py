"""Text to IR, and IR to text."""

from tfopt.dialects.verifier import verify
from tfopt.errors import Error
from tfopt.files import as_utf8, read_bytes
from tfopt.ir import Diagnostic, FileLoc, Operation
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.locations import Source
from tfopt.ir.term import to_bytes
from tfopt.syntax.parser import Parser
from tfopt.syntax.printer import Style, to_pieces

MAX_LINES = 20_000_000
SPLIT_MARKER = "// -----"
_COUNTING_STEP = 1 << 20


def open_source(name: str, data: bytes) -> Source:
    """Take a file as it was saved, refusing one that is plainly not text."""
    data, start = as_utf8(data), FileLoc(name, 0, 0)
    if data.startswith(b"ML\xefR"):
        raise Diagnostic(start, "this is MLIR bytecode, which tfopt cannot read; have it written as text")
    if b"\0" in data[:4096].rstrip(b"\0"):
        is_wide = not data[:64:2].strip(b"\0") or not data[1:64:2].strip(b"\0")
        cause = (
            "UTF-16 without a byte order mark; save it as UTF-8" if is_wide else "binary data, not MLIR text"
        )
        raise Diagnostic(start, f"the input is {cause}")
    if _has_too_many_lines(data):
        raise Diagnostic(start, f"the input has more lines than the limit of {MAX_LINES:,}")
    return Source(name, data if b"\n" in data else data.replace(b"\r", b"\n"))


def _has_too_many_lines(data: bytes) -> bool:
    """Count only until the bytes that remain are too few to matter."""
    lines = 0
    for start in range(0, len(data), _COUNTING_STEP):
        if lines + len(data) - start <= MAX_LINES:
            return False
        lines += data.count(b"\n", start, start + _COUNTING_STEP)
    return lines > MAX_LINES


def read_source(path: str) -> Source:
    return open_source("<stdin>" if path == "-" else path, read_bytes(path))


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


def render(op: Operation, style: Style) -> str:
    """Print an op. An invalid one comes out in generic form, which is the only one that can show anything."""
    return "".join(to_pieces(op, style if style.generic or is_valid(op) else style._replace(generic=True)))


def to_text(
    op: Operation, *, generic: bool = False, debug_info: bool = False, elide_above: int | None = None
) -> str:
    """Print an op as `tfopt` would, or in generic form if it is not valid."""
    return render(op, Style(generic, debug_info, elide_above=elide_above))
