"""A quick slice of the fuzzers."""

import subprocess
import sys
from pathlib import Path


def test_mutated_input_gives_output_or_a_clear_error():
    script = Path(__file__).parents[2] / "scripts/fuzz/fuzz.py"
    done = subprocess.run([sys.executable, script, "-n", "40"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.endswith(" 0 faults\n")) == (0, True), done.stdout + done.stderr
