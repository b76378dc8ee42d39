"""Check that XLA and IREE compute TensorFlow's results from the output of `-tf-to-stablehlo`.

    check_stablehlo.py                     all of stablehlo_cases/: networks, training steps and programs
    check_stablehlo.py resnet50 resizing   some of them
    check_stablehlo.py --keep FOLDER       build each model there once, and leave the StableHLO beside it

It needs TF_PYTHON (see reference.py), and STABLEHLO_PYTHON, a Python that has jax and IREE. A case passes if
its output has only `func` and `stablehlo` ops, both engines give the outputs and the variables' last values,
and we read the text that jaxlib prints of it as the same module.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from reference import SHARED, TF_PYTHON, TFOPT

import tfopt
from tfopt.ir import functions

ENGINES_PYTHON = os.environ.get("STABLEHLO_PYTHON", sys.executable)
TOLERANCE = 1e-3
"""Of the largest number in an array, or of 0.01 if that is more."""

_EXPORT = """
import sys
from pathlib import Path
from stablehlo_cases import exporting, networks, programs
for name in sys.argv[2:] or exporting.CASES:
    if not Path(sys.argv[1], name, "outputs.npz").exists():
        exporting.export(name, Path(sys.argv[1], name))
"""
_REPRINT = """
import sys
from jax.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
with make_ir_context():
    print(ir.Module.parse(open(sys.argv[1]).read()))
"""


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout


def difference(found: np.ndarray, wanted: np.ndarray) -> float:
    if (found.shape, found.dtype) != (wanted.shape, wanted.dtype):
        return np.inf
    if wanted.dtype.kind != "f":
        return 0 if np.array_equal(found, wanted) else np.inf
    is_finite = np.isfinite(wanted)
    if not np.array_equal(found[~is_finite], wanted[~is_finite], equal_nan=True):
        return np.inf
    error = np.nan_to_num(np.abs(found[is_finite] - wanted[is_finite]), nan=np.inf)
    return float(error.max(initial=0) / np.abs(wanted[is_finite]).max(initial=0.01))


def verdicts(folder: Path) -> Iterator[tuple[bool, str]]:
    output, state = folder / "model.mlir", folder / "state.npz"
    run(*TFOPT, folder / "model", f"-tf-to-stablehlo=initial-state={state}", "-o", output)
    module = tfopt.parse(output.read_text())
    dialects = {op.dialect for op in module.walk()} - {"builtin"}
    yield dialects == {"func", "stablehlo"}, " and ".join(sorted(dialects))
    reprinted = tfopt.parse(run(ENGINES_PYTHON, "-c", _REPRINT, output))
    yield tfopt.to_text(reprinted) == tfopt.to_text(module), "read back from jaxlib"

    known = {**np.load(folder / "outputs.npz"), **np.load(folder / "variables.npz")}
    marks = functions.result_attributes(functions.functions_in(module)[0])
    names = [(each.get("tfopt.name") or each["tfopt.variable"]).value for each in marks]
    np.savez(folder / "in.npz", *np.load(folder / "inputs.npz").values(), *np.load(state).values())
    for engine in ("xla", "iree"):
        run(
            ENGINES_PYTHON,
            SHARED / "tools/run-stablehlo",
            output,
            folder / "in.npz",
            folder / "out.npz",
            "--engine",
            engine,
        )
        results = np.load(folder / "out.npz").values()
        gaps = {name: difference(each, known[name]) for name, each in zip(names, results, strict=True)}
        wrong = [name for name, gap in gaps.items() if gap > TOLERANCE]
        yield (
            not wrong,
            f"{engine} {max(gaps.values()):.0e}" + (f" in {len(wrong)}, as {wrong[:4]}" if wrong else ""),
        )


def check(folder: Path) -> bool:
    found = []
    try:
        for verdict in verdicts(folder):
            found.append(verdict)
    except subprocess.CalledProcessError as failure:
        found.append((False, failure.stderr[:1500]))
    print(
        f"{folder.name}: {', '.join(text if holds else f'FAILED {text}' for holds, text in found)}",
        flush=True,
    )
    return all(holds for holds, _ in found)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*")
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = (arguments.keep or Path(scratch)).resolve()
        if not arguments.names or not all((home / name / "outputs.npz").exists() for name in arguments.names):
            subprocess.run(
                [TF_PYTHON, "-c", _EXPORT, home, *arguments.names], cwd=Path(__file__).parent, check=True
            )
        passed = [check(home / name) for name in arguments.names or sorted(os.listdir(home))]
    print(f"{sum(passed)} of {len(passed)} cases pass")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
