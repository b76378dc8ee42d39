"""Peak memory on a file that is all constants, over the file's size: memory.py [MEBIBYTES]

The file is 2 GiB by default. It is written to the folder for temporary files, and removed.
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from main_job import PASSES
from measure import Job, machine, measure, program

MEBIBYTE = 1 << 20


def constants(count: int, mebibytes: int) -> Iterator[str]:
    draw = random.Random(0).randbytes
    type = f"tensor<{mebibytes * MEBIBYTE // 8}xf32>"
    yield f"func.func @main() -> ({', '.join([type] * count)}) {{\n"
    for number in range(count):
        yield f'  %{number} = "tf.Const"() {{value = dense<"0x'
        yield from (draw(MEBIBYTE // 2).hex().upper() for _ in range(mebibytes))
        yield f'"> : {type}}} : () -> {type}\n'
    yield f"  return {', '.join(f'%{number}' for number in range(count))} : {', '.join([type] * count)}\n}}\n"


def main(mebibytes: int, path: Path) -> None:
    print("| Constants | Time | Peak memory | Over the file's size |\n| --- | ---: | ---: | ---: |")
    for count, each in ((mebibytes, 1), (1, mebibytes)):
        with path.open("w") as stream:
            stream.writelines(constants(count, each))
        cost = measure(Job([program("tfopt"), path, *PASSES]))
        figures = f"{cost.wall:.1f} s | {cost.memory / MEBIBYTE:,.0f} MiB"
        ratio = cost.memory / path.stat().st_size
        print(f"| {count:,} x {each:,} MiB | {figures} | {ratio:.2f} |", flush=True)
    print(f"\nSingle runs. {machine()}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 2048, Path(folder, "constants.mlir"))
