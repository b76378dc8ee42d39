"""Seeded random programs keep their results under the passes, as functions and as models."""

import itertools
import random

import pytest

from tfopt import Model, parse
from tfopt.testing.results import assert_keeps_results

VECTOR, TRUTH, COUNT = "tensor<3xf32>", "tensor<i1>", "tensor<i32>"
HANDLE = f"tensor<!tf_type.resource<{VECTOR}>>"
UNARY = ["Neg", "Abs", "Tanh", "Relu", "Sigmoid", "Identity", "Sin", "Snapshot", "StopGradient", "ZerosLike"]
BINARY = ["AddV2", "Add", "Sub", "Mul", "Maximum", "Minimum"]
TO_GRAPH = "tf-functional-to-executor-conversion,tf-executor-break-up-islands"
PIPELINES = [
    "tf-standard-pipeline{enable-inliner}",
    "inline,canonicalize,cse,tf-shape-inference,symbol-dce",
    "tf-functional-control-flow-to-regions,canonicalize,tf-region-control-flow-to-functional",
    f"{TO_GRAPH},tf-executor-graph-pruning,tf-executor-island-coarsening,tf-executor-to-functional-conversion",
    f"tf-identity-n-bypass,{TO_GRAPH},tf-remove-identities,tf-executor-update-control-dependencies",
]
MODEL_PIPELINES = [*PIPELINES[:3], "tf-remove-identities", "tf-executor-island-coarsening,canonicalize,cse"]


class Writer:
    """Functions from a vector and a variable to a vector, which may branch, loop, call, draw and assert."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.numbers = itertools.count()
        self.functions = []
        self.lines = []

    def op(self, name, *operands, gives=(VECTOR,), attributes=""):
        """Values are pairs of a name and a type."""
        results = [(f"%v{next(self.numbers)}", type) for type in gives]
        left = f"{', '.join(name for name, _ in results)} = " if results else ""
        names, types = (", ".join(each[part] for each in operands) for part in (0, 1))
        self.lines.append(f'{left}"tf.{name}"({names}) {{{attributes}}} : ({types}) -> ({", ".join(gives)})')
        return results[0] if len(results) == 1 else results

    def constant(self, value, type=VECTOR):
        return self.op("Const", gives=[type], attributes=f"value = dense<{value}> : {type}")

    def function(self, types, body):
        outer, self.lines = self.lines, []
        arguments = [(f"%a{index}", type) for index, type in enumerate(types)]
        results = body(*arguments)
        name, returned = f"f{len(self.functions)}", ", ".join(type for _, type in results)
        header = f"func.func private @{name}({', '.join(map(': '.join, arguments))}) -> ({returned}) {{"
        ending = f"return {', '.join(name for name, _ in results)} : {returned}"
        self.functions.append("\n".join([header, *self.lines, ending, "}"]))
        self.lines = outer
        return f"@{name}"

    def exceeds(self, value, bound):
        top = self.op("Max", value, self.constant(0, COUNT), gives=["tensor<f32>"])
        return self.op("Greater", top, self.constant(bound, "tensor<f32>"), gives=[TRUTH])

    def grow(self, value, handle, depth):
        values = [value]
        steps = [
            self.unary,
            self.unary,
            self.binary,
            self.binary,
            self.access,
            self.access,
            self.draw,
            self.check,
        ]
        for _ in range(self.chance.randint(2, 5)):
            step = self.chance.choice(steps + [self.call, self.branch, self.loop] * depth)
            values.append(
                step(self.chance.choice(values[-2:]), self.chance.choice(values), handle, depth - 1)
            )
        return values[-1]

    def callee(self, depth):
        return self.function([VECTOR, HANDLE], lambda value, handle: [self.grow(value, handle, depth)])

    def unary(self, a, b, handle, depth):
        return self.op(self.chance.choice(UNARY), a)

    def binary(self, a, b, handle, depth):
        other = self.chance.choice([b, self.constant(self.chance.choice(["0.0", "1.0", "[0.5, -1.0, 2.0]"]))])
        return self.op(self.chance.choice(BINARY), *self.chance.sample([a, other], 2))

    def access(self, a, b, handle, depth):
        before = self.op("ReadVariableOp", handle)
        self.op(self.chance.choice(["AssignVariableOp", "AssignAddVariableOp"]), handle, a, gives=[])
        return self.chance.choice([before, self.op("ReadVariableOp", handle)])

    def draw(self, a, b, handle, depth):
        return self.op("AddV2", a, self.op("RandomUniform", self.constant(3, "tensor<1xi32>")))

    def check(self, a, b, handle, depth):
        is_small = self.op("LogicalNot", self.exceeds(self.op("Tanh", b), "1.5"), gives=[TRUTH])
        self.op("Assert", is_small, b, gives=[])
        return a

    def call(self, a, b, handle, depth):
        attributes = f'f = {self.callee(depth)}, config = "", config_proto = "", executor_type = ""'
        return self.op("StatefulPartitionedCall", a, handle, attributes=attributes)

    def branch(self, a, b, handle, depth):
        branches = f"then_branch = {self.callee(depth)}, else_branch = {self.callee(depth)}"
        return self.op(
            "If", self.exceeds(b, "0.7"), a, handle, attributes=f"{branches}, is_stateless = false"
        )

    def loop(self, a, b, handle, depth):
        def goes_on(count, value, handle):
            return [self.op("Greater", count, self.constant(0, COUNT), gives=[TRUTH])]

        def trip(count, value, handle):
            fewer = self.op("Sub", count, self.constant(1, COUNT), gives=[COUNT])
            return [fewer, self.op("Tanh", self.grow(value, handle, depth)), handle]

        types = [COUNT, VECTOR, HANDLE]
        parts = f"cond = {self.function(types, goes_on)}, body = {self.function(types, trip)}"
        trips = self.constant(self.chance.randint(0, 3), COUNT)
        return self.op("While", trips, a, handle, gives=types, attributes=f"{parts}, is_stateless = false")[1]


def program(seed):
    writer = Writer(seed)

    def body(value):
        handle = writer.op("VarHandleOp", gives=[HANDLE], attributes='shared_name = "v"')
        return [writer.grow(value, handle, 2)]

    name = writer.function([VECTOR], body)
    return "\n".join(writer.functions).replace(f"private {name}(", "@main(")


@pytest.mark.parametrize("seed", range(20))
def test_functions(seed):
    assert_keeps_results(program(seed), PIPELINES[seed % len(PIPELINES)], seed=seed)


@pytest.mark.parametrize("seed", range(20, 30))
def test_models(seed):
    model = Model.load(Model(parse(program(seed))).to_bytes())
    assert_keeps_results(model, MODEL_PIPELINES[seed % len(MODEL_PIPELINES)], seed=seed)
