"""Run 200 small tests with tfopt-lit, and with LLVM's lit driving mlir-opt and FileCheck.

    python bench/lit.py [--llvm-bin FOLDER] [-j N] [--repeats N]

Needs `lit` from PyPI. Both runners get the same files and the same number of workers.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import LLVM_BIN, Job, Row, compare, program, table

TESTS = 200
TARGET = 1 / 3

CONFIG = """\
import lit.formats

config.name = "bench"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_exec_root = {output!r}
config.substitutions += [("tf-opt", {opt!r}), ("FileCheck", {filecheck!r})]
"""

FUNCTION = """
// CHECK-LABEL: func @{name}
// CHECK-SAME: (%[[A:.*]]: {type}, %[[B:.*]]: {type})
// CHECK-NEXT: %[[FIRST:.*]] = "tf.{first}"(%[[A]], %[[B]])
// CHECK-NEXT: %[[SECOND:.*]] = "tf.{second}"(%[[FIRST]]) {{{{.*}}}}"/device:CPU:{device}"
// CHECK-NOT: tf.Identity
// CHECK: return %[[SECOND]]
func.func @{name}(%a: {type}, %b: {type}) -> {type} {{
  %0 = "tf.{first}"(%a, %b) : ({type}, {type}) -> {type}
  %1 = "tf.{second}"(%0) {{device = "/device:CPU:{device}"}} : ({type}) -> {type}
  return %1 : {type}
}}
"""


def test_text(number: int) -> str:
    """A test of one to three functions. No two tests have the same names or types."""
    functions = [
        FUNCTION.format(
            name=f"case_{number}_{index}",
            type=f"tensor<{number + 1}x{index + 2}xf32>",
            first=("AddV2", "Sub", "Mul", "Maximum")[(number + index) % 4],
            second=("Abs", "Neg", "Relu", "Tanh", "Sqrt")[(number + index) % 5],
            device=index,
        )
        for index in range(number % 3 + 1)
    ]
    return "// RUN: tf-opt %s -allow-unregistered-dialect | FileCheck %s\n" + "".join(functions)


def write_suite(root: Path, llvm_bin: str) -> Path:
    suite = root / "tests"
    suite.mkdir()
    for number in range(TESTS):
        (suite / f"{number:03}.mlir").write_text(test_text(number))
    opt, filecheck = program("mlir-opt", llvm_bin), program("FileCheck", llvm_bin)
    (suite / "lit.cfg").write_text(CONFIG.format(output=str(root / "output"), opt=opt, filecheck=filecheck))
    return suite


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--llvm-bin", default=LLVM_BIN, help="default: %(default)s, or PATH")
    parser.add_argument("-j", type=int, default=2, help="workers for both runners (default: 2)")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        suite = write_suite(Path(root), arguments.llvm_bin)
        # The config is for lit: it would have tfopt-lit drive mlir-opt and FileCheck too.
        runners = [program("tfopt-lit"), "--no-config"], [program("lit")]
        jobs = [Job([*runner, f"-j{arguments.j}", suite]) for runner in runners]
        ours, peer = compare(jobs, arguments.repeats)
    print(table([Row(f"{TESTS} small tests, -j{arguments.j}", ours, peer)], peer="lit", ours="tfopt-lit"))
    is_met = ours.wall / peer.wall <= TARGET
    print(f"The target, a wall ratio of {TARGET:.2f}, is {'met' if is_met else 'missed'}.")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
