"""The peer of pipelines.py, for a Python that has TensorFlow: tensorflow_passes.py [FILE PIPELINE]

With arguments it prints the result. Without, it stays loaded: for each line `FILE<tab>PIPELINE` of stdin it
runs the pipeline in a fork, takes the result back through a pipe, and prints what that cost.
"""

import os
import sys
import time
from pathlib import Path

from tensorflow.python import pywrap_mlir


def run(source: str, pipeline: str) -> str:
    result = pywrap_mlir.experimental_run_pass_pipeline(source, pipeline, False)
    return result if result.startswith("module") else sys.exit(f"{pipeline}: {result[:200]}")


def cost_in_fork(source: str, pipeline: str) -> tuple[float, float, int]:
    started = time.perf_counter()
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        with open(writing, "w") as pipe:
            pipe.write(run(source, pipeline))
        os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        pipe.read()
    _, status, usage = os.wait4(child, 0)
    if status:
        sys.exit(f"{pipeline}: TensorFlow failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def serve() -> None:
    for line in sys.stdin:
        path, pipeline = line.rstrip("\n").split("\t")
        print(*cost_in_fork(Path(path).read_text(), pipeline), flush=True)


if __name__ == "__main__":
    print(run(Path(sys.argv[1]).read_text(), sys.argv[2])) if sys.argv[1:] else serve()
