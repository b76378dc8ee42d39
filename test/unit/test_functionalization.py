"""Seeded graphs with nested v1 control flow compute the same once they are functionalized."""

import itertools
import random

import pytest

from tfopt.testing.results import assert_keeps_results

FLOAT, BOOL, HANDLE = "tensor<f32>", "tensor<i1>", "tensor<!tf_type.resource<tensor<f32>>>"
DEEPEST = 3


class Writer:
    """Writes nodes. A scope is its handle and a list of values, of which the first follows all effects."""

    def __init__(self, seed):
        self.chance, self.lines, self.numbers = random.Random(seed), [], itertools.count()

    def node(self, count, text):
        name = f"%n{next(self.numbers)}"
        self.lines.append(f"{name}:{count} = tf_executor.{text}")
        return [f"{name}#{index}" for index in range(count)]

    def op(self, name, *operands, after="", takes=None, gives=FLOAT, attributes=""):
        types = ", ".join(takes or [FLOAT] * len(operands))
        op = f'"tf.{name}"({", ".join(operands)}) {{{attributes}}} : ({types}) -> ({gives})'
        return self.node(2 if gives else 1, f"island({after}) wraps {op}")

    def token(self, value):
        return self.op("Identity", value)[1]

    def constant(self, number, pivot):
        return self.op("Const", after=self.token(pivot), attributes=f"value = dense<{number}.0> : {FLOAT}")[0]

    def read(self, handle, pivot):
        return self.op("ReadVariableOp", handle, after=self.token(pivot), takes=[HANDLE])[0]

    def grow(self, handle, values, depth):
        """Return a value that follows the new effects too."""
        for _ in range(self.chance.randint(1, 3)):
            parts = [self.arithmetic, self.update, *([self.conditional, self.loop] * (depth < DEEPEST))]
            values.insert(0, self.chance.choice(parts)(handle, values, depth + 1))
        return values[0]

    def arithmetic(self, handle, values, depth):
        return self.op("Sub", self.op("Sin", self.chance.choice(values))[0], values[0])[0]

    def update(self, handle, values, depth):
        new = self.op("Sub", self.op("Cos", values[0])[0], self.read(handle, values[0]))[0]
        (written,) = self.op("AssignVariableOp", handle, new, takes=[HANDLE, FLOAT], gives="")
        return self.op("Identity", values[0], after=written)[0]

    def switch(self, value, predicate, type=FLOAT):
        return self.node(3, f"Switch {value}, {predicate} : {type}")[:2]

    def merge(self, first, second):
        return self.node(3, f"Merge {first}, {second} : {FLOAT}")[0]

    def conditional(self, handle, values, depth):
        """Like a gradient, a second conditional may use what the branches of the first computed."""
        bound = self.constant(0, values[0])
        predicate = self.op("Less", self.chance.choice(values), bound, gives=BOOL)[0]
        handles = self.switch(handle, predicate, HANDLE)
        sides = zip(*(self.switch(each, predicate) for each in (values[0], values[-1])), strict=True)
        ends = [self.grow(inner, list(side), depth) for inner, side in zip(handles, sides, strict=True)]
        joined = self.merge(*ends)
        if self.chance.random() < 0.6:
            return joined
        parts = zip(handles, self.switch(joined, predicate), ends, strict=True)
        return self.merge(*(self.grow(inner, [side, end], depth) for inner, side, end in parts))

    def loop(self, handle, values, depth):
        """The header may have effects, and the body and the tail use its value."""
        frame = f'frame "loop{next(self.numbers)}"'
        starts = [self.constant(self.chance.randint(0, 2), values[0]), values[0]]
        enters = [self.node(2, f"Enter {each} {frame} : {FLOAT}")[0] for each in starts]
        invariant = self.node(2, f"Enter {values[-1]} {frame} constant : {FLOAT}")[0]
        handle = self.node(2, f"Enter {handle} {frame} constant : {HANDLE}")[0]
        sources = [self.node(3, f"NextIteration.Source : {FLOAT}") for _ in starts]
        left, value = (self.merge(enter, source[0]) for enter, source in zip(enters, sources, strict=True))
        if self.chance.random() < 0.5:
            value = self.grow(handle, [value, invariant], depth + 1)
        goes_on = self.op("Less", self.constant(0, value), left, gives=BOOL)[0]
        predicate = self.node(2, f"LoopCond {goes_on} : {BOOL}")[0]
        (_, left), (last, value) = self.switch(left, predicate), self.switch(value, predicate)
        nexts = [
            self.op("Sub", left, self.constant(1, left))[0],
            self.grow(handle, [value, invariant], depth),
        ]
        for source, each in zip(sources, nexts, strict=True):
            self.lines.append(f"tf_executor.NextIteration.Sink [{source[1]}] {each} : {FLOAT}")
        if self.chance.random() < 0.3:
            last = self.update(handle, [last], depth)
        return self.node(2, f"Exit {last} : {FLOAT}")[0]


def program(seed):
    writer = Writer(seed)
    result = writer.grow("%v", ["%x", "%y"], 0)
    nodes = "\n".join(writer.lines)
    return f"""func.func @main(%x: {FLOAT}, %y: {FLOAT}, %v: {HANDLE}) -> {FLOAT} {{
      %result = tf_executor.graph {{
        {nodes}
        tf_executor.fetch {result} : {FLOAT}
      }}
      return %result : {FLOAT}
    }}"""


@pytest.mark.parametrize("seed", range(8))
def test_nested_control_flow_keeps_results_and_effects(seed):
    module = assert_keeps_results(program(seed), "tf-functionalize-control-flow")
    assert not module.walk("tf_executor.Switch", "tf_executor.Merge", "tf_executor.Enter")
