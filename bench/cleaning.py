"""Remove the identities of mobilenet.pb, beside a script that uses Grappler: cleaning.py"""

import tempfile
from pathlib import Path

from inputs import input_file
from keras_inputs import TF_PYTHON
from measure import Job, Row, compare, program, table


def identities(path: Path) -> int:
    from tfopt.protos.reading import read_message
    from tfopt.protos.schema import new

    return sum(node.op in ("Identity", "IdentityN") for node in read_message(str(path), new("GraphDef")).node)


def main(model: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.pb"), Path(folder, "theirs.pb")
        jobs = [
            Job([program("tfopt"), model, "-tf-remove-identities", "-o", ours]),
            Job([TF_PYTHON, Path(__file__).with_name("grappler_script.py"), model, theirs]),
        ]
        print(table([Row(model.name, *compare(jobs))], peer="Grappler"))
        total, *left = map(identities, (model, ours, theirs))
        print(f"\nOf {total} identities, tfopt removes {total - left[0]} and Grappler {total - left[1]}.")


if __name__ == "__main__":
    main(input_file("mobilenet.pb"))
