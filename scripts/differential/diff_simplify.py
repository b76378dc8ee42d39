"""Compare the simplifying passes with TensorFlow's on random programs: diff_simplify.py [COUNT [SEED]]

The programs mix constants, algebra, variables, calls and nested regions, so that the order in which the
greedy driver works shows in the output. Locations are compared too.
See reference.py for how the reference is found.
"""

import difflib
import itertools
import random
import sys

from reference import run_reference, run_tfopt

PIPELINES = [
    ["-canonicalize"],
    ["-canonicalize=top-down=false"],
    ["-tf-optimize"],
    ["-cse"],
    ["-inline=default-pipeline="],
    ["-inline", "-symbol-dce"],
]
T, FLAG = "tensor<2xf32>", "tensor<i1>"
VARIABLE = f"tensor<!tf_type.resource<{T}>>"
PARAMETERS = f'%x: {T} loc("x"), %p: {FLAG} loc("p"), %v: {VARIABLE} loc("v")'
EXTRAS = ["", "", "", '{device = "/cpu:0"}', '{_note = 1, device = "/job:w", other}']
CALL = 'config = "", config_proto = "", executor_type = ""'


class Program:
    """Writes one module. A `scope` lists the values of type `T` that are visible."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.numbers = itertools.count()
        self.lines: list[str] = []
        self.callees: list[str] = []

    def text(self) -> str:
        for index in range(self.random.randint(1, 4)):
            visibility = self.random.choice(["private", "private", "public"])
            self.function(f"f{index}", visibility)
        self.function("main", "public")
        return "\n".join(["module {", *self.lines, '} loc("module")'])

    def function(self, name: str, visibility: str) -> None:
        self.lines.append(f"func.func {visibility} @{name}({PARAMETERS}) -> ({T}, {T}) {{")
        self.block(["%x"], "func.return", depth=0)
        self.line("}")
        self.callees.append(name)

    def line(self, text: str) -> None:
        self.lines.append(f'{text} loc("l{next(self.numbers)}")')

    def name(self) -> str:
        return f"%t{next(self.numbers)}"

    def define(self, text: str) -> str:
        self.line(f"{(name := self.name())} = {text}")
        return name

    def pick(self, scope: list[str]) -> str:
        return self.random.choice(self.random.choice([scope, scope[-3:]]))

    def block(self, scope: list[str], terminator: str, depth: int) -> None:
        scope = list(scope)
        for _ in range(self.random.randint(0, 6) if depth else self.random.randint(3, 14)):
            makers = [self.constant, self.unary, self.binary] * 3 + [self.variable, self.call]
            if depth < 2 and self.random.random() < 0.15:
                scope += self.random.choice([self.branch, self.loop, self.launch, self.graph])(
                    scope, depth + 1
                )
            else:
                scope += self.random.choice(makers)(scope)
        self.line(f'"{terminator}"({self.pick(scope)}, {self.pick(scope)}) : ({T}, {T}) -> ()')

    def constant(self, scope: list[str]) -> list[str]:
        value = f"dense<{self.random.choice(['0.0', '1.0', '2.0', '[4.0, 0.5]', '[2.0, 8.0]'])}> : {T}"
        if self.random.random() < 0.15:
            return [self.define(f"arith.constant {value}")]
        return [self.define(f'"tf.Const"() <{{value = {value}}}> {self.random.choice(EXTRAS)} : () -> {T}')]

    def unary(self, scope: list[str]) -> list[str]:
        name = self.random.choice(["Neg", "Neg", "Square", "Identity", "Abs", "Relu", "Cast", "Bitcast"])
        return [self.define(f'"tf.{name}"({self.pick(scope)}) {self.random.choice(EXTRAS)} : ({T}) -> {T}')]

    def binary(self, scope: list[str]) -> list[str]:
        name = self.random.choice(["Add", "AddV2", "Sub", "Mul", "RealDiv", "Maximum"])
        operands = f"{self.pick(scope)}, {self.pick(scope)}"
        return [self.define(f'"tf.{name}"({operands}) {self.random.choice(EXTRAS)} : ({T}, {T}) -> {T}')]

    def variable(self, scope: list[str]) -> list[str]:
        if self.random.random() < 0.7:
            return [self.define(f'"tf.ReadVariableOp"(%v) : ({VARIABLE}) -> {T}')]
        self.line(f'"tf.AssignVariableOp"(%v, {self.pick(scope)}) : ({VARIABLE}, {T}) -> ()')
        return []

    def call(self, scope: list[str]) -> list[str]:
        if not self.callees:
            return []
        attributes = f"<{{f = @{self.random.choice(self.callees)}, {CALL}}}> {self.random.choice(EXTRAS)}"
        name, type = self.name(), f"({T}, {FLAG}, {VARIABLE}) -> ({T}, {T})"
        self.line(
            f'{name}:2 = "tf.StatefulPartitionedCall"({self.pick(scope)}, %p, %v) {attributes} : {type}'
        )
        return [f"{name}#0", f"{name}#1"]

    def branch(self, scope: list[str], depth: int) -> list[str]:
        condition = self.random.choice(["%p", "%p", "true", "false"])
        if condition != "%p":
            condition = self.define(f'"tf.Const"() <{{value = dense<{condition}> : {FLAG}}}> : () -> {FLAG}')
        self.lines.append(f'{(name := self.name())}:2 = "tf.IfRegion"({condition}) ({{')
        self.block(scope, "tf.Yield", depth)
        self.lines.append("}, {")
        self.block(scope, "tf.Yield", depth)
        self.line(f"}}) {{is_stateless = false}} : ({FLAG}) -> ({T}, {T})")
        return [f"{name}#0", f"{name}#1"]

    def loop(self, scope: list[str], depth: int) -> list[str]:
        name, a, b = self.name(), self.name(), self.name()
        header = f'^bb0({a}: {T} loc("a"), {b}: {T} loc("b")):'
        self.lines += [f'{name}:2 = "tf.WhileRegion"({self.pick(scope)}, {self.pick(scope)}) ({{', header]
        test = self.define(f'"tf.Probe"({self.pick([*scope, a, b])}) : ({T}) -> {FLAG}')
        self.line(f'"tf.Yield"({test}) : ({FLAG}) -> ()')
        self.lines += ["}, {", header]
        self.block([*scope, a, b], "tf.Yield", depth)
        self.line(f"}}) {{is_stateless = false}} : ({T}, {T}) -> ({T}, {T})")
        return [f"{name}#0", f"{name}#1"]

    def launch(self, scope: list[str], depth: int) -> list[str]:
        self.lines.append(f'{(name := self.name())}:2 = "tf_device.launch"() ({{')
        self.block(scope, "tf_device.return", depth)
        self.line(f'}}) {{device = "d"}} : () -> ({T}, {T})')
        return [f"{name}#0", f"{name}#1"]

    def graph(self, scope: list[str], depth: int) -> list[str]:
        self.lines.append(f"{(name := self.name())} = tf_executor.graph {{")
        for _ in range(self.random.randint(1, 2)):
            self.lines.append(f"{(island := self.name())}:3 = tf_executor.island {{")
            self.block(scope, "tf_executor.yield", depth)
            self.line("}")
            scope = [*scope, f"{island}#0", f"{island}#1"]
        self.line(f"tf_executor.fetch {self.pick(scope)} : {T}")
        self.line("}")
        return [name]


_NEGATIVE_ZERO = "dense<-0.000000e+00>"  # TensorFlow loses its sign when it folds, and we do not


def main(count: int = 200, first_seed: int = 0) -> int:
    seeds = range(first_seed, first_seed + count)
    programs = [Program(seed).text() for seed in seeds]
    status = 0
    for passes in PIPELINES:
        flags = [*passes, "-mlir-print-debuginfo"]
        outputs = zip(seeds, run_reference(programs, *flags), run_tfopt(programs, *flags), strict=True)
        compared = [(seed, want, have or "") for seed, want, have in outputs if want is not None]
        differing = [(seed, want, have) for seed, want, have in compared if want != have]
        signed = [each for each in differing if _NEGATIVE_ZERO in each[1] + each[2]]
        differing = [each for each in differing if each not in signed]
        counts = f"{len(differing)} differ, and {len(signed)} more with a splat of -0.0"
        print(f"{' '.join(passes)}: {len(compared)} programs compared, {counts}")
        if differing:
            seed, want, have = min(differing, key=lambda each: len(each[1]))
            lines = difflib.unified_diff(
                want.splitlines(), have.splitlines(), "tensorflow", f"seed {seed}", n=1
            )
            print(*itertools.islice(lines, 20), sep="\n")
        status |= bool(differing) or not compared
    return status


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
