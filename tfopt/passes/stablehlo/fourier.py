"""Fourier transforms as products with matrices."""

import math

import numpy as np

from tfopt.dialects.stablehlo.settings import setting
from tfopt.ir import Value
from tfopt.opdefs import OpView
from tfopt.passes.legalize.formulas.traced import Traced, where

_LONGEST_TRANSFORM = 4096
"""Its matrices have as many rows and columns."""
_Parts = tuple[Traced, Traced]
"""The real part and the imaginary one."""


def _parts(x: Traced) -> _Parts:
    if joined := x.value.defined_by("stablehlo.complex"):
        return x.new(joined.operands[0]), x.new(joined.operands[1])
    return x.real(), x.imag()


def _waves(beside: Traced, length: int, inputs: int, outputs: int, sign: int) -> _Parts:
    """cos and sin of sign * 2 pi j k / length. They are computed when the program runs, to keep it small."""
    shape = inputs, outputs
    steps = (beside.iota(shape, 0) * beside.iota(shape, 1)).remainder(length)
    angles = where(steps * 2 > length, steps - length, steps).astype(beside.element) * (
        sign * 2 * math.pi / length
    )
    return angles.cosine(), angles.sine()


def _transformed(parts: _Parts, axis: int, sign: int) -> _Parts:
    real, imaginary = (each.move_axis(axis, -1) for each in parts)
    length = real.shape[-1]
    cosine, sine = _waves(real, length, length, length, sign)
    real, imaginary = real @ cosine - imaginary @ sine, real @ sine + imaginary @ cosine
    return real.move_axis(-1, axis), imaginary.move_axis(-1, axis)


def fourier_transform(op: OpView, x: Traced) -> Traced | Value | None:
    """Products with matrices of waves. IREE has a transform only of reals, and only for powers of two."""
    kind, lengths = setting(op, "fft_type"), setting(op, "fft_length")
    if max(lengths) > _LONGEST_TRANSFORM or not all(x.shape):
        return None
    last, half, sign = lengths[-1], lengths[-1] // 2 + 1, 1 if kind.startswith("I") else -1
    if kind == "RFFT":
        cosine, sine = _waves(x, last, last, half, sign)
        parts = x @ cosine, x @ sine
    else:
        parts = _parts(x)
    for axis in range(-len(lengths), -1 if "R" in kind else 0):
        parts = _transformed(parts, axis, sign)
    real, imaginary = (each / math.prod(lengths) if sign > 0 else each for each in parts)
    if kind != "IRFFT":
        return real.complex(imaginary)
    cosine, sine = _waves(real, last, half, last, sign)
    counts = real.constant(np.where(2 * np.arange(half) % last == 0, 1, 2))
    return (real * counts) @ cosine - (imaginary * counts) @ sine
