"""Compare kernels with TensorFlow's on seeded random ops: diff_kernels.py [-n CASES] [OP]...

Each case is one op on arrays of random shapes, element types and values, and random attributes. It differs if
one side refuses what the other computes, or if the results do. An op fails too if none of its cases gives
results on both sides. TensorFlow's Python is $TF_PYTHON, or else ~/tf/bin/python.
"""

import argparse
import os
import pickle
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from constant_cases import SPECIAL, TYPES, ConstantCase
from kernel_cases import compared_ops, draw_operands
from shape_drawing import ELEMENTS, Holder, tensor_type

from tfopt.interpreter.data import Variable, dtype_of, handle_to
from tfopt.interpreter.kernels import is_inexact
from tfopt.interpreter.policy import KernelPolicy, OverBudget, Unsupported
from tfopt.interpreter.running import run_op
from tfopt.ir import dtypes
from tfopt.opdefs import Refusal
from tfopt.syntax import open_source
from tfopt.syntax.parser import Parser

POLICY = KernelPolicy(most_bytes=1 << 26)
TOLERANCES = {"bfloat16": 6e-2, "float16": 1e-2, "float32": 1e-4, "float64": 1e-6}
"""Relative to the largest element."""
NO_REFERENCE = {
    "BatchNormWithGlobalNormalization",
    "_FusedBatchNormEx",
    "QuantizeAndDequantize",
    "Conv2DBackpropFilterV2",
    "Conv2DBackpropInputV2",
    "Conv3DBackpropFilter",
    "Conv3DBackpropInput",
}
"""TensorFlow runs these on no CPU."""
FINITE_ONLY = re.compile(
    "Arg(Max|Min)|MaxPool|Dilation|Resize|Translate|Backprop|(Scatter|Segment)(Max|Min)|Clip|Logsumexp|^Erfc?$"
    "|^TopK|^AvgPool3D$"
)
"""What these make of a NaN or an infinity depends on TensorFlow's order of work, or is wrong."""
NO_ANSWER = re.compile(
    r"^(Crash|NotFoundError|UnimplementedError)|cannot be converted to a boolean|input_min must be a scalar"
    r"|device='CPU'; |only supports NHWC"
)
"""What an op means is clear, but TensorFlow's CPU kernel does not go that far."""
QUANTIZED = {
    f"!tf_type.{name}": f"DT_{name.upper()}" for name in ("qint8", "quint8", "qint16", "quint16", "qint32")
}
ELEMENTS.update({name: spelled for spelled, name in QUANTIZED.items()})


class RunCase(ConstantCase):
    """A case whose operands are arguments, with an array for each."""

    def __init__(self, name: str, seed: str) -> None:
        super().__init__(name, random.Random(seed))
        self.operands: list[tuple[np.ndarray, str, bool]] = []
        self.text = self.function("main", draw_operands(self))

    def special_numbers(self) -> list[float]:
        """Without subnormal ones, which TensorFlow flushes to 0 on some machines."""
        return SPECIAL[:6] if FINITE_ONLY.search(self.name) else SPECIAL[:9]

    def is_left_out(self, name: str) -> bool:
        return False

    def _operand(self, operand: Any, element: str) -> tuple[str, str]:
        is_variable = element == ELEMENTS["DT_RESOURCE"]
        name = (
            self.choose("T" if "T" in self.definition.attributes else "dtype", "DT_FLOAT", "DT_INT32")
            if is_variable
            else (TYPES | QUANTIZED)[element]
        )
        type = dtypes.ELEMENTS[name]
        array = self.array(operand.shape if isinstance(operand, Holder) else operand, type)
        self.operands.append((array.astype(dtype_of(type)), name, is_variable))
        if is_variable:
            return self._argument([], f"{element}<{tensor_type(None, ELEMENTS[name])}>")
        return self._argument(None, element)

    def call(self) -> tuple:
        """For tensorflow_kernels.py."""
        attributes = {name: self.attribute(name) for name in self.definition.attributes}
        may_compile = any(
            word in self.name for word in ("Conv", "Pool", "Xla", "BatchNormGrad", "Segment", "Depth")
        )
        return self.name, self.operands, attributes, len(self.elements(self.definition.outputs)), may_compile

    def run(self) -> list[np.ndarray] | Exception:
        variables = {
            at: Variable("v", array) for at, (array, _, is_held) in enumerate(self.operands) if is_held
        }
        arrays = [
            handle_to(variables[at]) if at in variables else each[0] for at, each in enumerate(self.operands)
        ]
        try:
            [op] = Parser(open_source(self.name, self.text.encode()), False).parse().walk(f"tf.{self.name}")
            return [*run_op(op, arrays, POLICY, {}), *(each.value for each in variables.values())]
        except Exception as error:
            return error


