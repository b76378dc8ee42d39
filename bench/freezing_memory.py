"""Freeze SavedModels with 1 GiB of variables, and fail if that takes over 3 GiB: freezing_memory.py [NAME]...

TF_PYTHON is a Python that has TensorFlow, which writes the models. That takes 4 GiB, and 2 GiB of disk.
"""

import sys
import tempfile
from pathlib import Path

from keras_inputs import TF_PYTHON
from measure import Job, machine, measure, program

LIMIT = 3 << 30
MODELS = {
    "layers": "16 dense layers, each with a batch norm spelled out",
    "matrix": "One dense layer with a batch norm",
    "embedding": "One embedding table",
}


def write(name: str, folder: str) -> None:
    import numpy as np
    import tensorflow as tf

    random = np.random.default_rng(0)

    def variable(*shape: int, scale: float = 1, offset: float = 0) -> tf.Variable:
        values = random.random(shape, np.float32)
        values *= scale
        values += offset
        return tf.Variable(values)

    model = tf.Module()
    if name == "embedding":
        model.table = variable(1 << 20, 256)
        function = tf.function(lambda ids: tf.gather(model.table, ids))
        spec = tf.TensorSpec([None], tf.int32)
    else:
        count, width = (16, 4096) if name == "layers" else (1, 16384)
        model.layers = [
            [
                variable(width, width, scale=0.04, offset=-0.02),
                *(variable(width, offset=0.5) for _ in range(4)),
            ]
            for _ in range(count)
        ]

        @tf.function
        def function(x: tf.Tensor) -> tf.Tensor:
            for weights, mean, variance, offset, scale in model.layers:
                if name == "layers":
                    x = tf.tanh((x @ weights - mean) / tf.sqrt(variance) * scale + offset)
                else:
                    x = tf.nn.batch_normalization(x @ weights, mean, variance, offset, scale, 1e-3)
            return x

        spec = tf.TensorSpec([None, width])
    tf.saved_model.save(model, folder, function.get_concrete_function(spec))


def main(names: list[str]) -> int:
    peaks = []
    print("| 1 GiB of variables in | `-check-results=false` | With the check |\n| --- | ---: | ---: |")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, name)
            measure(Job([TF_PYTHON, __file__, "--write", name, model]))
            command = [program("tfopt"), model, "-tf-optimize-for-inference", "-o", Path(folder, "out.pb")]
            costs = [measure(Job(argv)) for argv in ([*command, "-check-results=false"], command)]
        cells = (f"{cost.cpu:.1f} s, {cost.memory / 2**30:.2f} GiB" for cost in costs)
        print(f"| {MODELS[name]} | {' | '.join(cells)} |", flush=True)
        peaks += [cost.memory for cost in costs]
    print(f"\nCPU time and peak memory of single runs. {machine()}.")
    return int(max(peaks) > LIMIT)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        write(*sys.argv[2:])
    else:
        sys.exit(main(sys.argv[1:] or list(MODELS)) if set(sys.argv[1:]) <= MODELS.keys() else __doc__)
