"""Ops that make tensors: constants, inputs, ranges and random numbers."""

import math

from tfopt.ir import Attribute, FloatType, Shape
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    at_most,
    length,
    require,
    same_shape,
    scalars,
    with_rank,
)
from tfopt.shapes.node import Handle, Node, RuleTable

SHAPES = RuleTable()

_RANDOM = "RandomStandardNormal RandomUniform TruncatedNormal"
_SEEDED = """
    StatelessRandomNormal StatelessRandomUniform StatelessRandomUniformFullInt StatelessRandomUniformInt
    StatelessTruncatedNormal
"""
_KEYED = """
    StatelessRandomNormalV2 StatelessRandomUniformFullIntV2 StatelessRandomUniformIntV2
    StatelessRandomUniformV2 StatelessTruncatedNormalV2
"""


@SHAPES.on("tf.Const")
def const(op: Node) -> Shape:
    """A value that is not spelled out as elements says nothing."""
    return getattr(getattr(op.attr("value", Attribute), "type", None), "shape", None)


@SHAPES.on("tf.Placeholder")
def placeholder(op: Node) -> Shape:
    """Old graphs could not tell a scalar from an unknown rank."""
    shape = op.shape("shape")
    return None if op.producer <= 21 and not shape else shape


@SHAPES.on(*tf_ops("FakeParam ImmutableConst InfeedDequeue OutfeedDequeue PlaceholderV2"))
def declared(op: Node) -> Shape:
    return op.shape("shape")


@SHAPES.on("tf.InfeedDequeueTuple", "tf.OutfeedDequeueTuple")
def declared_tuple(op: Node) -> list[Shape]:
    return op.shapes("shapes")


@SHAPES.on("tf.PlaceholderWithDefault")
def placeholder_with_default(op: Node, default: Shape) -> Shape:
    same_shape(default, op.shape("shape"))
    return op.shape("shape")


@SHAPES.on("tf.Fill")
def fill(op: Node, dims: Shape, value: Shape) -> Handle:
    scalars(value)
    require(min(op.numbers(0) or [0]) >= 0, "Fill dimensions must be >= 0")
    return Handle(op.as_shape(0), *op.held(1))


@SHAPES.on("tf.Empty", *tf_ops(_RANDOM))
def from_shape(op: Node, shape: Shape, *parameters: Shape) -> Shape:
    return op.as_shape(0)


@SHAPES.on("tf.RandomUniformInt")
def random_int(op: Node, shape: Shape, low: Shape, high: Shape) -> Shape:
    scalars(low, high)
    return op.as_shape(0)


@SHAPES.on(*tf_ops(_SEEDED))
def seeded(op: Node, shape: Shape, seed: Shape, *bounds: Shape) -> Shape:
    same_shape(seed, (2,))
    scalars(*bounds)
    return op.as_shape(0)


@SHAPES.on(*tf_ops(_KEYED))
def keyed(op: Node, shape: Shape, key: Shape, counter: Shape, *algorithm_and_bounds: Shape) -> Shape:
    same_shape(key, (1,))
    length(counter)
    scalars(*algorithm_and_bounds)
    return op.as_shape(0)


@SHAPES.on("tf.StatelessRandomGetKeyCounter")
def key_and_counter(op: Node, seed: Shape) -> list[Shape]:
    same_shape(seed, (2,))
    return [(1,), (2,)]


@SHAPES.on("tf.Multinomial")
def multinomial(op: Node, logits: Shape, samples: Shape) -> Shape:
    scalars(samples)
    return with_rank(logits, 2)[0], op.size(1)


@SHAPES.on("tf.Range")
def range_(op: Node, *bounds: Shape) -> Shape:
    scalars(*bounds)
    constants = [op.constant(index) for index in range(3)]
    numbers = [constant.splat_value() for constant in constants if constant is not None]
    if len(numbers) < 3 or None in numbers:
        return (None,)
    start, limit, delta = numbers
    require(delta != 0, "Requires delta != 0")
    require(
        start <= limit if delta > 0 else start >= limit, "Requires a delta that leads from start to limit"
    )
    element = op.element(0)
    if not isinstance(element, FloatType):
        return (-((start - limit) // delta),)
    steps = _rounded(_rounded(limit - start, element) / delta, element)
    require(math.isfinite(steps), "Requires a finite number of elements")
    return (math.ceil(abs(steps)),)


def _rounded(number: float, type: FloatType) -> float:
    return type.format.to_float(type.format.to_bits(number))


@SHAPES.on("tf.LinSpace")
def lin_space(op: Node, start: Shape, stop: Shape, steps: Shape) -> Shape:
    scalars(start, stop, steps)
    require(op.size(2) != 0, "Requires num > 0: 0")
    return (op.size(2),)


@SHAPES.on("tf._XlaCompileMlirPlaceholderProgramKey")
def program_key(op: Node) -> Shape:
    return (3,)


@SHAPES.on("tf.ParameterizedTruncatedNormal")
def parameterized_normal(op: Node, shape: Shape, *parameters: Shape) -> Shape:
    for parameter in parameters:
        at_most(parameter, 1)
    return op.as_shape(0)
