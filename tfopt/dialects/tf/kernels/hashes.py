"""The string hashes of TensorFlow's that no library has."""

import struct
from collections.abc import Sequence

_MASK = (1 << 64) - 1
_MURMUR_FACTOR = 0xC6A4A7935BD1E995
_MURMUR_SEED = 0xDECAFCAFFE


def _words(data: bytes) -> tuple[list[int], int]:
    """The whole words of 64 bits, and the rest."""
    whole = len(data) // 8
    return list(struct.unpack_from(f"<{whole}Q", data)), int.from_bytes(data[8 * whole :], "little")


def murmur_hash(data: bytes) -> int:
    """MurmurHash64A, with TensorFlow's seed."""
    words, rest = _words(data)
    state = _MURMUR_SEED ^ len(data) * _MURMUR_FACTOR & _MASK
    for word in words:
        mixed = word * _MURMUR_FACTOR & _MASK
        state = (state ^ (mixed ^ mixed >> 47) * _MURMUR_FACTOR) * _MURMUR_FACTOR & _MASK
    if len(data) % 8:
        state = (state ^ rest) * _MURMUR_FACTOR & _MASK
    state = (state ^ state >> 47) * _MURMUR_FACTOR & _MASK
    return state ^ state >> 47


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 64 - bits) & _MASK


def _sip_rounds(count: int, a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    for first, second in [(13, 16), (17, 21)] * count:
        a, c = (a + b) & _MASK, (c + d) & _MASK
        a, b, c, d = c, _rotated(b, first) ^ a, _rotated(a, 32), _rotated(d, second) ^ c
    return a, b, c, d


def sip_hash(data: bytes, key: Sequence[int]) -> int:
    """SipHash-2-4."""
    constants = struct.unpack(">4Q", b"somepseudorandomlygeneratedbytes")
    a, b, c, d = (constant ^ key[at % 2] & _MASK for at, constant in enumerate(constants))
    words, rest = _words(data)
    for word in *words, rest | len(data) << 56 & _MASK:
        a, b, c, d = _sip_rounds(2, a, b, c, d ^ word)
        a ^= word
    a, b, c, d = _sip_rounds(4, a, b, c ^ 0xFF, d)
    return a ^ b ^ c ^ d
