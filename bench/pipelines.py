"""Run pipelines beside TensorFlow's own passes: pipelines.py [WORD]...

Our whole process stands first beside the work alone, in a TensorFlow that is loaded already, and then beside
a whole process, which imports it. A case runs if any WORD is part of its name.
"""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from inputs import input_file
from keras_inputs import TF_PYTHON
from measure import BYTES_PER_RSS_UNIT, Cost, Job, Row, compare, measure, median, program, table

PEER = [TF_PYTHON, Path(__file__).with_name("tensorflow_passes.py")]
REPEATS = 5


class Case(NamedTuple):
    input: str
    flags: str
    pipeline: str
    """The same passes, as TensorFlow takes them."""

    @property
    def name(self) -> str:
        return f"`{self.input} {self.flags}`" if self.flags else f"`{self.input}`, read and printed"


CASES = [
    Case("resnet50_train.mlir", "", ""),
    Case("resnet50_train.mlir", "-tf-standard-pipeline", "tf-standard-pipeline"),
    Case(
        "mobilenet.mlir",
        "-tf-standard-pipeline -quant-quantize-weights",
        "tf-standard-pipeline,quant-quantize-weights",
    ),
    Case("functions.mlir", "-canonicalize -cse", "canonicalize,cse"),
]


def cost_when_loaded(tensorflow: "subprocess.Popen[str]", path: Path, pipeline: str) -> Cost:
    print(path, pipeline, sep="\t", file=tensorflow.stdin, flush=True)
    wall, cpu, memory = map(float, tensorflow.stdout.readline().split() or sys.exit(1))
    return Cost(wall, cpu, memory * BYTES_PER_RSS_UNIT)


def main(cases: list[Case]) -> None:
    alone, whole = [], []
    with subprocess.Popen(PEER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tensorflow:
        for case in cases:
            path = input_file(case.input)
            job = Job([program("tfopt"), path, *case.flags.split()])
            _, *rounds = [
                (measure(job), cost_when_loaded(tensorflow, path, case.pipeline)) for _ in range(1 + REPEATS)
            ]
            alone.append(Row(case.name, *map(median, zip(*rounds, strict=True))))
            whole.append(Row(case.name, *compare([job, Job([*PEER, path, case.pipeline])], 3, warm_ups=0)))
    print(table(alone, peer="loaded TensorFlow"), table(whole, peer="TensorFlow"), sep="\n\n")


if __name__ == "__main__":
    chosen = [case for case in CASES if any(word in case.name for word in sys.argv[1:] or [""])]
    main(chosen or sys.exit(__doc__))
