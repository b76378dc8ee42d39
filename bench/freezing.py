"""Freeze and optimize a Keras MobileNetV2, beside TensorFlow's freezing and Grappler: freezing.py [RUNS]

It fails unless tfopt is 4 times as fast in half the memory, and still faster when it checks its result.
TF_PYTHON is a Python that has TensorFlow.
"""

import sys
import tempfile
from pathlib import Path

from keras_inputs import TF_PYTHON, saved_model
from measure import Job, Row, compare, program, table


def main(repeats: int = 5) -> int:
    model = saved_model("MobileNetV2")
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.pb"), Path(folder, "theirs.pb")
        command = [program("tfopt"), model, "-tf-optimize-for-inference", "-o", ours]
        script = [TF_PYTHON, Path(__file__).with_name("freezing_script.py"), model, theirs]
        plain, checked, peer = compare(
            [Job([*command, "-check-results=false"]), Job(command), Job(script)], repeats
        )
        rows = [Row("`-check-results=false`", plain, peer), Row("With the check", checked, peer)]
        print(table(rows, peer="TensorFlow"))

        from tfopt import Model  # only now, as its memory would count for the jobs

        before, *left = (Model.summary_of(each)["nodes"] for each in (model, ours, theirs))
        print(f"\nOf {before:,} nodes, tfopt leaves {left[0]:,} and TensorFlow {left[1]:,}.")
    return int(
        not (peer.wall >= 4 * plain.wall and peer.memory >= 2 * plain.memory and peer.wall > checked.wall)
    )


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) if len(sys.argv) <= 2 else __doc__)
