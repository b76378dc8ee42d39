"""Run one image through mobilenet.pb, beside a TensorFlow session: running.py"""

import subprocess
import sys
import tempfile
from pathlib import Path

from inputs import input_file
from keras_inputs import TF_PYTHON
from measure import Job, Row, compare, program, table

SCRIPT = Path(__file__).with_name("run_one_image.py")


def main(model: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        image, result = Path(folder, "in.npz"), Path(folder, "out.npz")
        subprocess.run([sys.executable, SCRIPT, "draw", model, image], check=True)
        jobs = [
            Job([program("tfopt-run"), model, "--inputs", image, "-o", result]),
            Job([TF_PYTHON, SCRIPT, "tensorflow", model, image, result]),
        ]
        print(table([Row(model.name, *compare(jobs, repeats=3))], peer="TensorFlow"))
        ours, theirs = (
            subprocess.check_output([each, SCRIPT, side, model, image], stderr=subprocess.DEVNULL).split()
            for each, side in ((sys.executable, "tfopt"), (TF_PYTHON, "tensorflow"))
        )
    for clock, mine, peer in zip(("wall", "CPU"), map(float, ours), map(float, theirs), strict=True):
        times = f"tfopt {mine * 1000:.1f} ms, TensorFlow {peer * 1000:.1f} ms"
        print(f"\nOne warm image, {clock} time: {times}, a ratio of {mine / peer:.1f}.")


if __name__ == "__main__":
    main(input_file("mobilenet.pb"))
