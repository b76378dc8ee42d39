"""Seeded random programs: nested v1 and v2 control flow, calls, control edges, asserts, tables and variables.

Every value is a pair of floats. There are no races: each effect comes after the one before it, and the
dependency that says so is routed through identities, so a pass that drops one changes what is observed. The
exceptions are additions to a counter, which commute, and asserts that only a function's control outputs run.

Each part has a number, such as 3.0.1, and a seed of its own. So leaving one out changes little else.
"""

import contextlib
import random

import tensorflow as tf

from model_checks.graphs import clipped, v1_control_flow

v1, raw = tf.compat.v1, tf.raw_ops

_DEVICES = ["/cpu:0", "/cpu:1", "/device:CPU:1"]
_DEEPEST = 3


class Plan:
    """What decides a program. It learns the kind of each part that is built, by number."""

    def __init__(self, seed, omitted=()):
        self.seed, self.omitted, self.parts = seed, frozenset(omitted), {}

    def chance(self, purpose):
        return random.Random(f"{self.seed} {purpose}")


class Scope:
    """The main graph, a branch, a loop body or a function. Its first value follows all earlier effects."""

    def __init__(self, plan, state, values, number=""):
        self.plan, self.state, self.values, self.number = plan, state, list(values), number
        self.depth = number.count(".") // 2
        self.chance = self.part = None
        self.last_effect = values[0]
        self.maybe_dead, self.defaults, self.targets = [], [], []

    def grow(self, count):
        for index in range(count):
            self.part = f"{self.number}{index}"
            self.chance = self.plan.chance(self.part)
            if self.part in self.plan.omitted:
                self.values.append(self.values[-1])
                continue
            make = self.chance.choice(self._parts())
            self.plan.parts[self.part] = make.__name__
            self.values.append(make())
        self.chance = self.plan.chance(f"{self.number}end")

    def _parts(self):
        parts = [self.arithmetic, self.identity, self.identity_n, self.delayed, self.constant, self.twins]
        parts += [self.neutral, self.check, self.chance.choice([self.placed, self.colocated, self.clipped])]
        parts += [self.update, self.update, self.read] if self._usable(self.state.cells) else []
        parts += [self.look_up] * 2 if self._usable(self.state.tables) else []
        parts += [self.weighted] * 2 if self.state.weight is not None else []
        parts += [] if tf.inside_function() else [self.switch]
        parts += [] if tf.inside_function() or self.depth else [self.default]
        if self._runs_loose_effects():
            parts += [self.count] * 2 if self.state.counter is not None else []
            parts += [self.loose_check] if tf.inside_function() else []
        if self.depth < _DEEPEST:
            rare = self.chance.choice([self.case, self.growing_loop, self.array_loop, self.choice])
            parts += [] if tf.inside_function() or self.depth else [self.gradient]
            parts += [self.cond, self.loop, self.call, rare] * self.chance.randint(1, 1 if self.depth else 2)
        return parts

    def _usable(self, holders):
        return [each for each in holders if each.fits_functions or not tf.inside_function()]

    def _runs_loose_effects(self):
        """An effect that nothing waits for is a target of the main graph, or a function's control output."""
        if tf.inside_function():
            return v1.get_default_graph()._add_control_dependencies
        return not self.depth

    def pick(self):
        return self.chance.choice(self.values[-4:] if self.chance.random() < 0.6 else self.values)

    def veiled(self, value):
        """The value behind up to two identities."""
        for _ in range(self.chance.choice([0, 0, 0, 1, 1, 2])):
            value = tf.identity(value) if self.chance.random() < 0.85 else tf.identity_n([value])[0]
        return value

    def after(self, earlier, value):
        """The value, once `earlier` exists, and dead if that is."""
        earlier, way = tf.identity(earlier), self.chance.randrange(5)
        if way == 0:
            return self.veiled(tf.identity_n([earlier, value])[1])
        with tf.control_dependencies([tf.group(earlier) if way == 1 else earlier]):
            if way == 2:
                return tf.identity_n([value, self.pick()])[0]
            return tf.negative(value) if way == 3 else tf.identity(value)

    def after_effects(self, value):
        return value if value is self.last_effect else self.after(self.last_effect, value)

    @contextlib.contextmanager
    def _in_order(self):
        """The ops made here follow all earlier effects. Later ones follow the ops put in the list."""
        with tf.control_dependencies([tf.identity(self.last_effect)]):
            yield (effects := [])
        with tf.control_dependencies(effects):
            self.last_effect = tf.identity(self.pick())

    def condition(self):
        """The odd bound keeps a sum that rounds another way on the same side."""
        if self.chance.random() < 0.15:
            return tf.constant(self.chance.random() < 0.5)
        return self.veiled(tf.reduce_sum(self.pick()) > 0.1234)

    def _trips(self):
        count = self.chance.choice([0, 1, 2, 3, None])
        return tf.cast(self.condition(), tf.int32) * 2 if count is None else count

    def _either_version(self):
        """Outside functions, control flow is as likely to be Switch and Merge as If and While."""
        return v1_control_flow(self.chance.random() < 0.5)

    def _nested(self, index, *values):
        inner = Scope(self.plan, self.state, values, f"{self.part}.{index}.")
        inner.grow(self.plan.chance(inner.number).randint(0, 3 if inner.depth == 1 else 1))
        return inner.after_effects(inner.values[-1])

    # The parts: each returns a new value

    def arithmetic(self):
        combine = self.chance.choice([tf.add, tf.subtract, tf.multiply, tf.maximum])
        return combine(self.pick(), tf.sin(self.pick()))

    def neutral(self):
        """Something for a rule to rewrite, with a control edge that must outlive it."""
        forms = [
            lambda x: x + 0.0,
            lambda x: x * 1.0,
            lambda x: tf.negative(tf.negative(x)),
            lambda x: x - tf.negative(self.pick()),
            lambda x: tf.reshape(tf.reshape(x, [1, 2]), [2]),
            lambda x: tf.cast(tf.shape(x) * [1, 2], tf.float32),
            lambda x: tf.add_n([x, tf.zeros_like(x)]),
            lambda x: tf.stack(tf.unstack(x, 2)),
            tf.stop_gradient,
        ]
        with tf.control_dependencies([self.pick() for _ in range(self.chance.randint(0, 1))]):
            return self.chance.choice(forms)(self.pick())

    def twins(self):
        value = self.pick()
        self.values.append(tf.cos(value))
        with tf.control_dependencies([self.pick() for _ in range(self.chance.randint(0, 1))]):
            return tf.cos(value)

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
        return tf.cast(self.veiled(tf.constant([self.chance.randint(-2, 2), 1], dtype)), tf.float32)

    def default(self):
        value = self.pick() if self.chance.random() < 0.3 else tf.constant([1.0, -1.0])
        self.defaults += [v1.placeholder_with_default(value, [2], "default") for _ in range(2)]
        return self.defaults[-1] - 2 * self.defaults[-2]

    def placed(self):
        value = self.pick()
        for _ in range(self.chance.randint(1, 3)):
            with tf.device(self.chance.choice(_DEVICES)):
                value = self.chance.choice([tf.identity, tf.identity, tf.cos])(value)
        return value

    def colocated(self):
        with v1.colocate_with(tf.identity(self.pick())):
            return self.chance.choice([tf.identity, tf.cos])(self.pick())

    def clipped(self):
        return clipped(self.pick())

    def weighted(self):
        return self.pick() * self.state.weight

    def look_up(self):
        table = self.chance.choice(self._usable(self.state.tables))
        keys = tf.cast(self.after_effects(self.pick()) > 0.1234, tf.int64)
        return tf.reshape(table.find(keys), [2])

    def read(self, cell=None):
        cell = cell or self.chance.choice(self._usable(self.state.cells))
        with self._in_order() as effects:
            effects.append(value := cell.read(self.veiled))
        return value

    def update(self):
        """Overwrite a cell, mostly with what it held and more, which does not commute with doing so again."""
        cell = self.chance.choice(self._usable(self.state.cells))
        old = self.read(cell) if self.chance.random() < 0.7 else self.pick()
        new = self.veiled(old * 0.5 + tf.sin(self.pick()))
        with self._in_order() as effects:
            effects.append(cell.write(new, self.veiled))
        return old

    def _assertion(self):
        """It holds more often than not. Outside functions, `tf.Assert` is guarded by a conditional."""
        value = self.pick()
        holds = tf.reduce_sum(value) < self.chance.choice([0.1234, 1.789, 3.456])
        if self.chance.random() < 0.5:
            return raw.Assert(condition=holds, data=[value])
        with self._either_version():
            return tf.Assert(holds, [value])

    def check(self):
        with self._in_order() as effects:
            effects.append(self._assertion())
        return self.last_effect

    def loose_check(self):
        self.state.has_unordered_asserts = True
        self._assertion()
        return self.pick()

    def count(self):
        """No result needs this update, which may be in a branch or a call that gives nothing else."""

        def add():
            with tf.control_dependencies([self.state.counter.assign_add(amount, read_value=False)]):
                return tf.constant(0.0)

        amount, way = float(self.chance.randint(1, 99)), self.chance.randrange(3)
        if way == 0:
            self.targets.append(self.state.counter.assign_add(amount, read_value=False))
        elif way == 1:
            self.targets.append(tf.group(tf.identity(tf.function(add, autograph=False)())))
        else:
            with self._either_version():
                added = tf.cond(self.condition(), add, lambda: tf.constant(1.0))
            self.targets.append(tf.group(tf.identity(added)))
        return self.pick()

    def switch(self):
        """A conditional made by hand, whose branches are dead by way of identities."""
        sides = raw.Switch(data=self.pick(), pred=self.condition())
        branches = [
            self.after(side, self.pick()) if self.chance.random() < 0.7 else self.veiled(side)
            for side in sides
        ]
        if not self.depth:
            self.maybe_dead.append(self.after(self.chance.choice(branches), self.pick()))
        value, index = raw.Merge(inputs=branches)
        return value + tf.cast(index, tf.float32) if self.chance.random() < 0.3 else value

    def choice(self):
        """A conditional whose branches only give a constant or a value from outside."""
        outside = self.pick()
        forms = [lambda: tf.constant([1.0, 2.0]), lambda: tf.constant([-3.0, 0.5]), lambda: outside]
        with self._either_version():
            return tf.cond(self.condition(), *self.chance.sample(forms, 2))

    def _branches(self, count):
        first, second = self.after_effects(self.pick()), self.pick()
        return [
            lambda index=index: self._nested(index, tf.identity(first), tf.identity(second))
            for index in range(count)
        ]

    def cond(self):
        with self._either_version():
            self.last_effect = tf.cond(self.condition(), *self._branches(2))
        return self.last_effect

    def case(self):
        index = tf.convert_to_tensor(self._trips())
        with self._either_version():
            self.last_effect = tf.switch_case(index, self._branches(3))
        return self.last_effect

    def _loop(self, step, start, shape=None):
        """The nested program carries a value, and `step` makes the next of a second one from that."""
        trips, invariant = self._trips(), self.pick()

        def body(index, value, extra):
            value = self._nested(0, tf.identity(value), tf.identity(invariant))
            return self.veiled(index + 1), value, step(index, value, extra)

        shapes = shape and [tf.TensorShape([]), tf.TensorShape([2]), shape]
        with self._either_version():
            starts = [0, self.after_effects(self.pick()), start(trips)]
            _, self.last_effect, extra = tf.while_loop(lambda i, *_: i < trips, body, starts, shapes)
        return extra

    def loop(self):
        step = self.chance.choice([lambda _, value, extra: extra, lambda _, value, extra: extra + value])
        self.values.append(self._loop(step, lambda _: self.pick()))
        return self.last_effect

    def growing_loop(self):
        """The length of its result depends on the number of trips."""
        steps = [lambda _, value, extra: value, lambda _, value, extra: tf.concat([extra, value], 0)]
        grown = self._loop(self.chance.choice(steps), lambda _: tf.ones([3]), tf.TensorShape([None]))
        return tf.stack([tf.cast(tf.shape(grown)[0], tf.float32), tf.reduce_mean(grown)])

    def array_loop(self):
        """A v1 loop fills a TensorArray, and a v2 loop a tensor list."""

        def start(trips):
            return tf.TensorArray(tf.float32, trips + 1, element_shape=[2]).write(trips, self.pick())

        rows = self._loop(lambda i, value, rows: rows.write(i, value), start)
        return tf.reduce_mean(rows.stack(), 0)

    def gradient(self):
        """That of a v1 loop keeps its values on stacks, and that of a v2 loop in tensor lists."""
        start, factor, trips = tf.identity(self.pick()), tf.identity(self.pick()), self._trips()
        with self._either_version():
            if self.chance.random() < 0.5:
                end = tf.cond(self.condition(), lambda: tf.sin(start) * factor, lambda: start + factor)
            else:
                _, end = tf.while_loop(
                    lambda i, _: i < trips, lambda i, value: (i + 1, tf.sin(value) * factor), [0, start]
                )
            return tf.reshape(tf.add_n(tf.gradients(end, [start, factor])), [2])

    def call(self):
        def body(first, second):
            result = self._nested(0, first, second)
            return result, [result, second, tf.constant([2.0, 0.5])][other]

        other, function = self.chance.randrange(3), tf.function(body, autograph=False)
        for _ in range(self.chance.choice([1, 1, 2])):
            self.last_effect, extra = function(self.after_effects(self.pick()), self.pick())
            self.values += [extra] * self.chance.randint(0, 1)
        return self.last_effect
