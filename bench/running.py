"""Run one image through mobilenet.pb, beside a TensorFlow session: running.py MODELS

MODELS is a folder written by make-models. TF_PYTHON is a Python that has TensorFlow.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import Job, Row, compare, program, table

SCRIPT = Path(__file__).with_name("run_one_image.py")


def main(model: Path) -> None:
    python = os.environ.get("TF_PYTHON", Path.home() / "tf/bin/python")
    with tempfile.TemporaryDirectory() as folder:
        image, result = Path(folder, "in.npz"), Path(folder, "out.npz")
        subprocess.run([sys.executable, SCRIPT, "draw", model, image], check=True)
        jobs = [
            Job([program("tfopt-run"), model, "--inputs", image, "-o", result]),
            Job([python, SCRIPT, "tensorflow", model, image, result]),
        ]
        print(table([Row(model.name, *compare(jobs, repeats=3))], peer="TensorFlow"))
        ours, theirs = (
            subprocess.check_output([each, SCRIPT, side, model, image], stderr=subprocess.DEVNULL).split()
            for each, side in ((sys.executable, "tfopt"), (python, "tensorflow"))
        )
    for clock, mine, peer in zip(("wall", "CPU"), map(float, ours), map(float, theirs), strict=True):
        times = f"tfopt {mine * 1000:.1f} ms, TensorFlow {peer * 1000:.1f} ms"
        print(f"\nOne warm image, {clock} time: {times}, so {mine / peer:.1f} times as long.")


if __name__ == "__main__":
    main(Path(sys.argv[1], "mobilenet.pb") if len(sys.argv) == 2 else sys.exit(__doc__))
