"""Stateless random numbers, with the very bits of TensorFlow's CPU kernels.

`rng_bit_generator` gives other bits on each engine, so Philox is spelled out. Each 32-bit word is held in
64 bits.
"""

import math
from collections.abc import Sequence

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.dialects.tf.kernels.philox import KEY_STEPS, LEAST_UNIFORM, MULTIPLIERS, ROUNDS, SCRAMBLING_KEY
from tfopt.ir import F32, F64, I32, I64, FloatType, IntegerType, Value
from tfopt.opdefs import OpView, Refusal, require
from tfopt.passes.legalize.formulas.special import erfc, normal_quantile
from tfopt.passes.legalize.formulas.table import formula, known_numbers, widened
from tfopt.passes.legalize.formulas.traced import Traced, stack, where
from tfopt.passes.legalize.tables import PORTABLE

_WORD = 0xFFFFFFFF
_PHILOX, _ANY_ALGORITHM = 1, 3
_MANTISSA_BITS = {"f64": 52, "f32": 23, "f16": 10, "bf16": 7}
_UNSIGNED = IntegerType(64, "u")

_Words = Sequence[Traced]


def _halves(numbers: Traced, count: int) -> _Words:
    """The words of the first numbers of a vector, low ones first."""
    wide = numbers.astype(I64).reshape(-1)
    return [half for index in range(count) for half in (wide[index] & _WORD, wide[index] >> 32)]


def _block(key: _Words, counter: _Words) -> _Words:
    a, b, c, d = counter
    for _ in range(ROUNDS):
        left, right = a * MULTIPLIERS[0], c * MULTIPLIERS[1]
        a, b, c, d = right >> 32 ^ b ^ key[0], right & _WORD, left >> 32 ^ d ^ key[1], left & _WORD
        key = [(each + step) & _WORD for each, step in zip(key, KEY_STEPS, strict=True)]
    return a, b, c, d


def _key_and_counter(seeds: Traced) -> tuple[_Words, _Words]:
    key = [seeds.full(word, element=I64) for word in (SCRAMBLING_KEY & _WORD, SCRAMBLING_KEY >> 32)]
    words, zero = _block(key, _halves(seeds, 2)), seeds.full(0, element=I64)
    return words[:2], [zero, zero, *words[2:]]


def _stream(key: _Words, counter: _Words, count: int) -> Traced:
    """The first words of the blocks at the counter and after it."""
    carry, moved = key[0].iota([-(-count // 4)], 0, I64), []
    for word in counter:
        total = word + carry
        moved.append(total & _WORD)
        carry = total >> 32
    return stack(_block(key, moved), 1).reshape(-1)[:count]


def _fractions(key: _Words, counter: _Words, count: int, element: FloatType) -> Traced:
    """In [0, 1), from as many low bits as the type has in its mantissa."""
    require(element.name in _MANTISSA_BITS, f"draws no numbers of type {element}")
    if element is F64:
        words = _stream(key, counter, 2 * count)
        bits = words[::2] << 32 | words[1::2]
    else:
        bits = _stream(key, counter, count)
    scale = 1 << _MANTISSA_BITS[element.name]
    return ((bits & scale - 1).astype(F64 if element is F64 else F32) * (1 / scale)).astype(element)


def _normals(key: _Words, counter: _Words, count: int, element: FloatType) -> Traced:
    """Box and Muller's pairs."""
    fractions = _fractions(key, counter, count + count % 2, F64 if element is F64 else F32)
    radius = (fractions[::2].maximum(LEAST_UNIFORM).log() * -2).sqrt()
    angle = fractions[1::2] * (2 * math.pi)
    return stack([radius * angle.sine(), radius * angle.cosine()], 1).reshape(-1)[:count].astype(element)


def _integers(key: _Words, counter: _Words, count: int, element: IntegerType, bounds: _Words) -> Traced:
    words = _stream(key, counter, count * (2 if element.width == 64 else 1))
    bits = words[::2] | words[1::2] << 32 if element.width == 64 else words
    if bounds:
        low, high = (each.astype(I64) for each in bounds)
        bits = bits.astype(_UNSIGNED).remainder((high - low).astype(_UNSIGNED)).astype(I64) + low
    return bits.astype(element)


def _drawn(op: OpView, key: _Words, counter: _Words, bounds: _Words) -> Traced:
    """The op's name says from which distribution."""
    shape, element = known_numbers(op, 0, "shape"), op.result.type.element
    count = math.prod(shape)
    if not count:
        return key[0].full(0, shape, element)
    if isinstance(element, IntegerType) and "Int" in op.name:
        return _integers(key, counter, count, element, bounds).reshape(*shape)
    if isinstance(element, FloatType):
        return (_normals if "Normal" in op.name else _fractions)(key, counter, count, element).reshape(*shape)
    raise Refusal(f"draws no numbers of type {element}")


@formula("StatelessRandomUniform StatelessRandomNormal")
@formula("StatelessRandomUniformInt StatelessRandomUniformFullInt")
def drawn_by_seed(op: OpView, _: Traced, seeds: Traced, *bounds: Traced) -> Traced:
    return _drawn(op, *_key_and_counter(seeds), bounds)


@formula("StatelessRandomUniformV2 StatelessRandomNormalV2")
@formula("StatelessRandomUniformIntV2 StatelessRandomUniformFullIntV2")
def drawn_by_key(op: OpView, _: Traced, key: Traced, counter: Traced, *rest: Traced) -> Traced:
    require(op.number(3) in (_PHILOX, _ANY_ALGORITHM), "requires the algorithm Philox")
    return _drawn(op, _halves(key, 1), _halves(counter, 2), rest[1:])


@formula("StatelessParameterizedTruncatedNormal")
def truncated_normals(op: OpView, _: Traced, seeds: Traced, *parameters: Traced) -> Traced:
    """mean + deviation * quantile(u), for u uniform between the probabilities of the bounds

    The CPU kernel draws until a number fits, so this has its distribution, but not its numbers. A range
    above the mean is mirrored, since small probabilities are the precise ones.
    """
    shape, element = known_numbers(op, 0, "shape"), op.result.type.element
    mean, deviation, low, high = map(widened, parameters)
    if not math.prod(shape):
        return seeds.full(0, shape, element)
    fractions = _fractions(*_key_and_counter(seeds), math.prod(shape), F64 if element is F64 else F32)
    sign = where(low > mean, mean.full(-1), 1)
    first, last = (erfc((mean - each) * sign / deviation * math.sqrt(0.5)) * 0.5 for each in (low, high))
    standard = normal_quantile(first + (last - first) * fractions.maximum(LEAST_UNIFORM).reshape(*shape))
    nearest = where(low > mean, low, high)
    drawn = where(first.maximum(last) > 0, mean + deviation * sign * standard, nearest)
    return drawn.clip(low, high).astype(element)


@formula("StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg")
def key_and_counter(op: OpView, seeds: Traced) -> Sequence[Traced]:
    def joined(words: _Words) -> Traced:
        pairs = zip(words[::2], words[1::2], strict=True)
        return stack([low | high << 32 for low, high in pairs], 0).astype(_UNSIGNED)

    return [*map(joined, _key_and_counter(seeds)), seeds.full(_PHILOX, element=I32)][: len(op.results)]


@PORTABLE.on("tf.StatelessRandomGetAlg")
def algorithm_in_use(op: OpView, hlo: HloBuilder) -> Value:
    return hlo.scalar(_PHILOX, I32)
