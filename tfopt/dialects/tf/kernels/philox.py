"""The Philox 4x32-10 generator, and the ways in which TensorFlow makes numbers of its words."""

import math
from typing import NamedTuple

import numpy as np

from tfopt.interpreter.policy import allowed_shape
from tfopt.ir.arrays import Array

_WORD = 0xFFFFFFFF
_LONG = (1 << 64) - 1
ROUNDS = 10
MULTIPLIERS = (0xD2511F53, 0xCD9E8D57)
KEY_STEPS = (0x9E3779B9, 0xBB67AE85)
SCRAMBLING_KEY = 0x02461E29_3EC8F720
LEAST_UNIFORM = 1e-7

BLOCKS_PER_OUTPUT = 256
"""How far a generator moves on for each number that an op draws."""


class Philox(NamedTuple):
    key: int
    """64 bits."""
    counter: int
    """128 bits."""

    @classmethod
    def seeded(cls, first: int, second: int) -> "Philox":
        """That of a stateful op."""
        return cls(first & _LONG, (second & _LONG) << 64)

    @classmethod
    def scrambled(cls, first: int, second: int) -> "Philox":
        """That of a stateless op."""
        words = cls(SCRAMBLING_KEY, first & _LONG | (second & _LONG) << 64).words(4).tolist()
        return cls.seeded(words[0] | words[1] << 32, words[2] | words[3] << 32)

    def skipping(self, blocks: int) -> "Philox":
        return Philox(self.key, (self.counter + blocks) % (1 << 128))

    def words(self, count: int) -> Array:
        allowed_shape([count])
        return self.blocks(np.arange(-(-count // 4), dtype=np.uint64)).ravel()[:count]

    def blocks(self, offsets: Array) -> Array:
        """Four words for each offset from the counter, each in a 64-bit integer."""
        low = offsets + np.uint64(self.counter & _LONG)
        high = (low < offsets).astype(np.uint64) + np.uint64(self.counter >> 64)
        a, b, c, d = low & _WORD, low >> 32, high & _WORD, high >> 32
        keys = [self.key & _WORD, self.key >> 32]
        for _ in range(ROUNDS):
            left, right = a * MULTIPLIERS[0], c * MULTIPLIERS[1]
            a, b, c, d = right >> 32 ^ b ^ keys[0], right & _WORD, left >> 32 ^ d ^ keys[1], left & _WORD
            keys = [(key + step) & _WORD for key, step in zip(keys, KEY_STEPS, strict=True)]
        return np.stack([a, b, c, d], axis=-1)


def _words_each(dtype: np.dtype) -> int:
    return 2 if dtype.itemsize == 8 else 1


def _fractions(words: Array, dtype: np.dtype) -> Array:
    """In [0, 1), from as many low bits as the type has in its mantissa."""
    bits = {"float64": 52, "float32": 23, "float16": 10, "bfloat16": 7}[dtype.name]
    if dtype.itemsize == 8:
        words = words[..., 0::2] << 32 | words[..., 1::2]
    fractions: Array = (words & ((1 << bits) - 1)) / (1 << bits)
    return fractions.astype(dtype)


def uniform(generator: Philox, count: int, dtype: np.dtype) -> Array:
    return _fractions(generator.words(count * _words_each(dtype)), dtype)


def full_integers(generator: Philox, count: int, dtype: np.dtype) -> Array:
    """As many random bits as the type has, in unsigned 64-bit integers."""
    words = generator.words(count * _words_each(dtype))
    return words[0::2] | words[1::2] << 32 if dtype.itemsize == 8 else words


def _box_muller(words: Array, dtype: np.dtype) -> Array:
    wide = np.dtype(np.float64 if dtype.itemsize == 8 else np.float32)
    fractions = _fractions(words, wide)
    radius = np.sqrt(-2 * np.log(np.maximum(fractions[..., 0::2], LEAST_UNIFORM)))
    angle = 2 * math.pi * fractions[..., 1::2]
    return np.stack([radius * np.sin(angle), radius * np.cos(angle)], axis=-1).reshape(fractions.shape)


def normal(generator: Philox, count: int, dtype: np.dtype) -> Array:
    return _box_muller(generator.words((count + count % 2) * _words_each(dtype)), dtype)[:count]


def truncated_normal(generator: Philox, count: int, dtype: np.dtype) -> Array:
    """Each group of outputs has a stretch of the stream to itself, and takes its first normals within 2."""
    size = 4 // _words_each(dtype)
    groups, tried = -(-count // size), 4 * _words_each(dtype)
    allowed_shape([groups, tried, 4])
    starts = np.arange(groups, dtype=np.uint64) * (size * BLOCKS_PER_OUTPUT // 4)
    words = generator.blocks(starts[:, None] + np.arange(tried, dtype=np.uint64))
    values = _box_muller(words.reshape(groups, 4 * tried), dtype)
    first = np.argsort(np.abs(values) >= 2, axis=1, kind="stable")[:, :size]
    return np.take_along_axis(values, first, axis=1).ravel()[:count]
