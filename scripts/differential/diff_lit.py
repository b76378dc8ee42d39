"""Run small suites under tfopt-lit and under LLVM's lit, and compare each test's verdict.

    python scripts/differential/diff_lit.py PATH/TO/lit [--llvm-bin FOLDER] [WORD]...

`pip install lit` provides the first. Only lit gets LLVM's FileCheck, `not`, `count` and `split-file` on its
PATH. A suite runs if any WORD is part of its name. The suites are in lit_suites.py.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from lit_suites import SUITES, Suite

from tfopt.testing.lit.tools import MODULES, interpreter_command

_HEADLINE = re.compile(r"(?m)^([A-Z]+): ([-\w]+)(?: :: |/)(?:.*/)?(.+) \(\d+ of \d+(?:, .*)?\)$")


def write(name: str, suite: Suite, folder: Path) -> None:
    for path, text in suite.files.items():
        file = folder / name / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.replace("@NAME@", name).encode())
        file.chmod(0o755 if text.startswith("#!") else 0o644)


def outcomes(runner: Sequence[str], suites: dict[str, Suite], path: str) -> dict[str, dict[str, str]]:
    """Each suite's verdicts, by the test's file name. Suites that take the same flags share one run."""
    first = next(iter(suites.values()))
    found: dict[str, dict[str, str]] = {name: {} for name in suites}
    with tempfile.TemporaryDirectory(prefix="diff-lit-") as folder:
        for name, suite in suites.items():
            write(name, suite, Path(folder))
        targets = [os.path.join(name, target) for name, suite in suites.items() for target in suite.targets]
        environment = {**os.environ, "PATH": path, "OUTSIDE": "outside", **dict(first.environment)}
        command = [*runner, "-j2", *first.flags, *targets]
        run = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
    for verdict, name, test in _HEADLINE.findall(run.stdout):
        found[name][test] = verdict
    for name, suite in suites.items():
        if not (found[name] or suite.runs_alone):
            sys.exit(f"{runner[0]} ran no test of '{name}':\n{run.stderr}")
        if suite.runs_alone:
            found[name]["the exit status"] = str(run.returncode)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lit", type=os.path.abspath)
    parser.add_argument("words", nargs="*", default=[""], metavar="WORD")
    parser.add_argument("--llvm-bin", default="/usr/lib/llvm-22/bin", metavar="FOLDER")
    options = parser.parse_intermixed_args()
    batches: defaultdict[str, dict[str, Suite]] = defaultdict(dict)
    for name, suite in SUITES.items():
        if any(word in name for word in options.words):
            batches[name if suite.runs_alone else ""][name] = suite
    verdicts: Counter[str] = Counter()
    differing = 0
    for batch in batches.values():
        theirs = outcomes([options.lit], batch, os.pathsep.join([options.llvm_bin, os.defpath]))
        ours = outcomes(interpreter_command(MODULES["tfopt-lit"]), batch, os.defpath)
        for name in batch:
            verdicts.update(filter(str.isalpha, theirs[name].values()))
            if ours[name] != theirs[name]:
                differing += 1
                print(f"{name}:\n  lit:       {sorted(theirs[name].items())}")
                print(f"  tfopt-lit: {sorted(ours[name].items())}", flush=True)
    total = sum(map(len, batches.values()))
    print(f"{total - differing} of {total} suites agree. lit's {verdicts.total()} verdicts: {dict(verdicts)}")
    return int(bool(differing) or not total)


if __name__ == "__main__":
    sys.exit(main())
