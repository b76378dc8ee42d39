"""Compare the TPU and XLA bridges with TensorFlow's: diff_bridge.py [-v] FOLDER [SEED]...

FOLDER/SEED holds the programs that `make-tpu-models` writes for that seed; missing ones are made. The seeds
default to 0 to 4. Clustering, lowering to runtime ops and conversion to executor form each take what the
reference gave for the stage before, so a difference belongs to its own stage. Then all three run at once,
which also shows the locations that they hand on. Both sides call their input `-`, so even embedded modules
and their fingerprints must agree: only random names are masked. reference.py finds the reference.
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

from reference import SHARED, TF_PYTHON, run_reference

import tfopt
from tfopt import quirks
from tfopt.pipeline import steps_of
from tfopt.pipeline.runner import Runner

TO_TPU_OPS = "tfrt-lower-cluster-to-runtime-ops-tpu"
NON_REPLICATED = "tf-non-replicated-clustering-bridge"
USUAL_STAGES = ["tf-replicated-clustering-bridge-v2", TO_TPU_OPS, "tf-dialect-to-executor-v2"]
OTHER_STAGES = {
    "session": ["tf-replicated-clustering-bridge-v1", TO_TPU_OPS, "tf-dialect-to-executor-v1"],
    "jit": [NON_REPLICATED, "tfrt-lower-cluster-to-runtime-ops-non-tpu", "tf-dialect-to-executor-v2"],
}

CANONICALIZE = "-pass-pipeline=builtin.module(func.func(canonicalize))"
NON_REPLICATED_FLAGS = f"""
    -tf-xla-validate-inputs -tf-canonicalize-compile-and-replicate-attributes -tf-executor-graph-pruning
    -tf-executor-to-functional-conversion -tf-guarantee-all-funcs-one-use -tf-shape-inference
    -tf-xla-cluster-formation {CANONICALIZE} -tf-device-decompose-resource-ops-in-cluster
    -tf-shape-inference {CANONICALIZE} -inline=default-pipeline='' -tf-resource-op-lifting
    -tf-device-cluster-outlining -verify-clustering-pass
""".split()
"""TensorFlow has no flag for that bridge."""


def programs(folder: Path, seed: str) -> list[Path]:
    if not (folder / seed).is_dir():
        subprocess.run([TF_PYTHON, SHARED / "tools/make-tpu-models", folder / seed, seed], check=True)
    return sorted((folder / seed).glob("*.mlir"))


def expected_output(text: str, stages: list[str]) -> str | None:
    flags = [NON_REPLICATED_FLAGS if stage == NON_REPLICATED else [f"-{stage}"] for stage in stages]
    return run_reference([text], *(flag for group in flags for flag in group))[0]


def actual_output(text: str, stages: list[str]) -> str:
    try:
        module = tfopt.parse(text, "-")
        with quirks.using(True):
            Runner().run(steps_of(",".join(stages)), module)
    except tfopt.Error as error:
        return f"error: {error}"
    return tfopt.to_text(module)


def comparable(text: str) -> list[str]:
    """Lines without random names. Those of an embedded module stand apart, for a readable difference."""
    text = re.sub(r"VariablesFormatState_\d+", "VariablesFormatState", text.rstrip())
    return text.replace("\\0A", "\\0A\n").splitlines()


def compare(path: Path, is_verbose: bool) -> list[bool]:
    """Whether each run agrees. One that the reference rejects does not."""
    source = text = path.read_text()
    stages, verdicts = OTHER_STAGES.get(path.stem, USUAL_STAGES), []
    for run in [*([stage] for stage in stages), stages]:
        text = source if run is stages else text
        expected = expected_output(text, run)
        if expected is None:
            print(f"REJECTED by the reference: {path} {','.join(run)}")
            return [*verdicts, False]
        actual = actual_output(text, run)
        lines = list(difflib.unified_diff(comparable(expected), comparable(actual), n=0, lineterm=""))
        verdicts.append(not lines)
        if lines:
            print(f"DIFFERS {path} {','.join(run)}")
        if lines and is_verbose:
            print(*(line[:400] for line in lines[2:20]), sep="\n")
        text = expected
    return verdicts


def main(argv: list[str]) -> int:
    folder, *seeds = [word for word in argv if word != "-v"]
    paths = [path for seed in seeds or "01234" for path in programs(Path(folder), seed)]
    verdicts = [verdict for path in paths for verdict in compare(path, "-v" in argv)]
    print(f"{len(paths)} programs: {len(verdicts)} runs compared, {verdicts.count(False)} differ")
    return int(not verdicts or not all(verdicts))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
