"""Random numbers."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import at_most, join, length, same_shape, scalars, with_rank
from tfopt.inference.common_rules import same_as_operand, scalar_result, spelled_by_first
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import may_have_rank

TF.shape("RandomShuffle")(same_as_operand)
TF.shape("RandomStandardNormal RandomUniform TruncatedNormal")(spelled_by_first)
TF.shape("StatelessRandomGetAlg")(scalar_result)


@TF.shape("RandomGamma RandomPoisson RandomPoissonV2")
def samples_shape(op: ShapeView, shape: Shape, parameter: Shape) -> Shape:
    """That many samples for each element of the parameter."""
    return join(op.as_shape(0), parameter)


@TF.shape(
    "StatelessParameterizedTruncatedNormal StatelessRandomBinomial",
    "StatelessRandomGammaV2 StatelessRandomPoisson",
)
def seeded_samples_shape(op: ShapeView, shape: Shape, seed: Shape, *parameters: Shape) -> Shape:
    same_shape(seed, (2,))
    return op.as_shape(0)


@TF.shape("RandomUniformInt")
def random_int_shape(op: ShapeView, shape: Shape, low: Shape, high: Shape) -> Shape:
    scalars(low, high)
    return op.as_shape(0)


@TF.shape(
    "StatelessRandomNormal StatelessRandomUniform StatelessRandomUniformFullInt StatelessRandomUniformInt",
    "StatelessTruncatedNormal",
)
def seeded_shape(op: ShapeView, shape: Shape, seed: Shape, *bounds: Shape) -> Shape:
    same_shape(seed, (2,))
    scalars(*bounds)
    return op.as_shape(0)


@TF.shape(
    "StatelessRandomNormalV2 StatelessRandomUniformFullIntV2 StatelessRandomUniformIntV2",
    "StatelessRandomUniformV2 StatelessTruncatedNormalV2",
)
def keyed_shape(
    op: ShapeView, shape: Shape, key: Shape, counter: Shape, *algorithm_and_bounds: Shape
) -> Shape:
    same_shape(key, (1,))
    length(counter)
    scalars(*algorithm_and_bounds)
    return op.as_shape(0)


@TF.shape("StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg")
def key_and_counter_shape(op: ShapeView, seed: Shape) -> list[Shape]:
    same_shape(seed, (2,))
    shapes: list[Shape] = [(1,), (2,), ()]
    return shapes[: len(op.results)]


@TF.shape("StatefulTruncatedNormal")
def stateful_samples_shape(op: ShapeView, state: Shape, algorithm: Shape, shape: Shape) -> Shape:
    scalars(algorithm)
    return op.as_shape(2)


@TF.shape("Multinomial StatelessMultinomial")
def multinomial_shape(op: ShapeView, logits: Shape, samples: Shape, *seed: Shape) -> Shape:
    scalars(samples)
    return with_rank(logits, 2)[0], op.size(1)


@TF.shape("ParameterizedTruncatedNormal")
def parameterized_normal_shape(op: ShapeView, shape: Shape, *parameters: Shape) -> Shape:
    for parameter in parameters:
        at_most(parameter, 1)
    return op.as_shape(0)


@TF.verifier("RandomUniform")
def verify_random_uniform(op: OpView) -> None:
    require(may_have_rank(op.operands[0].type, 1), "shape must be 1D tensor")
