"""TensorFlow's hashes of strings."""

import struct
from collections.abc import Sequence

_MASK = (1 << 64) - 1
_K0 = 0xC3A5C85C97CB3127
_K1 = 0xB492B66FBE98F273
_K2 = 0x9AE16A3B2F90404F
_MURMUR = 0xC6A4A7935BD1E995
_MURMUR_SEED = 0xDECAFCAFFE


def murmur_hash(data: bytes) -> int:
    """MurmurHash64A, with TensorFlow's seed."""
    state = (_MURMUR_SEED ^ len(data) * _MURMUR) & _MASK
    whole = len(data) // 8 * 8
    for at in range(0, whole, 8):
        state = (state ^ _fold(_word(data, at) * _MURMUR) * _MURMUR) * _MURMUR & _MASK
    if whole < len(data):
        state = (state ^ _word(data, whole)) * _MURMUR
    return _fold(_fold(state) * _MURMUR)


def fingerprint(data: bytes) -> int:
    """FarmHash's Fingerprint64, unsigned."""
    size = len(data)
    if size > 64:
        return _fingerprint_long(data)
    if size < 4:
        return _fingerprint_tiny(data)
    factor = _K2 + 2 * size
    if size < 8:
        return _mix(size + (_word(data, 0, 4) << 3), _word(data, -4, 4), factor)
    if size <= 16:
        first = _word(data, 0) + _K2
        last = _word(data, -8)
        return _mix(_rotate(last, 37) * factor + first, (_rotate(first, 25) + last) * factor, factor)
    a = _word(data, 0) * (_K1 if size <= 32 else _K2)
    b = _word(data, 8)
    c, d = _word(data, -8) * factor, _word(data, -16) * _K2
    y = _rotate(a + b, 43) + _rotate(c, 30) + d
    z = _mix(y, a + _rotate(b + _K2, 18) + c, factor)
    if size <= 32:
        return z
    e = _word(data, 16) * factor
    f = _word(data, 24)
    g, h = (y + _word(data, -32)) * factor, (z + _word(data, -24)) * factor
    return _mix(_rotate(e + f, 43) + _rotate(g, 30) + h, e + _rotate(f + a, 18) + g, factor)


def _fingerprint_tiny(data: bytes) -> int:
    if not data:
        return _K2
    y = data[0] + (data[len(data) // 2] << 8)
    z = len(data) + (data[-1] << 2)
    return _fold(y * _K2 ^ z * _K0) * _K2 & _MASK


def _fingerprint_long(data: bytes) -> int:
    seed = 81
    x = seed * _K2 + _word(data, 0)
    y = seed * _K1 + 113
    z = _fold(y * _K2 + 113) * _K2
    v = w = (0, 0)
    for at in [*range(0, (len(data) - 1) // 64 * 64, 64), -64]:
        factor, weight = _K1, 1
        if at < 0:  # the last block overlaps the one before, and is stirred differently
            factor = _K1 + ((z & 0xFF) << 1)
            weight = 9
            low = w[0] + (len(data) - 1) % 64
            v, w = (v[0] + low, v[1]), (v[0] + 2 * low, w[1])
        x = _rotate(x + y + v[0] + _word(data, at + 8), 37) * factor ^ w[1] * weight
        y = _rotate(y + v[1] + _word(data, at + 48), 42) * factor + v[0] * weight + _word(data, at + 40)
        z = _rotate(z + w[0], 33) * factor
        v = _stir(data, at, v[1] * factor, x + w[0])
        w = _stir(data, at + 32, z + w[1], y + _word(data, at + 16))
        x, z = z, x
    return _mix(_mix(v[0], w[0], factor) + _fold(y) * _K0 + z, _mix(v[1], w[1], factor) + x, factor)


def _stir(data: bytes, at: int, a: int, b: int) -> tuple[int, int]:
    """Two words from 32 bytes and two seeds."""
    first, second, third, last = (_word(data, at + offset) for offset in (0, 8, 16, 24))
    start = a + first
    total = start + second + third
    return (total + last) & _MASK, (_rotate(b + start + last, 21) + _rotate(total, 44) + start) & _MASK


def _mix(u: int, v: int, factor: int) -> int:
    return _fold((v ^ _fold((u ^ v) * factor)) * factor) * factor & _MASK


def _word(data: bytes, at: int, size: int = 8) -> int:
    """A little-endian number. A negative offset counts from the end."""
    return int.from_bytes(data[at : at + size or None], "little")


def _rotate(word: int, bits: int) -> int:
    word &= _MASK
    return (word >> bits | word << 64 - bits) & _MASK


def _fold(word: int) -> int:
    word &= _MASK
    return word ^ word >> 47


def _sip_rounds(count: int, a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    for first, second in [(13, 16), (17, 21)] * count:
        a, c = (a + b) & _MASK, (c + d) & _MASK
        a, b, c, d = c, _rotate(b, 64 - first) ^ a, _rotate(a, 32), _rotate(d, 64 - second) ^ c
    return a, b, c, d


def sip_hash(data: bytes, key: Sequence[int]) -> int:
    """SipHash-2-4."""
    constants = struct.unpack(">4Q", b"somepseudorandomlygeneratedbytes")
    a, b, c, d = (constant ^ key[at % 2] & _MASK for at, constant in enumerate(constants))
    whole = len(data) // 8 * 8
    words, rest = [_word(data, at) for at in range(0, whole, 8)], _word(data, whole)
    for word in *words, rest | len(data) << 56 & _MASK:
        a, b, c, d = _sip_rounds(2, a, b, c, d ^ word)
        a ^= word
    a, b, c, d = _sip_rounds(4, a, b, c ^ 0xFF, d)
    return a ^ b ^ c ^ d
