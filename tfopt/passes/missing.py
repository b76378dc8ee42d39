"""The passes of TensorFlow's tools that tfopt lacks, so that naming one gets a clear answer.

The list is read only for a name that no row has, so a pass that we gain may stay in it.
"""

import os


def missing_passes() -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "missing.txt"), encoding="utf-8") as stream:
        return stream.read().split()
