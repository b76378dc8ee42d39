"""Keras models with seeded random weights, for the benchmarks: keras_inputs.py NAME FOLDER

A benchmark calls `saved_model(name)`, which runs this file with TF_PYTHON, a Python that has TensorFlow.
Exports are kept in BENCH_CACHE, by default `build/bench` in the checkout.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

TF_PYTHON = os.environ.get("TF_PYTHON", Path.home() / "tf/bin/python")
CACHE = Path(os.environ.get("BENCH_CACHE", Path(__file__).parents[1] / "build/bench"))
INPUT, OUTPUT = "image", "output_0"
"""The keys of `serving_default`. The input has the shape of the model's images, and any batch size."""


def saved_model(name: str = "MobileNetV2") -> Path:
    """The folder that `model.export` writes for the model of that name in `keras.applications`."""
    folder = CACHE / name
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            subprocess.run([TF_PYTHON, __file__, name, Path(scratch, name)], check=True)
            Path(scratch, name).rename(folder)
    return folder


def _export(name: str, folder: str) -> None:
    import keras
    import tensorflow as tf

    keras.utils.set_random_seed(0)
    model = getattr(keras.applications, name)(weights=None)
    shape = [size or 224 for size in model.input_shape[1:]]
    # Fresh statistics make each batch norm an identity, and let the signal die out. Take those of a batch.
    for layer in model.layers:
        if isinstance(layer, keras.layers.BatchNormalization):
            layer.momentum = 0.0
    model(keras.random.uniform([2, *shape], -1, 1), training=True)
    model.export(folder, verbose=False, input_signature=[tf.TensorSpec([None, *shape], name=INPUT)])


if __name__ == "__main__":
    _export(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
