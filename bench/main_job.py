"""Parse, verify, prune identities and print, beside mlir-opt with no passes: main_job.py MODELS

MODELS is a folder written by make-models. LLVM_BIN is the folder that holds mlir-opt.
"""

import os
import sys
from pathlib import Path

from measure import Job, Row, compare, program, table

PASSES = ["-tf-tpu-identity-pruning", "-tf-identity-n-bypass"]
REPEATS = {"small.mlir": 31, "ops.mlir": 9, "weights.mlir": 31}


def line_count(path: Path) -> int:
    with path.open("rb") as stream:
        return sum(1 for _ in stream)


def main(models: Path) -> None:
    mlir_opt = program("mlir-opt", os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))

    def ours(name: str) -> Job:
        return Job([program("tfopt"), models / name, *PASSES])

    rows = [
        Row(
            name,
            *compare([ours(name), Job([mlir_opt, "--allow-unregistered-dialect", models / name])], repeats),
        )
        for name, repeats in REPEATS.items()
    ]
    print(table(rows, peer="mlir-opt"))

    names = ["ops.mlir", "resnet50_train.mlir"]
    start_up, *costs = compare([ours(name) for name in ["small.mlir", *names]], repeats=11)
    plain, executor = (
        (cost.wall - start_up.wall) / line_count(models / name)
        for name, cost in zip(names, costs, strict=True)
    )
    print(
        f"\nA line, start-up aside: {plain * 1e6:.1f} µs for {names[0]}, "
        f"{executor * 1e6:.1f} µs for {names[1]}"
    )
    print(f"Executor form takes {executor / plain:.2f} times as long.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
