"""Compare constant evaluation with TensorFlow's on seeded random ops: diff_folding.py [-n CASES] [OP]...

Each case is one op on constants of random shapes, element types and values, special ones included. It differs
if we fold what the reference does not, or to another value. Cases that only the reference folds are counted.
See reference.py for how the reference is found.
"""

import argparse
import random
import sys
from collections import Counter

from constant_cases import ConstantCase
from constant_comparison import ULPS, first_difference
from kernel_cases import compared_ops, draw_operands, needs_a_run
from reference import run_reference, run_tfopt

import tfopt
from tfopt.interpreter.kernels import is_inexact
from tfopt.ir import Operation

BATCH = 25


def draw(name: str, seed: int, number: int) -> str:
    case = ConstantCase(name, random.Random(f"{seed} {name} {number}"))
    return case.function(f"{name}_{number}", draw_operands(case))


def functions_in(text: str | None) -> dict[str, Operation]:
    return {op.string("sym_name", ""): op for op in tfopt.parse(text).walk("func.func")} if text else {}


def fold_all(cases: list[str]) -> tuple[dict[str, Operation], dict[str, Operation]]:
    """Both results for each valid case. A batch that the reference dies on is run again case by case."""
    ours = run_tfopt(cases, "-canonicalize")
    valid = [case for case, output in zip(cases, ours, strict=True) if output]
    batches = [valid[at : at + BATCH] for at in range(0, len(valid), BATCH)]
    theirs = run_reference(list(map("".join, batches)), "-canonicalize")
    again = [case for batch, output in zip(batches, theirs, strict=True) if not output for case in batch]
    theirs += run_reference(again, "-canonicalize") if again else []
    expected, actual = (
        {k: v for text in side for k, v in functions_in(text).items()} for side in (theirs, ours)
    )
    return expected, actual


def is_folded(function: Operation) -> bool:
    return {op.name for op in function.walk()} <= {"func.func", "tf.Const", "func.return"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "ops", nargs="*", metavar="OP", help="such as MatMul; by default all that we evaluate"
    )
    parser.add_argument("-n", type=int, default=20, metavar="CASES", help="cases for each op")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--left", action="store_true", help="show the cases that only the reference folds")
    options = parser.parse_args()
    names = options.ops or [name for name in compared_ops() if not needs_a_run(name)]
    cases = {f"{name}_{at}": draw(name, options.seed, at) for name in names for at in range(options.n)}
    expected, actual = fold_all(list(cases.values()))
    folded, left, differing = Counter(), Counter(), Counter()
    for case, want in expected.items():
        name, have = case.rpartition("_")[0], actual[case]
        if name == "LeakyRelu" and "f32>" not in cases[case].partition("\n")[0]:
            continue  # on a splat of another width, TensorFlow's own fold gives garbage
        if is_folded(want) and not is_folded(have):
            left[name] += 1
            print(f"LEFT {cases[case]}" * options.left, end="")
        elif first_difference(want, have, ULPS * (is_inexact(f"tf.{name}") or "complex" in cases[case])):
            differing[name] += 1
            print(f"DIFFERS {cases[case]}TensorFlow: {tfopt.to_text(want)}tfopt: {tfopt.to_text(have)}")
        folded[name] += is_folded(have)
    print("Never folded:", *(name for name in names if not folded[name]))
    print("Folded only by the reference:", dict(left))
    print("Differing:", dict(differing))
    print(f"{len(expected)} cases of {len(names)} ops, {folded.total()} folded, {differing.total()} differ")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
