"""Compare the executor passes with TensorFlow's on random graphs: diff_executor.py [COUNT [SEED]]

See reference.py for how the reference is found. Graphs that it rejects or dies on are skipped.
"""

import difflib
import random
import sys
from collections.abc import Callable, Sequence

from reference import run_reference, run_tfopt

DATA = "tensor<i32>"
HANDLE = "tensor<!tf_type.resource<tensor<i32>>>"
TYPES = [DATA, HANDLE, HANDLE, HANDLE]
SIGNATURE = f"({', '.join(TYPES)})"
ARGUMENTS = f"%x: {DATA}, %a: {HANDLE} {{tf._composite_device}}, %b: {HANDLE}, %c: {HANDLE}"

# A name, operand types, result types, and attributes in which $ stands for a random digit.
Template = tuple[str, Sequence[str], Sequence[str], str]
PURE: list[Template] = [
    ("AddV2", [DATA, DATA], [DATA], ""),
    ("Identity", [DATA], [DATA], ""),
    ("Const", [], [DATA], f"value = dense<$> : {DATA}"),
    ("NoOp", [], [], ""),
]
KNOWN_EFFECTS: list[Template] = [
    *[("ReadVariableOp", [HANDLE], [DATA], 'device = "d$"')] * 3,
    *[("AssignVariableOp", [HANDLE, DATA], [], 'device = "d$"')] * 3,
    ("Identity", [HANDLE], [HANDLE], ""),
    ("VarHandleOp", [], [HANDLE], 'shared_name = "v$"'),
    ("StackV2", [DATA], [HANDLE], "elem_type = i32"),
    ("ResourceApplyGradientDescent", [HANDLE, DATA, DATA], [], ""),
    ("XlaSendToHost", [DATA], [], 'key = "k"'),
    ("XlaRecv", [], [DATA], 'tensor_name = "t", shape = #tf_type.shape<>'),
    ("RandomShuffle", [DATA], [DATA], ""),
    (
        "StatefulPartitionedCall",
        TYPES,
        TYPES,
        'f = @leaf, config = "", config_proto = "", executor_type = ""',
    ),
]
ANY_EFFECTS: list[Template] = [
    ("Mystery", [DATA], [DATA], ""),
    ("Mystery", [HANDLE], [HANDLE], ""),
    ("Mystery", [], [HANDLE], ""),
    ("If", [DATA, *TYPES], TYPES, "then_branch = @leaf, else_branch = @leaf, is_stateless = false"),
]
TPU: list[Template] = [
    *[("Identity", [DATA], [DATA], "")] * 2,
    *[("AddV2", [DATA, DATA], [DATA], '_xla_compile_device_type = "TPU", _replication_info = "c$"')] * 2,
    ("Neg", [DATA], [DATA], '_xla_compile_device_type = "TPU", _replication_info = "c0"'),
    ("TPUReplicatedInput", [DATA], [DATA], ""),
    ("TPUReplicatedOutput", [DATA], [DATA], ""),
    ("Neg", [DATA], [DATA], ""),
]
ALL = PURE + KNOWN_EFFECTS + ANY_EFFECTS
PARALLEL_IDS = ["", "p0:0", "p0:1", "p0:2", "p0:0,r1:0", "p0:0,r1:1", "p0:1,r1:0", "p1:0"]


class Graph:
    """Writes the text of one random function."""

    def __init__(self, chance: random.Random, templates: list[Template]) -> None:
        self.chance = chance
        self.templates = templates
        self.values = {DATA: ["%x"], HANDLE: ["%a", "%b", "%c"]}
        self.controls: list[str] = []
        self.lines: list[str] = []

    def pick(self, type: str) -> str:
        return self.chance.choice(self.values[type][-5:])

    def define(self, types: Sequence[str]) -> list[str]:
        names = [f"%v{len(self.lines)}_{index}" for index in range(len(types))]
        for name, type in zip(names, types, strict=True):
            self.values[type].append(name)
        return names

    def op(self, extra: str = "") -> tuple[str, Sequence[str]]:
        name, operands, results, attributes = self.chance.choice(self.templates)
        attributes = ", ".join(filter(None, [attributes.replace("$", self.chance.choice("01")), extra]))
        type = f"({', '.join(operands)}) -> ({', '.join(results)})"
        return f'"tf.{name}"({", ".join(map(self.pick, operands))}) {{{attributes}}} : {type}', results

    def some_controls(self) -> list[str]:
        return self.chance.sample(self.controls, min(len(self.controls), self.chance.choice([0, 0, 1, 2])))

    def add(self, text: str, results: Sequence[str]) -> None:
        self.controls.append(f"%ctl{len(self.lines)}")
        self.lines.append(f"{', '.join([*self.define(results), self.controls[-1]])} = tf_executor.{text}")

    def one_op_island(self, extra: str = "") -> None:
        text, results = self.op(extra)
        self.add(f"island({', '.join(self.some_controls())}) wraps {text}", results)

    def big_island(self) -> None:
        outside, start = {type: list(names) for type, names in self.values.items()}, len(self.lines)
        for _ in range(self.chance.randrange(7)):
            text, results = self.op()
            self.lines.append(f"{', '.join(self.define(results))} = {text}" if results else text)
        types = self.chance.choices([DATA, HANDLE], k=self.chance.randrange(3))
        yielded = f"{', '.join(map(self.pick, types))} : {', '.join(types)}" if types else ""
        body = "\n".join([*self.lines[start:], f"tf_executor.yield {yielded}"])
        self.lines[start:], self.values = [""] * (len(self.lines) - start), outside
        self.add(f"island({', '.join(self.some_controls())}) {{\n{body}\n}}", types)

    def function(self, header: str) -> str:
        controls = self.some_controls() + self.some_controls()
        fetched = ", ".join([*map(self.pick, TYPES), *controls])
        types = ", ".join(TYPES + ["!tf_executor.control"] * len(controls))
        body = "\n".join([*self.lines, f"tf_executor.fetch {fetched} : {types}"])
        return (
            f"func.func {header}({ARGUMENTS}) -> {SIGNATURE} {{\n%r:4 = tf_executor.graph {{\n{body}\n}}\n"
            f"return %r#0, %r#1, %r#2, %r#3 : {', '.join(TYPES)}\n}}\n"
        )


