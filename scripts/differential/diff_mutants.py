"""Compare passes with TensorFlow's on rewired copies of tests: diff_mutants.py [-n COUNT] [FILE | FOLDER]...

Each test, by default each of the upstream suites, gives the passes of its first RUN line and the programs to
change. A copy has a few ops repeated, moved, dropped or given other operands, and is still valid. Copies that
the reference rejects or dies on are skipped. See reference.py for how the reference is found.
"""

import argparse
import difflib
import re
import runpy
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from diff_pass import comparable
from reference import SHARED, run_reference, run_tfopt, split_chunks

import tfopt
from tfopt.ir import Operation, clone
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.functions import functions_in, name_of
from tfopt.ir.symbols import SymbolTable, symbol_uses
from tfopt.passes.families import builtin_passes

rewired = runpy.run_path(str(Path(__file__).parents[1] / "fuzz/rewiring.py"))["rewired"]

_MOST_OPS = 150


def pass_flags(test: str) -> list[str]:
    line = re.search(r"RUN: *[\w-]*opt ([^|\n]*)", re.sub(r"\\\n *// *RUN:", "", test))
    words = shlex.split(line[1]) if line else []
    return [
        word for word in words if word.lstrip("-").partition("=")[0] in (*builtin_passes(), "pass-pipeline")
    ]


def programs(test: str) -> Iterator[Operation]:
    """Each small chunk, and each function of a large one with those that it needs."""
    for chunk in split_chunks(test):
        with suppress(tfopt.Error):
            module = tfopt.parse(chunk)
            if len(module.walk()) <= _MOST_OPS:
                yield module
            else:
                yield from (_cut_down(module, name_of(function)) for function in functions_in(module))


def _cut_down(whole: Operation, name: str) -> Operation:
    module = clone(whole)
    symbols = SymbolTable(module)
    needed = [symbols.function(name)]
    for function in needed:
        callees = {symbols.function(reference): None for _, reference in symbol_uses(function)}
        needed += [callee for callee in callees if callee and callee not in needed]
    for function in functions_in(module):
        if function not in needed:
            function.erase()
    return module


def compare(path: Path, count: int, seed: int, keep: Path | None) -> int:
    """Show the smallest difference, and return how many there are."""
    test = path.read_text()
    flags, modules, random = pass_flags(test), list(programs(test)), Random(seed)
    if not flags or not modules:
        return 0
    chunks = sorted(dict.fromkeys(rewired(random, random.choice(modules)) for _ in range(count)), key=len)
    try:
        expected = comparable(run_reference(chunks, *flags))
    except RuntimeError:
        print(f"{path.name}: the reference lacks {shlex.join(flags)}")
        return 0
    results = zip(chunks, expected, comparable(run_tfopt(chunks, *flags)), strict=True)
    wrong = [(chunk, want, have or "") for chunk, want, have in results if want not in (None, have)]
    print(f"{path.name} {shlex.join(flags)}: {sum(map(bool, expected))} compared, {len(wrong)} differ")
    for _, want, have in wrong[:1]:
        print(*difflib.unified_diff(want.splitlines(), have.splitlines(), "tensorflow", "tfopt"), sep="\n")
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        for number, (chunk, want, _) in enumerate(wrong):
            (keep / f"{path.stem}-{number}.mlir").write_text(f"// {shlex.join(flags)}\n{chunk}")
            (keep / f"{path.stem}-{number}.expected").write_text(want)
    return len(wrong)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("roots", nargs="*", type=Path, default=[SHARED / "upstream"], metavar="FILE")
    parser.add_argument("-n", type=int, default=100, metavar="COUNT", help="copies for each test")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the copies that differ here")
    options = parser.parse_args()
    paths = [path for root in options.roots for path in sorted(root.rglob("*.mlir")) or [root]]
    with reporting_to(lambda diagnostic: None):
        return int(sum(compare(path, options.n, options.seed, options.keep) for path in paths) > 0)


if __name__ == "__main__":
    sys.exit(main())
