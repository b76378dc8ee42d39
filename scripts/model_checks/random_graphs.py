"""Seeded random graphs, made of the places where an identity can matter.

Every value is a pair of floats. The graphs have no races: each effect comes after the one before it, and the
dependency that says so is routed through identities, so a pass that drops one changes what is observed.
"""

import random

import numpy as np
import tensorflow as tf

from model_checks import structure
from model_checks.graphs import clipped, finish, v1_control_flow
from model_checks.models import GraphModel

v1 = tf.compat.v1

_FEEDS = [
    {"x:0": np.float32([0.5, -2]), "y:0": np.float32([-1.25, 3])},
    {"x:0": np.float32([-3, 0.1]), "y:0": np.float32([0.75, -0.5])},
]
_DEVICES = ["/cpu:0", "/cpu:1", "/device:CPU:1"]
_DEEPEST = 2


def build(seed, path):
    chance = random.Random(seed)
    with tf.Graph().as_default() as graph, v1_control_flow():
        inputs = [v1.placeholder(tf.float32, [2], name=name) for name in "xy"]
        variables = [
            v1.Variable([1.0, index], name="v", use_resource=chance.random() < 0.5)
            for index in range(chance.choice([0, 1, 1, 2]))
        ]
        scope = Scope(chance, inputs, variables)
        scope.grow(chance.randint(2, 12))
        outputs, initializer, state = finish([scope.values[-1], scope.after_effects(scope.pick())])
    graph_def = graph.as_graph_def(add_shapes=chance.random() < 0.3)
    if chance.random() < 0.3:
        chance.shuffle(nodes := [type(node).FromString(node.SerializeToString()) for node in graph_def.node])
        graph_def.ClearField("node")
        graph_def.node.extend(nodes)
    path.write_bytes(graph_def.SerializeToString())
    loose = set(structure.unconsumed(graph_def))
    outputs += [value.name for value in (*scope.maybe_dead, *scope.values[2:]) if value.op.name in loose][:4]
    return GraphModel(path, _FEEDS, outputs, initializer, state)


class Scope:
    """The main graph, a branch, a loop body or a function. Its first value follows all earlier effects."""

    def __init__(self, chance, values, variables, depth=0):
        self.chance, self.values, self.variables, self.depth = chance, list(values), variables, depth
        self.last_effect = values[0]
        self.maybe_dead = []

    def grow(self, count):
        parts = [self.arithmetic, self.identity, self.identity_n, self.delayed] * 2
        parts += [self.constant, self.placed, self.colocated, self.custom_gradient]
        parts += [self.effect] * 3 if self.variables else []
        parts += [self.cond, self.loop, self.call] if self.depth < _DEEPEST else []
        parts += [] if tf.inside_function() else [self.switch] * 2
        for _ in range(count):
            self.values.append(self.chance.choice(parts)())

    def pick(self):
        return self.chance.choice(self.values[-4:] if self.chance.random() < 0.6 else self.values)

    def veiled(self, value):
        """The value behind up to two identities."""
        for _ in range(self.chance.choice([0, 1, 1, 2])):
            value = tf.identity(value) if self.chance.random() < 0.85 else tf.identity_n([value])[0]
        return value

    def after(self, earlier, value):
        """The value, once `earlier` exists, and dead if that is."""
        earlier, way = self.veiled(earlier), self.chance.randrange(4)
        if way == 0:
            return self.veiled(tf.identity_n([earlier, value])[1])
        with tf.control_dependencies([tf.group(earlier) if way == 1 else earlier]):
            value = tf.identity_n([value, self.pick()])[0] if way == 2 else tf.identity(value)
        return self.veiled(value)

    def after_effects(self, value):
        return self.after(self.last_effect, value)

    def condition(self):
        return self.veiled(tf.reduce_sum(self.pick()) > 0)

    # The parts: each returns a new value

    def arithmetic(self):
        return self.chance.choice([tf.add, tf.subtract, tf.maximum])(self.pick(), tf.sin(self.pick()))

    def identity(self):
        return tf.identity(self.pick())

    def identity_n(self):
        *others, last = tf.identity_n([self.pick() for _ in range(self.chance.randint(1, 3))])
        self.values += others
        return last

    def delayed(self):
        with tf.control_dependencies([self.pick() for _ in range(self.chance.randint(1, 3))]):
            return self.chance.choice([tf.identity, tf.identity, tf.negative])(self.pick())

    def constant(self):
        dtype = self.chance.choice([tf.float32, tf.int8])
        return tf.cast(self.veiled(tf.constant([self.chance.randint(-9, 9), 1], dtype)), tf.float32)

    def placed(self):
        value = self.pick()
        for _ in range(self.chance.randint(1, 3)):
            with tf.device(self.chance.choice(_DEVICES)):
                value = self.chance.choice([tf.identity, tf.identity, tf.cos])(value)
        return value

    def colocated(self):
        with v1.colocate_with(tf.identity(self.pick()) if self.depth else self.pick()):
            return self.chance.choice([tf.identity, tf.cos])(self.pick())

    def custom_gradient(self):
        return clipped(self.pick())

    def effect(self):
        """Read a variable and overwrite it, which does not commute with doing so again."""
        variable = self.chance.choice(self.variables)
        is_resource = _is_resource(variable)
        with tf.control_dependencies([self.after_effects(self.pick())]):
            handle = self.veiled(variable.handle) if is_resource else None
            old = tf.raw_ops.ReadVariableOp(resource=handle, dtype=tf.float32) if is_resource else None
            old = tf.reshape(old, [2]) if is_resource else variable.read_value()
        old = self.veiled(old) * 0.5  # a copy: the read of a reference shares the variable's buffer
        new = self.veiled(old + self.pick())
        if is_resource:
            written = tf.raw_ops.AssignVariableOp(resource=handle, value=new)
        else:
            written = v1.assign(variable, new * 1)
        with tf.control_dependencies([written]):
            self.last_effect = tf.identity(self.pick())
        return old

    def switch(self):
        """A conditional made by hand, whose branches are dead by way of identities."""
        sides = tf.raw_ops.Switch(data=self.pick(), pred=self.condition())
        branches = [
            self.after(tf.identity(side), self.pick()) if self.chance.random() < 0.7 else self.veiled(side)
            for side in sides
        ]
        self.maybe_dead.append(self.after(self.chance.choice(branches), self.pick()))
        return tf.raw_ops.Merge(inputs=branches).output

    def cond(self):
        first, second = self.after_effects(self.pick()), self.pick()

        def branch():
            return self._nested(tf.identity(first), tf.identity(second))

        self.last_effect = tf.cond(self.condition(), branch, branch)
        return self.last_effect

    def loop(self):
        count, invariant = self.chance.randint(0, 3), self.pick()
        _, self.last_effect = tf.while_loop(
            lambda i, _: self.veiled(i) < count,
            lambda i, value: (self.veiled(i + 1), self._nested(value, tf.identity(invariant))),
            [0, self.after_effects(self.pick())],
        )
        return self.last_effect

    def call(self):
        function = tf.function(lambda first, second: self._nested(first, second), autograph=False)
        self.last_effect = function(self.after_effects(self.pick()), self.pick())
        return self.last_effect

    def _nested(self, *values):
        usable = [each for each in self.variables if _is_resource(each) or not tf.inside_function()]
        inner = Scope(self.chance, values, usable, self.depth + 1)
        inner.grow(self.chance.randint(0, 3))
        return inner.after_effects(inner.values[-1])


def _is_resource(variable):
    return hasattr(variable, "handle")