def flat(chance: random.Random, templates: list[Template], size: int, header: str = "@f") -> str:
    graph = Graph(chance, templates)
    for _ in range(size):
        graph.one_op_island()
    return graph.function(header)


def leaf(chance: random.Random) -> str:
    return flat(chance, PURE + KNOWN_EFFECTS[:-1], 2, "private @leaf")


def mixed(chance: random.Random, switches: float) -> str:
    graph = Graph(chance, ALL)
    for _ in range(chance.randrange(1, 16)):
        if chance.random() < switches:
            graph.add(f"Merge {graph.pick(DATA)}, {graph.pick(DATA)} : {DATA}", [DATA, DATA])
        else:
            chance.choice([graph.one_op_island, graph.big_island])()
    return graph.function("@f") + leaf(chance)


def parallel(chance: random.Random) -> str:
    graph, ids = Graph(chance, ALL), ""
    for _ in range(30):
        ids = chance.choice(PARALLEL_IDS) if chance.random() < 0.3 else ids
        graph.one_op_island(f'_parallel_execution_ids = "{ids}"')
    return graph.function("@f") + leaf(chance)


def loop(chance: random.Random) -> str:
    """At most four ops use any resource: with more, TensorFlow's order varies from run to run."""
    call: Template = ("While", TYPES, TYPES, "cond = @cond, body = @body, is_stateless = false")
    condition = (
        f"func.func private @cond({ARGUMENTS}) -> {DATA} {{\n"
        f"%r = tf_executor.graph {{ tf_executor.fetch %x : {DATA} }}\nreturn %r : {DATA}\n}}\n"
    )
    body = flat(chance, PURE[-1:] * 3 + KNOWN_EFFECTS, 4, "private @body")
    return flat(chance, [call], 2) + body + condition + leaf(chance)


CASES: list[tuple[str, Callable[[random.Random], str]]] = [
    ("graph-pruning", lambda chance: mixed(chance, 0.2)),
    ("to-functional-conversion", lambda chance: mixed(chance, 0)),
    ("island-coarsening", lambda chance: mixed(chance, 0.3)),
    ("break-up-islands", lambda chance: mixed(chance, 0.03)),
    ("update-control-dependencies", lambda chance: flat(chance, ALL, 30) + leaf(chance)),
    ("update-control-dependencies", parallel),
    ("tpu-v1-island-coarsening", lambda chance: flat(chance, TPU, 9)),
    ("convert-control-to-data-outputs", loop),
    ("convert-control-to-data-outputs=composite-tpuexecute-side-effects", loop),
]


def main(count: int = 100, seed: int = 0) -> int:
    failures = 0
    for name, generate in CASES:
        chance, flag = random.Random(seed), f"-tf-executor-{name}"
        chunks = [generate(chance) for _ in range(count)]
        pairs = zip(run_reference(chunks, flag), run_tfopt(chunks, flag), strict=True)
        compared = [(want, have or "") for want, have in pairs if want is not None]
        wrong = [(want, have) for want, have in compared if want != have]
        print(f"{flag}: {len(compared)} graphs compared, {len(wrong)} differ")
        for want, have in sorted(wrong, key=lambda pair: len(pair[0]))[:1]:
            print(
                *difflib.unified_diff(want.splitlines(), have.splitlines(), "tensorflow", "tfopt"), sep="\n"
            )
        failures += len(wrong)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
