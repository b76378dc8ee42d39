"""The passes of TensorFlow's tools that tfopt lacks, so that naming one gets a clear answer."""

import os


def missing_passes() -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "missing.txt"), encoding="utf-8") as stream:
        return stream.read().split()
