"""TensorFlow's own passes, as the scripts that compare tfopt with them reach them.

REFERENCE_OPT is a command that acts as `tf-opt`. By default it is `reference-opt` from the shared folder
(TFOPT_SHARED, or ../shared), run by TF_PYTHON, a Python that has TensorFlow (by default ~/tf/bin/python).
"""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

SHARED = Path(os.environ.get("TFOPT_SHARED", Path(__file__).resolve().parents[3] / "shared"))
TF_PYTHON = os.environ.get("TF_PYTHON", str(Path.home() / "tf/bin/python"))
REFERENCE = shlex.split(os.environ.get("REFERENCE_OPT", "")) or [
    TF_PYTHON,
    str(SHARED / "tools/reference-opt"),
]
TFOPT = [sys.executable, "-m", "tfopt"]

_NO_SUCH_PASS = 3


def split_chunks(text: str) -> list[str]:
    return re.split(r"// -----[^\n]*\n?", text)


def run_chunks(command: Sequence[str], chunks: Sequence[str], flags: Sequence[str]) -> list[str | None]:
    """Run all chunks in one process, and return the output for each, or None where it was rejected."""
    text = "\n// -----\n".join(chunks)
    done = subprocess.run([*command, "-split-input-file", *flags], input=text, capture_output=True, text=True)
    outputs = re.split(r"^// -----\n", done.stdout, flags=re.MULTILINE)
    if done.returncode == _NO_SUCH_PASS or len(outputs) != len(chunks):
        raise RuntimeError(f"{shlex.join([*command, *flags])} failed:\n{done.stderr[-2000:]}")
    return [output or None for output in outputs]


def run_reference(chunks: Sequence[str], *flags: str) -> list[str | None]:
    """`-tf-opt-quirks` is for tfopt alone."""
    return run_chunks(REFERENCE, chunks, [flag for flag in flags if flag != "-tf-opt-quirks"])


def run_tfopt(chunks: Sequence[str], *flags: str) -> list[str | None]:
    return run_chunks(TFOPT, chunks, flags)
