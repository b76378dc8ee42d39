"""Compare any passes with TensorFlow's: diff_pass.py [-v] -PASS... [FILE | FOLDER]...

The inputs default to every .mlir file of the upstream suites. Chunks that the reference rejects or dies on
are skipped. See reference.py for how the reference is found.
"""

import difflib
import re
import sys
from pathlib import Path

from flatbuffers import flexbuffers
from reference import SHARED, run_reference, run_tfopt, split_chunks

from tfopt.protos.schema import message_class


def sorted_flex_options(found: re.Match[str]) -> str:
    """TensorFlow writes the attributes of a Flex op in an order that changes from run to run."""
    name, node = (each.AsStringBytes for each in flexbuffers.GetRoot(bytes.fromhex(found[1])).AsVector)
    node = message_class("NodeDef").FromString(bytes(node)).SerializeToString(deterministic=True)
    return f"{len(found[1])} digits: {bytes(name)} {node}"


def comparable(outputs: list[str | None]) -> list[str | None]:
    return [text and re.sub(r'(?<=const_bytes : "0x)(\w+)', sorted_flex_options, text) for text in outputs]


def differences(
    path: Path, chunks: list[str], expected: list[str | None], flags: list[str]
) -> dict[str, str]:
    try:
        actual = run_tfopt(chunks, *flags)
    except RuntimeError as error:
        return {str(path): str(error)}
    return {
        f"{path}, chunk {number}": "".join(
            difflib.unified_diff(want.splitlines(True), have.splitlines(True), "tensorflow", "tfopt", n=1)
            if have
            else ["tfopt rejects it\n"]
        )
        for number, (want, have) in enumerate(zip(comparable(expected), comparable(actual), strict=True), 1)
        if want is not None and want != have
    }


def main(argv: list[str]) -> int:
    flags = [word for word in argv if word.startswith("-") and word != "-v"]
    roots = [Path(word) for word in argv if not word.startswith("-")] or [SHARED / "upstream"]
    paths = [path for root in roots for path in ([root] if root.is_file() else sorted(root.rglob("*.mlir")))]
    inputs = {path: split_chunks(path.read_text()) for path in paths}
    references = iter(run_reference([chunk for chunks in inputs.values() for chunk in chunks], *flags))
    compared = failed = 0
    for path, chunks in inputs.items():
        expected = [next(references) for _ in chunks]
        compared += sum(output is not None for output in expected)
        for place, difference in differences(path, chunks, expected, flags).items():
            failed += 1
            print(f"DIFFERS {place}")
            if "-v" in argv:
                print(*(line[:400] for line in difference.splitlines()[:30]), sep="\n")
    print(f"{' '.join(flags)}: {compared} chunks compared, {failed} differ")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
