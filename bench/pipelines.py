"""Run pipelines on real models, beside TensorFlow's own passes: pipelines.py MODELS

MODELS is a folder written by make-models. scripts/differential/reference.py says how TensorFlow is found. The
peer's time includes importing it, as a user's does.
"""

import runpy
import sys
from pathlib import Path

from measure import Job, Row, compare, program, table

REFERENCE = runpy.run_path(str(Path(__file__).resolve().parents[1] / "scripts/differential/reference.py"))[
    "REFERENCE"
]
CASES = [
    ("mobilenet.mlir", "-tf-standard-pipeline"),
    ("resnet50_train.mlir", "-tf-standard-pipeline"),
    ("lstm_train.mlir", "-tf-standard-pipeline"),
    ("mobilenet.mlir", "-tf-standard-pipeline -quant-quantize-weights"),
]


def main(models: Path) -> None:
    rows = []
    for name, flags in CASES:
        jobs = [Job([*tool, models / name, *flags.split()]) for tool in ([program("tfopt")], REFERENCE)]
        rows.append(Row(f"{name} `{flags}`", *compare(jobs, repeats=3)))
    print(table(rows, peer="TensorFlow"))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
