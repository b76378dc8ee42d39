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


def outputs_of(chunks: list[str], flags: list[str]) -> list[str | None]:
    """All run in one process. If that dies, the halves do, down to the chunk that is to blame."""
    try:
        return run_tfopt(chunks, *flags)
    except RuntimeError as error:
        if len(chunks) == 1:
            return [str(error)]
    half = len(chunks) // 2
    return outputs_of(chunks[:half], flags) + outputs_of(chunks[half:], flags)


def main(argv: list[str]) -> int:
    flags = [word for word in argv if word.startswith("-") and word != "-v"]
    roots = [Path(word) for word in argv if not word.startswith("-")] or [SHARED / "upstream"]
    paths = [path for root in roots for path in ([root] if root.is_file() else sorted(root.rglob("*.mlir")))]
    chunks = {
        f"{path}, chunk {number}": chunk
        for path in paths
        for number, chunk in enumerate(split_chunks(path.read_text()), 1)
    }
    references = zip(chunks, comparable(run_reference(list(chunks.values()), *flags)), strict=True)
    expected = {place: output for place, output in references if output is not None}
    actual = comparable(outputs_of([chunks[place] for place in expected], flags)) if expected else []
    failed = 0
    for (place, want), have in zip(expected.items(), actual, strict=True):
        if want != have:
            failed += 1
            print(f"DIFFERS {place}")
            if "-v" in argv:
                sides = want.splitlines(), (have or "").splitlines(), "tensorflow", "tfopt"
                lines = list(difflib.unified_diff(*sides, n=1, lineterm="")) if have else ["tfopt rejects it"]
                print(*(line[:400] for line in lines[:30]), sep="\n")
    print(f"{' '.join(flags)}: {len(expected)} chunks compared, {failed} differ")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
