"""Compare the lowerings to HLO with TensorFlow's kernels: diff_hlo.py [-n CASES] [--engine E]... [OP]...

Each case is one op of random shapes, element types, values and attributes, as in diff_kernels.py. It is
lowered twice: by the forms of `-xla-legalize-tf`, and by those of `-tf-to-stablehlo`. The engines are `xla`
and `iree`, from `run-stablehlo` under $STABLEHLO_PYTHON, and `tfopt`, our interpreter. Some cases hide a
size, which XLA does not take. IREE gets only the portable forms, and only the element types that networks
use.

The run fails if results differ, if an engine refuses a module, or if an op that lowers has no case that
agrees.
"""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from diff_kernels import NO_REFERENCE, ask_tensorflow, defined, describe, is_same
from hlo_cases import HloCase
from reference import SHARED

import tfopt
from tfopt import Model
from tfopt.dialects.mhlo import MHLO
from tfopt.ir import BF16, F32, Builder, Operation, TensorType, clone, functions
from tfopt.passes.legalize.driver import lower, lower_to_stablehlo, lowered_ops, native_rules

ENGINES = "tfopt", "xla", "iree"
DRAWS = 3
"""For each case that is wanted, since TensorFlow refuses some, and some do not lower."""
IREE_TYPES = {"DT_FLOAT", "DT_INT32", "DT_INT64", "DT_BOOL"}
NOT_ALONE = {
    *("Assert", "Const", "NoOp", "Yield", "IfRegion", "CaseRegion", "WhileRegion", "_EagerConst"),
    *(
        "PartitionedCall",
        "StatefulPartitionedCall",
        "LegacyCall",
        "InfeedDequeueTuple",
        "OutfeedEnqueueTuple",
    ),
    *("RandomUniform", "RandomStandardNormal", "RandomShuffle", "RiscAdd", "RiscDot"),
    *("XlaSharding", "XlaReplicaId", "XlaReduceWindow", "XlaSelectAndScatter", "XlaVariadicReduceV2"),
    *("XlaVariadicSort", "XlaRngBitGenerator", "FakeParam", "StatelessParameterizedTruncatedNormal"),
}
"""These need a program around them, or have no results to compare. Tests in the suite have their cases."""

GIVEN_SHAPES = {
    "PlaceholderWithDefault",
    "XlaDot",
    "XlaDotV2",
    "XlaEinsum",
    "XlaReducePrecision",
    "XlaSort",
    "XlaOptimizationBarrier",
}
"""Inference leaves their results open. All others must get their shapes as they would in a model."""


class Lowered(NamedTuple):
    case: HloCase
    form: str
    module: Operation
    want: list[np.ndarray]

    def suits(self, engine: str) -> bool:
        if engine == "iree":
            is_common = {name for _, name, _ in self.case.operands} <= IREE_TYPES
            arrays = [*self.case.inputs, *self.want]
            is_plain = all(
                each.size and each.dtype.name in ("float32", "int32", "int64", "bool") for each in arrays
            )
            return self.form == "portable" and is_common and is_plain
        if engine == "xla" and self.module.walk("stablehlo.select_and_scatter"):
            image = self.case.operands[0][0]
            if np.unique(image).size < image.size:  # which of equal elements is selected is left open
                return False
        return engine == "tfopt" or "?" not in tfopt.to_text(self.module)


def program_of(case: HloCase, want: list[np.ndarray]) -> Operation:
    """With inferred shapes, and f32 outside for bf16 inside."""
    module = tfopt.parse(case.text)
    (function,) = functions.functions_in(module)
    (op,), end = function.walk(f"tf.{case.name}")[-1:], function.body.terminator
    for result, array in zip(op.results, want, strict=True):
        if not case.hides_a_size and case.name in GIVEN_SHAPES:
            result.type = TensorType(array.shape, result.type.element)
    for argument in function.body.arguments:
        if argument.type.element is BF16:
            narrow = Builder.at_start(function.body).value("tf.Cast", [argument], argument.type)
            argument.replace_uses(narrow, only=lambda user, cast=narrow.op: user is not cast)
            argument.type = TensorType(argument.type.shape, F32)
    end.set_operands(
        Builder.before(end).value("tf.Cast", [each], TensorType(each.type.shape, F32))
        if each.type.element is BF16
        else each
        for each in op.results[: 3 if "BatchNorm" in case.name else None]
    )
    functions.update_type(function)
    module.set_attr("tf.versions", {"producer": 2000})
    tfopt.run_pipeline(module, "tf-shape-inference")
    return module


def lower_case(case: HloCase, program: Operation, form: str, want: list[np.ndarray]) -> Lowered | str:
    """Or why it is not lowered."""
    module = clone(program)
    if form == "portable":
        left = lower_to_stablehlo(module)
    else:
        left = lower(module, MHLO, lambda op: op.dialect != "tf", lambda name: native_rules(name, MHLO))
    if left:
        return next(iter(left.values()))
    if form == "native":
        tfopt.run_pipeline(
            module, "xla-legalize-tf{legalize-chlo=false},canonicalize,hlo-legalize-to-stablehlo"
        )
        lower_to_stablehlo(module)
    else:
        tfopt.run_pipeline(module, "tf-lower-to-stablehlo{dynamic-shapes=true}")
    return Lowered(case, form, tfopt.parse(tfopt.to_text(module)), want)


