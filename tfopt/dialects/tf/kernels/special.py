"""The special functions that numpy lacks, in 64 bits. Outside its domain each gives NaN."""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels.numbers import precise
from tfopt.interpreter.policy import require_supported
from tfopt.ir.arrays import Array

_TERMS = 2000
"""Series and continued fractions stop here if they have not converged."""
BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6)
"""The numbers B2, B4 and so on, of Stirling's series."""
_SHIFT = 12
"""Recurrences take an argument this far out, to where asymptotic series are exact."""


def ndtri(p: float) -> float:
    if 0 < p < 1:
        return NormalDist().inv_cdf(p)
    return {0.0: -math.inf, 1.0: math.inf}.get(p, math.nan)


def erfinv(y: float) -> float:
    if abs(y) < 1e-4:
        return math.sqrt(math.pi) / 2 * y * (1 + math.pi / 12 * y * y)
    return math.copysign(ndtri((1 - abs(y)) / 2) / math.sqrt(2), y)


def lgamma(x: float) -> float:
    try:
        return math.lgamma(x)
    except (ValueError, OverflowError):
        return math.inf


def digamma(x: Array) -> Any:
    x = precise(x)
    positive = np.where(x > 0, x, 1 - x)
    far = positive + _SHIFT
    result = np.log(far) - 0.5 / far - sum(1 / (positive + step) for step in range(_SHIFT))
    result -= sum(number / (2 * k * far ** (2 * k)) for k, number in enumerate(BERNOULLI, 1))
    reflected = np.where(x == np.floor(x), np.nan, result - np.pi / np.tan(np.pi * (x - np.rint(x))))
    return np.select([x > 0, x == 0], [result, -np.inf], reflected)


def zeta(x: Array, q: Array) -> Any:
    """Hurwitz's, by the formula of Euler and Maclaurin."""
    lowest = float(np.min(q, initial=0, where=np.isfinite(q)))
    require_supported(lowest > -_TERMS, f"q below {-_TERMS}")
    steps = _SHIFT - math.floor(lowest)
    far = q + steps
    result = sum((q + step) ** -x for step in range(steps)) + far ** (1 - x) / (x - 1) + far**-x / 2
    term = x * far ** (-x - 1) / 2
    for k, number in enumerate(BERNOULLI, 1):
        result = result + number * term
        term = term * (x + 2 * k - 1) * (x + 2 * k) / (far**2 * (2 * k + 1) * (2 * k + 2))
    is_pole = (q <= 0) & (q == np.floor(q))
    cases = [x == 1, x < 1, is_pole & (x % 2 == 0), is_pole | (q <= 0) & (x != np.floor(x))]
    return np.select(cases, [np.inf, np.nan, np.inf, np.nan], result)


def polygamma(n: Array, x: Array) -> Any:
    derivative = (-1) ** (n + 1) * np.exp(_lgamma(n + 1)) * zeta(n + 1, x)
    is_undefined = (n != np.floor(n)) | (n < 0) | (n == 0) & (x == 0)
    return np.select([is_undefined, n == 0], [np.nan, digamma(x)], derivative)


def scaled_bessel(order: int, x: Array) -> Any:
    """I(x) / exp(|x|): by its power series near 0, and by its asymptotic series from 20 on."""
    size = np.abs(precise(x))
    term = near = (size / 2) ** order
    for k in range(1, 50):
        term = term * size**2 / (4 * k * (k + order))
        near = near + term
    term = far = 1 / np.sqrt(2 * np.pi * size)
    for k in range(1, 25):
        term = term * ((2 * k - 1) ** 2 - 4 * order**2) / (8 * k * size)
        far = far + term
    return np.where(size < 20, near * np.exp(-size), far) * np.sign(x) ** order


def _lgamma(x: Array) -> Any:
    return np.vectorize(lgamma, [float])(x)


def _continued_fraction(first: Array, terms: Callable[[int], tuple[Any, Any]]) -> Any:
    """first + a1 / (b1 + a2 / (b2 + ...)), by Lentz's method."""
    value = upper = np.where(first == 0, 1e-300, first)
    lower = np.zeros_like(value)
    for k in range(1, _TERMS):
        a, b = terms(k)
        upper, lower = b + a / upper + 1e-300, 1 / (b + a * lower + 1e-300)
        value = value * upper * lower
        if not (np.abs(upper * lower - 1) > 1e-15).any():
            break
    return value


def incomplete_gammas(a: Array, x: Array) -> tuple[Any, Any]:
    """The lower and the upper one, regularized. Only the smaller is computed, since the other is the rest."""
    is_valid, is_near = (a > 0) & (x >= 0), x < a + 1
    near, far = np.where(is_valid & is_near, x, 0), np.where(is_valid & ~is_near, x, np.nan)
    scale = np.exp(a * np.log(x) - x - _lgamma(a))
    lower = scale / _continued_fraction(
        a + near * 0, lambda k: (near * (-(a + k // 2) if k % 2 else k // 2), a + k)
    )
    upper = scale / _continued_fraction(far + 1 - a, lambda k: (k * (a - k), far + 2 * k + 1 - a))
    upper = np.where(np.isinf(x), 0, upper)
    pair = np.where(is_near, lower, 1 - upper), np.where(is_near, 1 - lower, upper)
    return np.where(x == 0, 0, np.where(is_valid, pair[0], np.nan)), np.where(is_valid, pair[1], np.nan)


def incomplete_beta(a: Array, b: Array, x: Array) -> Any:
    is_valid = (a > 0) & (b > 0) & (x >= 0) & (x <= 1)
    is_mirrored = x > (a + 1) / (a + b + 2)
    a, b = np.where(is_mirrored, b, a), np.where(is_mirrored, a, b)
    x = np.where(is_valid, np.where(is_mirrored, 1 - x, x), np.nan)

    def terms(k: int) -> tuple[Any, int]:
        m = k // 2
        return (-(a + m) * (a + b + m) if k % 2 else m * (b - m)) * x / ((a + k - 1) * (a + k)), 1

    scale = np.exp(_lgamma(a + b) - _lgamma(a) - _lgamma(b) + a * np.log(x) + b * np.log1p(-x))
    result = scale / a / _continued_fraction(np.ones_like(x), terms)
    return np.where(is_mirrored, 1 - result, result)
