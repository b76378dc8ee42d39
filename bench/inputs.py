"""The input files of the benchmarks. Each is made on first use, and kept as keras_inputs.py keeps its own.

small.mlir            two ops, for start-up time
functions.mlir        10,000 functions of 4 ops, of which one repeats another
ops.mlir              a training step of each of three large networks, each in a cluster
weights.mlir          frozen MobileNetV2 in a cluster
resnet50_train.mlir   a training step of ResNet-50, as a `tf_executor.graph`
mobilenet.pb          frozen MobileNetV2
mobilenet.mlir        its import
"""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from keras_inputs import CACHE, TF_PYTHON

_EXPORTER = Path(__file__).with_name("export_models.py")


def _small() -> Iterator[str]:
    yield """func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %0 = "tf.Identity"(%x) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
"""


def _functions() -> Iterator[str]:
    type = "tensor<4xf32>"
    for number in range(10_000):
        yield f"""func.func @f{number}(%x: {type}, %y: {type}) -> {type} {{
  %0 = "tf.AddV2"(%x, %y) : ({type}, {type}) -> {type}
  %1 = "tf.AddV2"(%x, %y) : ({type}, {type}) -> {type}
  %2 = "tf.Mul"(%0, %1) : ({type}, {type}) -> {type}
  %3 = "tf.Tanh"(%2) : ({type}) -> {type}
  return %3 : {type}
}}
"""


_TEXTS = {"small.mlir": _small, "functions.mlir": _functions}


def input_file(name: str) -> Path:
    path = CACHE / name
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{name}.part")
        if name in _TEXTS:
            unfinished.write_text("".join(_TEXTS[name]()))
        else:
            subprocess.run([TF_PYTHON, _EXPORTER, name, unfinished], check=True)
        unfinished.rename(path)
    return path
