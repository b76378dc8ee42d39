"""The inputs that are mutated: our own tests and examples."""

import re
from functools import cache
from pathlib import Path

from tfopt.passes.families import builtin_passes

_ROOT = Path(__file__).resolve().parents[2]
COMPOSITIONS = _ROOT / "examples/compositions"
_LONGEST = 5000


@cache
def lit_files(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted((_ROOT / "test/lit").rglob(pattern)) if path.is_file()]


@cache
def programs() -> list[bytes]:
    """The chunks of our tests, and the functions of long ones. The first line names their test's passes."""
    programs = []
    for text in lit_files("*.mlir"):
        flags = re.findall(r"(?<= -)[a-z][\w-]+", text.decode(errors="replace").partition("\n")[0])
        header = f"// {','.join(flag for flag in flags if flag in builtin_passes())}\n".encode()
        for chunk in re.split(rb"// -----.*", text):
            chunk = re.sub(rb"(?m)^\s*//.*", b"", chunk)
            aliases = b"".join(re.findall(rb"(?m)^[!#]\w+ = .*\n", chunk))
            parts = [aliases + each for each in re.findall(rb"(?ms)^func\.func.*?^}\n", chunk)]
            programs += [header + each for each in ([chunk] if len(chunk) < _LONGEST else parts)]
    return programs


def _pieces(program: bytes) -> list[bytes]:
    """Its functions, if each can stand alone."""
    functions = re.findall(rb"(?ms)^func\.func.*?^}\n", program)
    has_ties = re.search(rb"(?m)^[!#]", program) or program.count(b"@") > len(functions)
    return [program] if has_ties else functions


@cache
def lines_by_op() -> list[list[tuple[list[bytes], int]]]:
    """For each op outside the `tf` dialect, the programs that have it, as lines, and in which line."""
    places: dict[bytes, list[tuple[list[bytes], int]]] = {}
    for lines in (piece.splitlines(True) for program in programs() for piece in _pieces(program)):
        for at, line in enumerate(lines):
            if found := re.search(rb'(?:^\s*|= )"?((?!tf\.)[a-z_]+\.[\w.]+)', line):
                places.setdefault(found[1], []).append((lines, at))
    return list(places.values())
