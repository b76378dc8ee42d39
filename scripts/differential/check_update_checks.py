"""Check the checks that tfopt-update-checks writes: check_update_checks.py SUITE...

It rewrites a copy of each test of those upstream suites. The copy must pass under LLVM's FileCheck, and must
fail once a pass that changes the IR is left out. LLVM_BIN is the folder that holds FileCheck.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from reference import SHARED

from tfopt.passes.families import builtin_passes

FILECHECK = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin")) / "FileCheck"


def shell(command: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["bash", "-c", command], input=given, capture_output=True)


def checked_commands(test: Path) -> Iterator[tuple[str, str]]:
    """For each RUN line that ends in FileCheck, what comes before that, and the call of LLVM's."""
    text = re.sub(r"\\\n// RUN:", "", test.read_text())
    for line in re.findall(r"// RUN:(.*)", text):
        line = re.sub(r"\b(tf|tf-quant|tf-tfrt|litert)-opt\b", "tfopt", line).replace("%s", str(test))
        if found := re.fullmatch(r"(.*)\|[^|]*FileCheck(.*)", line):
            yield found[1], f"{FILECHECK} --allow-unused-prefixes {found[2]}"


def without_each_pass(command: str) -> Iterator[tuple[str, str]]:
    for name in builtin_passes():
        shorter, count = re.subn(rf"""(?<=[\s(,])-{{0,2}}{name}(=\S+|{{.*?}})?(,|(?=[\s)]|$))""", "", command)
        if count:
            yield name, shorter.replace(",)", ")")


def faults(test: Path) -> Iterator[str]:
    if (done := shell(f"tfopt-update-checks {test}")).returncode:
        yield done.stderr.decode()
        return
    for command, check in checked_commands(test):
        output = shell(command).stdout
        if shell(check, output).returncode:
            yield f"fails under LLVM's FileCheck: {command}"
        for name, shorter in without_each_pass(command):
            other = shell(shorter).stdout
            if other != output and not shell(check, other).returncode:
                yield f"still passes without -{name}"


def main(suites: list[str]) -> int:
    originals = [path for suite in suites for path in sorted((SHARED / "upstream" / suite).rglob("*.mlir"))]
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for original in originals:
            found += [f"{original.name}: {each}" for each in faults(Path(shutil.copy(original, folder)))]
    print(*found, f"{len(originals)} tests rewritten, {len(found)} faults", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or sys.exit(__doc__)))
