"""Compare shape rules with TensorFlow's on seeded random ops: diff_shapes.py [-n CASES] [--seed N] [OP]...

Each case is one op with random element types and shapes. Some sizes, ranks, values and attributes are hidden,
and a few sizes are wrong. Cases that the reference rejects are skipped. See reference.py for how it is found.
"""

import argparse
import difflib
import random
import sys

from reference import run_reference, run_tfopt
from shape_cases import draw_case
from shape_drawing import Case

from tfopt.dialects.tf import TF
from tfopt.opdefs.dialect import SHAPE

FLAG = "-tf-shape-inference"
BATCH = 10


def module_of(functions: list[str]) -> str:
    return f"module attributes {{tf.versions = {{producer = 2474 : i32}}}} {{\n{''.join(functions)}}}\n"


def draw(name: str, seed: int, number: int) -> str:
    case = Case(name, random.Random(f"{seed} {name} {number}"))
    return case.function(f"{name}_{number}", draw_case(case))


def compare(batches: list[list[str]]) -> list[tuple[list[str], str | None, str | None]]:
    modules = list(map(module_of, batches))
    if not modules:
        return []
    return list(zip(batches, run_reference(modules, FLAG), run_tfopt(modules, FLAG), strict=True))


def check(functions: list[str]) -> tuple[list[str], dict[str, str]]:
    """The functions that the reference accepts, and the differences. Batches spare it most of its forks."""
    ours = run_tfopt([module_of([function]) for function in functions], FLAG)
    valid = [function for function, output in zip(functions, ours, strict=True) if output]
    singles = [function for function, output in zip(functions, ours, strict=True) if not output]
    compared, differences = [], {}
    for batch, expected, actual in compare([valid[at : at + BATCH] for at in range(0, len(valid), BATCH)]):
        (compared if expected == actual else singles).extend(batch)
    for (function,), expected, actual in compare([[function] for function in singles]):
        if expected is not None:
            compared.append(function)
        if expected is not None and expected != actual:
            lines = difflib.ndiff(expected.splitlines(True), (actual or "").splitlines(True))
            differences[function] = "".join(line for line in lines if line[0] in "+-" and '"tf.' in line)
    return compared, differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ops", nargs="*", metavar="OP", help="such as MatMul; by default all that have rules")
    parser.add_argument("-n", type=int, default=10, metavar="CASES", help="cases for each op")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    names = options.ops or [name.removeprefix("tf.") for name in TF.all_functions(SHAPE)]
    cases = {draw(name, options.seed, number): name for name in names for number in range(options.n)}
    compared, differences = check(list(cases))
    for function, difference in differences.items():
        print(f"DIFFERS {cases[function]} (- TensorFlow, + tfopt)\n{function}{difference}")
    untested = sorted(set(names) - {cases[function] for function in compared})
    if untested:
        print("The reference accepted no case of:", *untested)
    print(f"{len(compared)} of {len(cases)} cases of {len(names)} ops compared, {len(differences)} differ")
    return int(bool(differences))


if __name__ == "__main__":
    sys.exit(main())
