"""Show that large input costs in proportion, and that tricks are answered at once: limits.py [WORD]...

Ten times the size may take 15 times as long and 12 times the memory. A trick may take 5 seconds and 1 GB.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import Cost, Job, compare, machine, program

T = "tensor<f32>"
SMALL, LARGE = 20_000, 200_000
PASSES = ["-tf-remove-identities", "-canonicalize", "-cse"]


def _function(lines: Iterator[str], name: str = "f") -> Iterator[str]:
    yield f"func.func @{name}(%v0: {T}) {{\n"
    yield from lines
    yield "return\n}\n"


def long_chain(size: int) -> Iterator[str]:
    names = ("Identity", "Sin", "Work")
    return _function(f'%v{n + 1} = "tf.{names[n % 3]}"(%v{n}) : ({T}) -> {T}\n' for n in range(size))


def wide_graph(size: int) -> Iterator[str]:
    names = ("Identity", "Sin", "Work")
    return _function(f'%v{n + 1} = "tf.{names[n % 3]}"(%v0) : ({T}) -> {T}\n' for n in range(size))


def many_functions(size: int) -> Iterator[str]:
    for number in range(size // 4):
        yield from _function(iter([f"call @f{number // 2}(%v0) : ({T}) -> ()\n"]), f"f{number}")


def many_operands(size: int) -> Iterator[str]:
    return _function(iter([f'"tf.Work"({", ".join(["%v0"] * size)}) : ({", ".join([T] * size)}) -> ()\n']))


def _with_attribute(value: str, aliases: str = "") -> str:
    return f'{aliases}"tf.Work"() {{a = {value}}} : () -> ()\n'


_HUGE = "tensor<1000000000000xf32>"
_SPLAT = f'%0 = "tf.Const"() {{value = dense<1.5> : {_HUGE}}} : () -> {_HUGE}\n'
TRICKS = {
    "aliases that double": (
        _with_attribute("#a99", "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(99))),
        1,
    ),
    "a splat of 10^12 elements": (
        f'{_SPLAT}%1 = "tf.Sin"(%0) : ({_HUGE}) -> {_HUGE}\n"tf.Work"(%1) : ({_HUGE}) -> ()\n',
        0,
    ),
    "a number of a million digits": (_with_attribute("9" * 1_000_000), 1),
    "attributes 200 deep": (_with_attribute("[" * 200 + "]" * 200), 0),
    "types 200 deep": (_with_attribute("tuple<" * 200 + ">" * 200), 0),
    "regions 200 deep": ('"tf.Work"() ({\n' * 200 + '"tf.End"() : () -> ()\n' + "}) : () -> ()\n" * 200, 0),
    "brackets a million deep": (_with_attribute("[" * 1_000_000), 1),
    "21 million lines": ("\n" * 21_000_000, 1),
}
"""Each with the exit status that it must give."""


def cost(path: Path, pieces: Iterator[str], status: int = 0, repeats: int = 1) -> Cost:
    with path.open("w") as stream:
        stream.writelines(pieces)
    return compare([Job([program("tfopt"), path, *PASSES], status=status)], repeats, warm_ups=0)[0]


def main(wanted: Callable[[str], bool], path: Path) -> int:
    holds = True
    print(f"| Input | {SMALL:,} ops | {LARGE:,} ops | Time | Memory |\n| --- | ---: | ---: | ---: | ---: |")
    for generate in (long_chain, wide_graph, many_functions, many_operands):
        if wanted(generate.__name__):
            small, large = (cost(path, generate(size), repeats=3) for size in (SMALL, LARGE))
            time, memory = large.cpu / small.cpu, large.memory / small.memory
            holds &= time <= 15 and memory <= 12
            print(
                f"| {generate.__name__} | {small.cpu:.1f} s | {large.cpu:.1f} s "
                f"| {time:.1f}x | {memory:.1f}x |"
            )
    print("\n| Input | Outcome | Time | Memory |\n| --- | --- | ---: | ---: |")
    for name, (text, status) in TRICKS.items():
        if wanted(name):
            found = cost(path, iter([text]), status)
            holds &= found.wall <= 5 and found.memory <= 1e9
            answer = "refused" if status else "answered"
            print(f"| {name} | {answer} | {found.wall:.1f} s | {found.memory / 2**20:.0f} MiB |")
    print(f"\n{machine()}.")
    return int(not holds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        words = sys.argv[1:] or [""]
        sys.exit(main(lambda name: any(word in name for word in words), Path(folder, "input.mlir")))