def lower_in_each_form(case: HloCase, want: list[np.ndarray]) -> list[Lowered | str]:
    """The native form is left out where it is the same text as the portable one."""
    try:
        program = program_of(case, want)
    except tfopt.Error as error:
        return [f"is invalid: {error}"]
    forms = ("portable", "native")[: 2 if native_rules(f"tf.{case.name}", MHLO) else 1]
    outcomes = [lower_case(case, program, form, want) for form in reversed(forms)]
    by_text = {each if isinstance(each, str) else tfopt.to_text(each.module): each for each in outcomes}
    return list(by_text.values())


def interpret(each: Lowered) -> list[np.ndarray] | str:
    try:
        return list(Model(each.module).run({f"arg{at}": x for at, x in enumerate(each.case.inputs)}).values())
    except tfopt.Error as error:
        return str(error)


def ask_engine(engine: str, lowered: list[Lowered]) -> list[list[np.ndarray] | str]:
    if engine == "tfopt":
        return list(map(interpret, lowered))
    calls = []
    for at, each in enumerate(lowered):
        (function,) = functions.functions_in(each.module)
        type, text = (
            functions.type_of(function),
            tfopt.to_text(function).replace("@main(", f"private @f{at}(", 1),
        )
        calls.append((f"f{at}", text, [*map(str, type.inputs)], [*map(str, type.results)], each.case.inputs))
    python, script = os.environ["STABLEHLO_PYTHON"], Path(__file__).with_name("stablehlo_engines.py")
    with tempfile.TemporaryDirectory() as folder:
        answers = Path(folder, "answers")
        command = [python, script, SHARED / "tools/run-stablehlo", engine, answers]
        subprocess.run(command, input=pickle.dumps(calls), stderr=subprocess.DEVNULL, check=True)
        return pickle.loads(answers.read_bytes())


def verdict(each: Lowered, have: list[np.ndarray] | str) -> str:
    if isinstance(have, str):
        return "declined" if "no kernel" in have else "REFUSED"
    narrowed = [
        array.astype(want.dtype) if want.dtype.name == "bfloat16" else array
        for want, array in zip(each.want, have, strict=False)
    ]
    pairs = zip(defined(each.case, each.want), defined(each.case, narrowed), strict=True)
    return "same" if all(is_same(*pair, is_exact=False) for pair in pairs) else "DIFFERS"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ops", nargs="*", metavar="OP", help="such as MatMul; by default all")
    parser.add_argument("-n", type=int, default=10, metavar="CASES", help="cases of static shape for each op")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--engine", action="append", choices=ENGINES, help="by default all")
    parser.add_argument("-v", action="count", default=0, help="why cases are not lowered; -vv: programs too")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    np.seterr(all="ignore")
    every = [name.removeprefix("tf.") for name in lowered_ops()]
    names = options.ops or [name for name in every if name not in NOT_ALONE | NO_REFERENCE]
    cases = [
        HloCase(name, f"{options.seed} {name} {at}") for name in names for at in range(DRAWS * options.n)
    ]
    counts, taken, lowered = Counter(), Counter(), []
    for case, want in zip(cases, ask_tensorflow(cases), strict=True):
        if isinstance(want, str):
            counts["unanswered"] += 1
            continue
        if taken[case.name] == options.n:
            continue
        try:
            outcomes = lower_in_each_form(case, want)
        except Exception as error:
            counts["CRASHES"] += 1
            print("CRASHES", case.name, repr(error)[:400], f"\n{case.text}" * (options.v > 1))
            continue
        taken[case.name] += not case.hides_a_size and any(isinstance(each, Lowered) for each in outcomes)
        for outcome in outcomes:
            if not isinstance(outcome, str):
                lowered.append(outcome)
                continue
            counts["not lowered"] += 1
            if options.v:
                print(case.name, outcome)
    agreed = set()
    for engine in options.engine or ENGINES:
        suited = [each for each in lowered if each.suits(engine)]
        for each, have in zip(suited, ask_engine(engine, suited), strict=True):
            counts[f"{(found := verdict(each, have))} on {engine}"] += 1
            if found == "same":
                agreed.add(each.case.name)
            elif found.isupper():
                case = each.case
                print(found, engine, each.form, case.name, case.call()[2])
                print("  operands:", describe([operand[0] for operand in case.operands]))
                print("  TensorFlow:", describe(each.want))
                print(f"  {engine}:", have if isinstance(have, str) else describe(have))
                if options.v > 1:
                    print(tfopt.to_text(each.module))
    untested = [name for name in names if name not in agreed]
    print("No case with equal results:", *untested)
    print(f"{taken.total()} static cases of {len(names)} ops:", dict(counts))
    return int(bool(untested) or any(key.split()[0].isupper() for key in counts))


if __name__ == "__main__":
    sys.exit(main())
