"""One side of running.py: run_one_image.py draw|tfopt|tensorflow MODEL IN.npz [OUT.npz]

`draw` writes the inputs. With OUT.npz a side runs once and saves the results. Without, it prints the median
wall time and CPU time of a warm run.
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

OUTPUT = "Identity"
REPEATS = 20


def tfopt_entry(model: str) -> Any:
    from tfopt import Model
    from tfopt.interpreter.machine import RunLimits

    return Model.load(model).program(RunLimits(), None, is_as_read=True).entries()[0]


def in_tfopt(model: str, inputs: dict[str, Any]) -> Callable[[], Any]:
    entry = tfopt_entry(model)
    return lambda: entry.run(entry.accept(inputs)).outputs[OUTPUT]


def in_tensorflow(model: str, inputs: dict[str, Any]) -> Callable[[], Any]:
    import tensorflow as tf

    with tf.Graph().as_default() as graph:
        tf.import_graph_def(tf.compat.v1.GraphDef.FromString(Path(model).read_bytes()), name="")
    session = tf.compat.v1.Session(graph=graph)
    return lambda: session.run(f"{OUTPUT}:0", {f"{name}:0": array for name, array in inputs.items()})


def main(side: str, model: str, inputs: str, output: str = "") -> None:
    if side == "draw":
        (name,) = tfopt_entry(model).inputs
        np.savez(inputs, **{name: np.random.default_rng(0).random((1, 224, 224, 3), np.float32)})
        return
    run = {"tfopt": in_tfopt, "tensorflow": in_tensorflow}[side](model, dict(np.load(inputs)))
    result = run()
    if output:
        np.savez(output, **{OUTPUT: result})
        return
    walls, cpus = [], []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        run()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    print(statistics.median(walls), statistics.median(cpus))


if __name__ == "__main__":
    main(*sys.argv[1:])
