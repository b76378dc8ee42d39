"""Remove the identities of mobilenet.pb, beside a script that uses Grappler: cleaning.py MODELS

MODELS is a folder written by make-models. TF_PYTHON is a Python that has TensorFlow.
"""

import os
import sys
import tempfile
from pathlib import Path

from measure import Job, Row, compare, program, table


def identities(path: Path) -> int:
    from tfopt.protos.reading import read_message
    from tfopt.protos.schema import new

    return sum(node.op in ("Identity", "IdentityN") for node in read_message(str(path), new("GraphDef")).node)


def main(model: Path) -> None:
    python = os.environ.get("TF_PYTHON", Path.home() / "tf/bin/python")
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.pb"), Path(folder, "theirs.pb")
        jobs = [
            Job([program("tfopt"), model, "-tf-remove-identities", "-o", ours]),
            Job([python, Path(__file__).with_name("grappler_script.py"), model, theirs]),
        ]
        print(table([Row(model.name, *compare(jobs))], peer="Grappler"))
        total, *left = map(identities, (model, ours, theirs))
        print(f"\nOf {total} identities, tfopt removes {total - left[0]} and Grappler {total - left[1]}.")


if __name__ == "__main__":
    main(Path(sys.argv[1], "mobilenet.pb") if len(sys.argv) == 2 else sys.exit(__doc__))
