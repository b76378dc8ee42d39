"""Parse, verify, prune identities and print, beside mlir-opt with no passes: main_job.py

LLVM_BIN is the folder that holds mlir-opt.
"""

from inputs import input_file
from measure import LLVM_BIN, Job, Row, compare, program, table

PASSES = ["-tf-tpu-identity-pruning", "-tf-identity-n-bypass"]
REPEATS = {"small.mlir": 31, "ops.mlir": 7, "weights.mlir": 21}


def main() -> None:
    mlir_opt = program("mlir-opt", LLVM_BIN)
    rows = []
    for name, repeats in REPEATS.items():
        path = input_file(name)
        jobs = [Job([program("tfopt"), path, *PASSES]), Job([mlir_opt, "--allow-unregistered-dialect", path])]
        rows.append(Row(f"`{name}`", *compare(jobs, repeats)))
    print(table(rows, peer="mlir-opt"))


if __name__ == "__main__":
    main()