def ask_tensorflow(cases: list[RunCase]) -> list[list[np.ndarray] | str]:
    python = os.environ.get("TF_PYTHON", Path.home() / "tf/bin/python")
    with tempfile.TemporaryDirectory() as folder:
        answers = Path(folder, "answers")
        subprocess.run(
            [python, Path(__file__).with_name("tensorflow_kernels.py"), answers],
            input=pickle.dumps([case.call() for case in cases]),
            env=os.environ | {"TF_ENABLE_ONEDNN_OPTS": "0"},
            stderr=subprocess.DEVNULL,
            check=True,
        )
        return pickle.loads(answers.read_bytes())


def defined(case: RunCase, results: list[np.ndarray]) -> list[np.ndarray]:
    """Without what the op leaves open: reserved space, unused results, and the signs of vectors."""
    if "BatchNorm" in case.name:
        return results[:3]
    if case.name in ("Qr", "Svd", "SelfAdjointEigV2"):
        has_vectors = case.attributes.get("compute_uv", case.attributes.get("compute_v", True))
        return [np.abs(each) for each in results[: None if has_vectors else 1]]
    if case.name == "Empty" and not case.attributes["init"]:
        return [np.array(results[0].shape)]
    return results


def is_same(want: np.ndarray, have: np.ndarray, is_exact: bool) -> bool:
    if want.dtype.names:
        want = want.view(want.dtype[0])
    if want.shape != have.shape or want.dtype != have.dtype:
        return False
    if want.dtype.kind in "biuO":
        return bool((want == have).all())
    tolerance = 0 if is_exact and want.dtype.kind != "c" else TOLERANCES[want.real.dtype.name]
    want, have = want.astype(np.complex128), have.astype(np.complex128)
    scale = np.abs(want[np.isfinite(want)]).max(initial=1)
    return np.allclose(have, want, 0, max(tolerance * scale, 1e-37), equal_nan=True)


def verdict(case: RunCase, want: list[np.ndarray] | str, have: list[np.ndarray] | Exception) -> str:
    if isinstance(have, Unsupported | OverBudget):
        return "declined"
    if isinstance(have, Exception) and not isinstance(have, Refusal):
        return "CRASHES"
    if isinstance(want, str):
        return (
            "refused" if isinstance(have, Refusal) else "unanswered" if NO_ANSWER.search(want) else "ACCEPTS"
        )
    if isinstance(have, Refusal):
        return "REFUSES"
    pairs = zip(defined(case, want), defined(case, have), strict=True)
    return "same" if all(is_same(*pair, not is_inexact(f"tf.{case.name}")) for pair in pairs) else "DIFFERS"


def describe(outcome: Any) -> str:
    if not isinstance(outcome, list):
        return repr(outcome)[-260:]
    return "; ".join(f"{each.dtype}{list(each.shape)} {each.ravel()[:8].tolist()}" for each in outcome)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ops", nargs="*", metavar="OP", help="such as MatMul; by default all")
    parser.add_argument("-n", type=int, default=20, metavar="CASES", help="cases for each op")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    np.seterr(all="ignore")
    names = options.ops or [name for name in compared_ops() if name not in NO_REFERENCE]
    cases = [RunCase(name, f"{options.seed} {name} {at}") for name in names for at in range(options.n)]
    counts, agreed = Counter(), set()
    for case, want in zip(cases, ask_tensorflow(cases), strict=True):
        have = case.run()
        counts[found := verdict(case, want, have)] += 1
        if found == "same":
            agreed.add(case.name)
        elif found.isupper():
            print(
                found,
                case.name,
                case.call()[2],
                "\n  operands:",
                describe([each[0] for each in case.operands]),
            )
            print(f"  TensorFlow: {describe(want)}\n  tfopt: {describe(have)}")
    untested = [name for name in names if name not in agreed]
    print("No case with equal results:", *untested)
    print(f"{len(cases)} cases of {len(names)} ops:", dict(counts))
    return int(bool(untested) or any(map(str.isupper, counts)))


if __name__ == "__main__":
    sys.exit(main())
