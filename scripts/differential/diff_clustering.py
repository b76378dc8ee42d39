"""Compare the clustering passes with TensorFlow's on seeded random programs: diff_clustering.py [-v] [COUNT]

Where the two differ and both can be run, the difference counts only if TensorFlow's result is right.
See reference.py for how the reference is found.
"""

import difflib
import re
import sys
from pathlib import Path

from reference import run_reference, run_tfopt

import tfopt
from tfopt.ir import Operation
from tfopt.testing.results import assert_keeps_results

sys.path.append(str(Path(__file__).resolve().parents[2] / "test/unit"))
from clustering_programs import ON_TPUS, PROGRAMS


def without_places(text: str) -> str:
    """Embedded modules name the input's file, and lines that count from another start."""
    return re.sub(r"loc\(\\22[^\\]*\\22:\d+", "loc(", text)


def is_right(program: str, rewritten: str) -> bool:
    def substitute(module: Operation) -> None:
        module.regions[0].set_blocks(tfopt.parse(rewritten).regions[0].take_blocks())

    try:
        for seed in range(4):
            assert_keeps_results(program, "theirs", passes=[tfopt.Pass("theirs", substitute, "")], seed=seed)
    except tfopt.Error:
        return False
    return True


def main(argv: list[str]) -> int:
    count = next((int(word) for word in argv if word.isdigit()), 100)
    failed = 0
    for pipeline, writers in (PROGRAMS | ON_TPUS).items():
        flags = ["-tf-opt-quirks", *(f"-{name}" for name in pipeline.split(","))]
        for write in writers:
            programs = [write(seed) for seed in range(count)]
            outputs = zip(programs, run_reference(programs, *flags), run_tfopt(programs, *flags), strict=True)
            compared = wrong = differing = 0
            for seed, (program, want, have) in enumerate(outputs):
                compared += want is not None
                if want is None or without_places(want) == without_places(have or ""):
                    continue
                if pipeline in PROGRAMS and not is_right(program, want):
                    wrong += 1
                    continue
                differing += 1
                print(f"DIFFERS {pipeline}, {write.__name__}({seed})")
                if "-v" in argv:
                    lines = difflib.unified_diff(
                        want.splitlines(), (have or "").splitlines(), n=1, lineterm=""
                    )
                    print(*(line[:200] for line in list(lines)[:30]), sep="\n")
            print(
                f"{pipeline}, {write.__name__}: {compared} compared, {wrong} wrong there, {differing} differ"
            )
            failed += differing
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
