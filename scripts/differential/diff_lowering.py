"""Compare the lowerings, fusions and layout passes with TensorFlow's: diff_lowering.py [-v] [COUNT]

The programs are those of the unit tests, COUNT for each case. Locations are compared too. Some differ
by design: docs/compatibility.md has TensorFlow's wrong rewrites of einsums, means and pools.
See reference.py for how the reference is found.
"""

import difflib
import re
import sys
from pathlib import Path

from reference import run_reference, run_tfopt

sys.path.append(str(Path(__file__).resolve().parents[2] / "test/unit"))
from lowering_programs import CASES, LOWER, program


def relative(output: str) -> str:
    """The tools name stdin differently, and count the lines of a chunk from different places."""
    place = re.compile(r'"(?:-|<stdin>)":(\d+)')
    first = min(map(int, place.findall(output)), default=0)
    return place.sub(lambda found: f"line {int(found[1]) - first}", output)


def main(argv: list[str]) -> int:
    count = int(next((word for word in argv if word != "-v"), 50))
    total = 0
    for key, (pipeline, _, _) in CASES.items():
        if pipeline == LOWER:  # the wheel lacks it
            continue
        flags = ["-tf-opt-quirks", "-" + pipeline.replace("{", "=").rstrip("}"), "-mlir-print-debuginfo"]
        chunks = [program(key, seed) for seed in range(count)]
        outputs = zip(run_reference(chunks, *flags), run_tfopt(chunks, *flags), strict=True)
        compared = [
            (seed, relative(want), relative(have or "")) for seed, (want, have) in enumerate(outputs) if want
        ]
        differing = [(seed, want, have) for seed, want, have in compared if want != have]
        print(f"{key}: {len(compared)} programs compared, {len(differing)} differ")
        total += len(differing)
        for seed, want, have in differing if "-v" in argv else ():
            lines = difflib.unified_diff(want.splitlines(), have.splitlines(), "tensorflow", "tfopt", n=0)
            print(f"seed {seed}:", chunks[seed], *lines, sep="\n")
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
