"""Compare constant evaluation with TensorFlow's on seeded random ops: diff_folding.py [-n CASES] [OP]...

Each case is one op on constants of random shapes, element types and values, special ones included. It differs
if we fold what the reference does not, or to another value. Cases that only the reference folds are counted.
See reference.py for how the reference is found.
"""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from constant_comparison import ULPS, first_difference
from reference import run_reference, run_tfopt
from shape_cases import draw_case
from shape_drawing import ELEMENTS, Case, Constant, Operand, shape_of

import tfopt
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.registry import AttrDef
from tfopt.interpreter.kernels import is_inexact
from tfopt.ir import STRING, Operation, Type, dtypes
from tfopt.ir.arrays import from_array, numpy_dtype
from tfopt.opdefs.dialect import KERNEL

BATCH = 25
TYPES = {
    str(dtypes.ELEMENTS[name]): name
    for name in (
        *("DT_BOOL", "DT_STRING", "DT_HALF", "DT_BFLOAT16", "DT_FLOAT", "DT_DOUBLE"),
        *("DT_COMPLEX64", "DT_COMPLEX128"),
        *(f"DT_{sign}INT{width}" for sign in ("", "U") for width in (8, 16, 32, 64)),
    )
}
ELEMENTS.update({name: spelled for spelled, name in TYPES.items()})
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, math.inf, -math.inf, math.nan, 1e-40, -1e-310, 3e38, 1e-20]


class ConstantCase(Case):
    """A case whose operands are all constants."""

    def blur(self, shape: Sequence[int]) -> list[int | None]:
        return list(shape)

    def _any_value(self, attribute: AttrDef) -> Any:
        if attribute.type == "type":
            return self.random.choice(
                [name for name in attribute.allowed or TYPES.values() if name in TYPES.values()]
            )
        if attribute.type == "bool":
            return self.chance(0.3)
        if attribute.type == "string" and attribute.allowed:
            return self.random.choice(attribute.allowed)
        return super()._any_value(attribute)

    def _operand(self, operand: Operand, element: str) -> tuple[str, str]:
        type = dtypes.ELEMENTS[TYPES[element]]
        if isinstance(operand, Constant):
            array = np.array(operand.value).reshape(shape_of(operand.value))
        else:
            array = self._values(math.prod(operand), type).reshape(operand)
        with np.errstate(all="ignore"):
            if array.dtype.kind == "f" and not array.astype(numpy_dtype(type)).any():
                array = abs(array)  # TensorFlow loses the sign of a constant that is -0.0 throughout
            constant = from_array(array, type)
        return self._define("Const", [], f"value = {constant}", str(constant.type))

    def _values(self, count: int, element: Type) -> np.ndarray:
        generator, dtype = np.random.default_rng(self.random.getrandbits(32)), numpy_dtype(element)
        if element is STRING:
            return generator.choice(np.array([b"", b"a", b"b\0"], object), count)
        if dtype.kind in "biu":
            if dtype.kind != "b" and self.chance(0.2):
                return generator.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, count, dtype, True)
            return generator.integers(*self.random.choice([(0, 2), (0, 2), (1, 4), (-7, 8)]), count)
        numbers = generator.normal(0, 2, (2, count))
        if dtype.kind == "c":
            return numbers[0] + 1j * numbers[1]
        if self.chance(0.3):
            special = SPECIAL[:9] if is_inexact(f"tf.{self.name}") else SPECIAL
            return np.where(numbers[1] > 0, generator.choice(special, count), numbers[0])
        return numbers[0]


def draw(name: str, seed: int, number: int) -> str:
    case = ConstantCase(name, random.Random(f"{seed} {name} {number}"))
    return case.function(f"{name}_{number}", draw_case(case))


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
    names = options.ops or [name.removeprefix("tf.") for name in sorted(TF.all_functions(KERNEL))]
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
