"""Random numbers. Uniform and normal ones from given seeds are TensorFlow's, and others have its
distribution.

An op without seeds takes them from the run and from its place in the original program, so that it draws the
same before and after passes. All take `state`, which keeps them from being folded.
"""

import math
from zlib import crc32

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels import philox
from tfopt.dialects.tf.kernels.operands import read_only_element, read_scalar, read_vector, require_rank
from tfopt.dialects.tf.kernels.philox import BLOCKS_PER_OUTPUT, Philox
from tfopt.dialects.tf.kernels.variables import value_of, variable_of
from tfopt.dialects.tf.state_names import origin_of
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import allowed_shape, require_supported
from tfopt.interpreter.surroundings import surroundings_of
from tfopt.ir.arrays import Array
from tfopt.ir.term import to_bytes
from tfopt.opdefs import OpView, require

_PHILOX = 1
_ANY_ALGORITHM = 3
_LARGEST_RATE = 1e18


def _shape(sizes: Array) -> tuple[int, ...]:
    return allowed_shape(read_vector(sizes, "the shape"))


def _next_generator(op: OpView, state: State, count: int, *seeds: int) -> Philox:
    draws, origin = surroundings_of(state).draws, origin_of(op.operation)
    generator = Philox.seeded(*seeds) if any(seeds) else Philox.scrambled(draws.seed, crc32(to_bytes(origin)))
    return generator.skipping(draws.next_number(origin) * count * BLOCKS_PER_OUTPUT)


def _drawn(op: OpView, generator: Philox, shape: tuple[int, ...], bounds: tuple[Array, ...]) -> Array:
    """The op's name says from which distribution."""
    count, dtype = math.prod(shape), dtype_of(op.result.type.element)
    if "Int" not in op.name:
        require_supported(dtype.kind not in "iu", "integers")
        normal = philox.truncated_normal if "Truncated" in op.name else philox.normal
        return (normal if "Normal" in op.name else philox.uniform)(generator, count, dtype).reshape(shape)
    bits = philox.full_integers(generator, count, dtype)
    if bounds and count:
        low, high = read_scalar(bounds[0], "minval"), read_scalar(bounds[1], "maxval")
        require(low < high, f"requires minval to be less than maxval, but got {low} and {high}")
        bits = bits % np.uint64(high - low) + np.uint64(low % (1 << 64))
    return bits.astype(dtype).reshape(shape)


@TF.kernel("RandomUniform RandomUniformInt RandomStandardNormal TruncatedNormal")
def stateful(op: OpView, state: State, sizes: Array, *bounds: Array, seed: int, seed2: int) -> Array:
    shape = _shape(sizes)
    return _drawn(op, _next_generator(op, state, math.prod(shape), seed, seed2), shape, bounds)


@TF.kernel("StatelessRandomUniform StatelessRandomUniformInt StatelessRandomUniformFullInt")
@TF.kernel("StatelessRandomNormal StatelessTruncatedNormal")
def stateless(op: OpView, state: State, sizes: Array, seeds: Array, *bounds: Array) -> Array:
    return _drawn(op, Philox.scrambled(*read_vector(seeds, "the seed", 2)), _shape(sizes), bounds)


@TF.kernel("StatelessRandomUniformV2 StatelessRandomUniformIntV2 StatelessRandomUniformFullIntV2")
@TF.kernel("StatelessRandomNormalV2 StatelessTruncatedNormalV2")
def stateless_by_key(
    op: OpView, state: State, sizes: Array, key: Array, counter: Array, algorithm: Array, *bounds: Array
) -> Array:
    _require_philox(algorithm)
    require_rank(counter, "the counter", 1)
    low, high = read_vector(counter[:2], "the counter", 2)
    return _drawn(op, Philox(read_only_element(key, "the key"), low | high << 64), _shape(sizes), bounds)


def _require_philox(algorithm: Array) -> None:
    is_philox = read_scalar(algorithm, "the algorithm") in (_PHILOX, _ANY_ALGORITHM)
    require_supported(is_philox, "another algorithm than Philox")


def _halves(counter: int) -> Array:
    return np.array(divmod(counter, 1 << 64)[::-1], np.uint64)


@TF.kernel("StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg")
def key_and_counter(op: OpView, state: State, seeds: Array) -> list[object]:
    key, counter = Philox.scrambled(*read_vector(seeds, "the seed", 2))
    return [np.array([key], np.uint64), _halves(counter), _PHILOX][: len(op.results)]


@TF.kernel("StatelessRandomGetAlg")
def algorithm_in_use(state: State) -> int:
    return _PHILOX


@TF.kernel("RngReadAndSkip")
def read_and_skip(state: State, resource: Array, algorithm: Array, count: Array) -> Array:
    _require_philox(algorithm)
    held = value_of(resource, np.dtype(np.int64))
    require_rank(held, "the state", 1)
    low, high, key = read_vector(held[:3].astype(np.uint64), "the state", 3)
    moved = Philox(key, low | high << 64).skipping(read_scalar(count, "delta") * BLOCKS_PER_OUTPUT)
    variable_of(resource).value = np.concatenate([_halves(moved.counter).astype(np.int64), held[2:]])
    return held[:3]


# Other distributions


def _numpy_generator(op: OpView, state: State) -> np.random.Generator:
    return np.random.default_rng(_next_generator(op, state, 1, op.integer("seed"), op.integer("seed2")))


@TF.kernel("RandomShuffle")
def shuffle(op: OpView, state: State, value: Array) -> Array:
    return value[_numpy_generator(op, state).permutation(len(value))] if value.ndim else value


@TF.kernel("Multinomial")
def multinomial(op: OpView, state: State, logits: Array, count: Array) -> Array:
    require_rank(logits, "the logits", 2)
    require(logits.shape[1], "requires at least one class")
    shape = allowed_shape([len(logits), read_scalar(count, "the number of samples"), logits.shape[1]])
    scores = logits.astype(np.float64)[:, None] + _numpy_generator(op, state).gumbel(size=shape)
    return np.asarray(np.where(np.isfinite(scores), scores, -np.inf).argmax(axis=-1))


@TF.kernel("RandomGamma RandomPoisson RandomPoissonV2")
def by_parameter(op: OpView, state: State, sizes: Array, parameter: Array) -> Array:
    shape, generator = allowed_shape(_shape(sizes) + parameter.shape), _numpy_generator(op, state)
    wide = parameter.astype(np.float64)
    require_supported(((wide >= 0) & (wide < _LARGEST_RATE)).all(), "a negative, huge or NaN parameter")
    return np.asarray((generator.standard_gamma if "Gamma" in op.name else generator.poisson)(wide, shape))
