"""Time MobileNetV2's way to StableHLO beside the wheel's `savedmodel_to_stablehlo`, as whole processes.

    python bench/converting.py [--repeats N]

Both sides read the same Keras export, fix the batch size at 1, and write a file: tfopt text, and TensorFlow
bytecode. It fails unless tfopt is at least 3 times as fast. keras_inputs.py says where TensorFlow is found.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from keras_inputs import INPUT, TF_PYTHON, saved_model
from measure import Job, Row, compare, program, table

SHAPE = "1,224,224,3"
LEAST_SPEEDUP = 3

_WHEEL = """
import sys
from tensorflow.compiler.mlir.tensorflow_to_stablehlo.python import pywrap_tensorflow_to_stablehlo as wheel
model, shape, output = sys.argv[1:]
with open(output, "wb") as file:
    file.write(wheel.savedmodel_to_stablehlo(model, ["serving_default"], ["serve"], shape))
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    model, flags = saved_model("MobileNetV2"), [f"-tf-input-arrays={INPUT}", f"-tf-input-shapes={SHAPE}"]
    with tempfile.TemporaryDirectory() as folder:
        jobs = [
            Job([program("tfopt"), model, "-tf-to-stablehlo", *flags, "-o", Path(folder, "ours.mlir")]),
            Job([TF_PYTHON, "-c", _WHEEL, model, SHAPE, Path(folder, "theirs.mlirbc")]),
        ]
        ours, theirs = compare(jobs, repeats)
    print(table([Row("MobileNetV2", ours, theirs)], peer="TensorFlow"))
    return 0 if theirs.wall >= LEAST_SPEEDUP * ours.wall else 1


if __name__ == "__main__":
    sys.exit(main())
