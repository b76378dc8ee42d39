"""Seeded random programs for the passes that gather ops into clusters, and that move ops out of them."""

import random

_STATIC, _DYNAMIC = "tensor<2xf32>", "tensor<?xf32>"
_HANDLE = f"tensor<!tf_type.resource<{_STATIC}>>"
_FLAG = "tensor<i1>"
_MEMBER = '_replication_info = "c", _xla_compile_device_type = "TPU"'
_HOST = '_xla_outside_compilation = "0"'


class _Writer:
    """Writes arithmetic, reads, writes, conditionals and loops. Each op draws from `attributes`."""

    def __init__(self, seed, attributes, nested_attributes=("",), branching=0.15, dynamic=0.0, effects=0.25):
        self.draw = random.Random(seed)
        self.attributes, self.nested_attributes = attributes, nested_attributes
        self.branching, self.dynamic, self.effects = branching, dynamic, effects
        self.types = {"%x": _STATIC, "%y": _STATIC, "%v": _HANDLE, "%w": _HANDLE, "%p": _FLAG, "%q": _FLAG}

    def fresh(self, type):
        name = f"%{len(self.types)}"
        self.types[name] = type
        return name

    def op(self, name, operands, result=None, attributes="", regions=""):
        types = ", ".join(self.types[each] for each in operands)
        text = f'"{name}"({", ".join(operands)}) {regions} {{{attributes}}} : ({types}) -> '
        return f"{result} = {text}{self.types[result]}" if result else f"{text}()"

    def block(self, values, size, depth=0):
        """The lines of some ops. `values` gains their results."""
        return [self.step(values, depth) for _ in range(size)]

    def step(self, values, depth):
        draw = self.draw
        attributes = draw.choice(self.nested_attributes if depth else self.attributes)
        a, b, variable = draw.choice(values[-4:]), draw.choice(values), draw.choice(["%v", "%w"])
        if depth < 2 and draw.random() < self.branching:
            return self.loop(values, a, depth) if draw.random() < 0.2 else self.conditional(values, depth)
        if draw.random() < self.effects / 2:
            return self.op("tf.AssignVariableOp", [variable, a], attributes=attributes)
        values.append(self.fresh(_DYNAMIC if draw.random() < self.dynamic else _STATIC))
        if draw.random() < self.effects / 2:
            return self.op("tf.ReadVariableOp", [variable], values[-1], attributes)
        name, operands = draw.choice([("tf.Sin", [a]), ("tf.Cos", [b]), ("tf.Sub", [a, b])])
        return self.op(name, operands, values[-1], attributes)

    def region(self, values, depth):
        inner = list(values)
        lines = self.block(inner, self.draw.randrange(4), depth + 1)
        return "\n".join([*lines, self.op("tf.Yield", [self.draw.choice(inner[-2:])])])

    def conditional(self, values, depth):
        regions = f"({{\n{self.region(values, depth)}\n}}, {{\n{self.region(values, depth)}\n}})"
        values.append(self.fresh(_STATIC))
        return self.op(
            "tf.IfRegion", [self.draw.choice(["%p", "%q"])], values[-1], "is_stateless = false", regions
        )

    def loop(self, values, start, depth):
        """It makes one trip or none."""
        go, again, stop = (self.fresh(_FLAG) for _ in range(3))
        carried, unused = self.fresh(_STATIC), self.fresh(_STATIC)
        inner = [*values, carried]
        body = [
            *self.block(inner, self.draw.randrange(1, 4), depth + 1),
            self.op("tf.LogicalNot", [again], stop),
        ]
        condition = f"^bb0({go}: {_FLAG}, {unused}: {_STATIC}):\n{self.op('tf.Yield', [go])}"
        body = [
            f"^bb0({again}: {_FLAG}, {carried}: {_STATIC}):",
            *body,
            self.op("tf.Yield", [stop, inner[-1]]),
        ]
        regions = "({\n" + condition + "\n}, {\n" + "\n".join(body) + "\n})"
        values.append(self.fresh(_STATIC))
        loop = self.op("tf.WhileRegion", ["%p", start], attributes="is_stateless = false", regions=regions)
        return f"{self.fresh(_FLAG)}, {values[-1]} = {loop.removesuffix('()')}({_FLAG}, {_STATIC})"

    def returning(self, name, values):
        """A terminator of the last value and two others, and their types."""
        returned = [values[-1], *self.draw.choices(values, k=2)]
        return self.op(name, returned), ", ".join(self.types[each] for each in returned)

    def module(self, lines, types):
        """The function ends by reading both variables."""
        start = self.op("tf.AssignVariableOp", ["%v", "%x"]), self.op("tf.AssignVariableOp", ["%w", "%y"])
        handles = [
            self.op("tf.VarHandleOp", [], name, f'shared_name = "{name[1:]}"') for name in ("%v", "%w")
        ]
        reads = [self.fresh(_STATIC), self.fresh(_STATIC)]
        ends = [
            self.op("tf.ReadVariableOp", [handle], read)
            for handle, read in zip(("%v", "%w"), reads, strict=True)
        ]
        types = f"{types}, {_STATIC}, {_STATIC}"
        return "\n".join(
            [
                'module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]} {',
                f"func.func @main(%x: {_STATIC}, %y: {_STATIC}, %p: {_FLAG}, %q: {_FLAG}) -> ({types}) {{",
                *(*handles, *start, *lines, *ends),
                f"return %r#0, %r#1, %r#2, {', '.join(reads)} : {types}\n}}\n}}",
            ]
        )

    def flat(self, size, first=()):
        values = ["%x", "%y"]
        lines = self.block(values, size)
        identities, types = self.returning("tf.IdentityN", values)
        return self.module([*first, *lines, f"%r:3 = {identities.removesuffix('()')}({types})"], types)

    def in_cluster(self, size):
        values = ["%x", "%y"]
        lines = self.block(values, size)
        end, types = self.returning("tf_device.return", values)
        return self.module(['%r:3 = "tf_device.cluster"() ({', *lines, end, f"}}) : () -> ({types})"], types)


def on_devices(seed):
    return _Writer(seed, ["", *(f'device = "{name}"' for name in "aabc")]).flat(14)


def with_members(seed):
    metadata = f'"tf.TPUReplicateMetadata"() {{{_MEMBER}, num_replicas = {1 + seed % 2}}} : () -> ()'
    return _Writer(seed, ["", _MEMBER, _MEMBER], branching=0.05).flat(7, [metadata])


def with_conditionals(seed):
    return _Writer(seed, [""], branching=0.45).in_cluster(8)


def with_marks(seed):
    return _Writer(seed, ["", _HOST], ["", _HOST]).in_cluster(9)


def with_dynamic_marks(seed):
    return _Writer(seed, ["", _HOST, _HOST], ["", _HOST], 0.08, dynamic=0.4, effects=0).in_cluster(7)


PROGRAMS = {
    "tf-device-cluster-formation": [on_devices],
    "tf-device-attribute-to-launch,tf-device-launch-outlining": [on_devices],
    "tf-merge-control-flow": [with_conditionals],
    "tf-extract-head-tail-outside-compilation": [with_marks],
    "tf-device-cluster-outlining": [with_marks],
    "tf-xla-inline-device-ops": [with_marks],
}
"""The pipelines whose input and output can both be run."""

ON_TPUS = {
    "tf-tpu-cluster-formation": [with_members],
    "tf-extract-outside-compilation": [with_marks, with_dynamic_marks],
}
