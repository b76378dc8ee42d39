"""Special functions, which StableHLO lacks.

Where a polynomial stands in for one, it is the Chebyshev interpolant of Python's own function, of a degree
that reaches the precision of the type.
"""

import math
from collections.abc import Callable
from functools import cache, wraps
from statistics import NormalDist

import numpy as np

from tfopt.dialects.tf.kernels.special import BERNOULLI
from tfopt.ir import F64, FloatType
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.formulas.table import TracedLowering, as_lowering, formula, widened
from tfopt.passes.legalize.formulas.traced import Traced, where
from tfopt.passes.legalize.tables import PORTABLE

CHLO_FORMULAS: dict[str, TracedLowering] = {}
"""For the `chlo` ops of the same functions."""

_Real = Callable[[float], float]
_Function = Callable[..., Traced]

_STIRLING_FROM = 10


def _of_reals(tf_name: str | None, chlo_name: str = "") -> Callable[[_Function], _Function]:
    """With no `tf_name`, the tf op comes here as a `chlo` op, once its operands are broadcast."""

    def add(function: _Function) -> _Function:
        @wraps(function)
        def in_floats(op: OpView, x: Traced, *others: Traced) -> Traced:
            require(isinstance(x.element, FloatType), "is lowered only for real numbers")
            return function(*map(widened, (x, *others))).astype(x.element)

        if tf_name:
            formula(tf_name)(in_floats)
        if chlo_name:
            CHLO_FORMULAS[f"chlo.{chlo_name}"] = in_floats
            PORTABLE.on(f"chlo.{chlo_name}")(as_lowering(in_floats))
        return function

    return add


@cache
def _coefficients(function: _Real, low: float, high: float, degree: int) -> list[float]:
    series = np.polynomial.Chebyshev.interpolate(np.vectorize(function), degree, [low, high])
    return list(map(float, series.coef))


def _fitted(function: _Real, x: Traced, low: float, high: float, degrees: tuple[int, int]) -> Traced:
    """function(x) for x from low to high, by Clenshaw's recurrence. `degrees` are for 32 and 64 bits."""
    first, *middle, last = _coefficients(function, low, high, degrees[x.element is F64])
    doubled = (x.clip(low, high) - (low + high) / 2) * (4 / (high - low))
    current, previous = x.full(last, x.shape), x.full(0, x.shape)
    for coefficient in reversed(middle):
        current, previous = doubled * current - previous + coefficient, current
    return doubled * 0.5 * current - previous + first


# The error function


def _erf_over_x(square: float) -> float:
    return math.erf(math.sqrt(square)) / math.sqrt(square)


def _scaled_erfc(t: float) -> float:
    x = 2 / t - 2
    return math.erfc(x) * math.exp(x * x) / t


def _erfc_of_positive(x: Traced) -> Traced:
    """t * exp(-x^2) * p(t), with t = 2 / (2 + x). Past 26, the result underflows anyway."""
    t = 2 / (2 + x)
    return t * (-x * x).exponential() * _fitted(_scaled_erfc, t, 2 / (2 + 26), 1, (10, 24))


@_of_reals("Erfc", "erfc")
def erfc(x: Traced) -> Traced:
    tail = _erfc_of_positive(abs(x))
    return where(x < 0, 2 - tail, tail)


@_of_reals("Erf", "erf")
def erf(x: Traced) -> Traced:
    """x * p(x^2) near 0, and 1 - erfc(x) elsewhere"""
    near = x * _fitted(_erf_over_x, x * x, 0, 1, (6, 12))
    return where(abs(x) < 1, near, x.sign() * (1 - _erfc_of_positive(abs(x))))


def _inverse_erf_over_x(depth: float) -> float:
    """`depth` is sqrt(-log(1 - x^2))."""
    x = math.sqrt(-math.expm1(-depth * depth))
    tail = math.exp(-depth * depth) / (1 + x) / 2 if x > 0.5 else (1 - x) / 2
    return -NormalDist().inv_cdf(tail) / math.sqrt(2) / x


def _inverse_erf(x: Traced, depth_squared: Traced) -> Traced:
    """A fit for the middle, and one for the tails."""
    depth, deepest = depth_squared.sqrt(), 27 if x.element is F64 else 10
    middle = _fitted(_inverse_erf_over_x, depth, 0, 3, (18, 44))
    tails = _fitted(_inverse_erf_over_x, depth, 3, deepest, (10, 44))
    return x * where(depth < 3, middle, where(depth.equals(math.inf), math.inf, tails))


@_of_reals("Erfinv", "erf_inv")
def inverse_erf(x: Traced) -> Traced:
    return _inverse_erf(x, where(abs(x) < 0.5, -(-x * x).log_plus_one(), -((1 - x) * (1 + x)).log()))


@_of_reals("Ndtri")
def normal_quantile(p: Traced) -> Traced:
    """sqrt(2) * erfinv(2p - 1)"""
    return _inverse_erf(2 * p - 1, (-(4 * p * (1 - p)).log()).maximum(0)) * math.sqrt(2)


# Hyperbolic functions


def _half_exponential(x: Traced) -> Traced:
    """exp(x) / 2, also where exp(x) itself overflows"""
    return where(x < 80, x.exponential() * 0.5, (x - math.log(2)).exponential())


@_of_reals("Sinh", "sinh")
def hyperbolic_sine(x: Traced) -> Traced:
    step = x.exponential_minus_one()
    return where(abs(x) < 1, (step + step / (step + 1)) * 0.5, _half_exponential(x) - _half_exponential(-x))


@_of_reals("Cosh", "cosh")
def hyperbolic_cosine(x: Traced) -> Traced:
    return _half_exponential(x) + _half_exponential(-x)


@_of_reals("Asinh", "asinh")
def area_sine(x: Traced) -> Traced:
    """log(x + sqrt(x^2 + 1)), without cancellation or overflow"""
    size = abs(x)
    near = (size + size * size / (1 + (1 + size * size).sqrt())).log_plus_one()
    return x.sign() * where(size < 1e9, near, size.log() + math.log(2))


@_of_reals("Acosh", "acosh")
def area_cosine(x: Traced) -> Traced:
    """log(x + sqrt(x^2 - 1)), without cancellation or overflow"""
    root = (x - 1).sqrt()
    return where(x < 1e9, (root * (root + (x + 1).sqrt())).log_plus_one(), x.log() + math.log(2))


# The gamma function


def _series(inverse_square: Traced, coefficients: list[float]) -> Traced:
    total = inverse_square.full(coefficients[-1], inverse_square.shape)
    for each in reversed(coefficients[:-1]):
        total = total * inverse_square + each
    return total


def _angle(x: Traced) -> Traced:
    """pi * x, less a multiple of pi"""
    return (x - x.round_nearest_even()) * math.pi


@_of_reals("Digamma", "digamma")
def digamma(x: Traced) -> Traced:
    """Stirling's series at x + 10, less 1 / x + ... + 1 / (x + 9)"""
    start = where(x < 0, 1 - x, x)
    far = start + _STIRLING_FROM
    inverse_square = 1 / (far * far)
    series = _series(inverse_square, [b / (2 * n) for n, b in enumerate(BERNOULLI, 1)])
    total = far.log() - 0.5 / far - series * inverse_square
    for step in range(_STIRLING_FROM):
        total = total - 1 / (start + step)
    reflected = where(x < 0, total - math.pi * _angle(x).cosine() / _angle(x).sine(), total)
    return where(x.equals(0), -math.inf, where((x < 0) & x.equals(x.floor()), math.nan, reflected))


def _log_gamma_over_roots(x: float) -> float:
    return math.lgamma(x) / ((x - 1) * (x - 2))


@_of_reals("Lgamma", "lgamma")
def log_gamma(x: Traced) -> Traced:
    """A fit from 1 to 10, which keeps the two roots exact, and Stirling's series from there on."""
    start = where(x < 0, 1 - x, x)
    moved = where(start < 1, start + 1, start)
    near = _fitted(_log_gamma_over_roots, moved, 1, _STIRLING_FROM, (22, 52)) * (moved - 1) * (moved - 2)
    series = _series(1 / (start * start), [b / (2 * n * (2 * n - 1)) for n, b in enumerate(BERNOULLI, 1)])
    far = (start - 0.5) * (start.log() - 1) + (math.log(2 * math.pi) - 1) / 2 + series / start
    total = where(start < _STIRLING_FROM, where(start < 1, near - start.log(), near), far)
    reflected = where(x < 0, math.log(math.pi) - abs(_angle(x).sine()).log() - total, total)
    return where(abs(x).equals(math.inf), math.inf, reflected)


# The zeta function


def _zeta_of_positive(s: Traced, q: Traced) -> Traced:
    """The first ten terms, and the Euler-Maclaurin formula for the rest."""
    far = q + _STIRLING_FROM
    rest, rising = far / (s - 1) + 0.5, s / far
    for n, b in enumerate(BERNOULLI, 1):
        rest = rest + rising * (b / math.factorial(2 * n))
        rising = rising * (s + (2 * n - 1)) / far * (s + 2 * n) / far
    weight = far.power(-s)
    total = where(weight > 0, weight * rest, 0)
    for step in reversed(range(_STIRLING_FROM)):
        total = total + (q + step).power(-s)
    return total


def _sign_of_power(n: Traced) -> Traced:
    """(-1)^n"""
    return 1 - 2 * abs(n).remainder(2)


@_of_reals(None, "zeta")
def zeta(s: Traced, q: Traced) -> Traced:
    """The sum of (q + k)^-s. Its terms of negative q + k are a difference of two sums of positive ones."""
    fraction = q - q.floor()
    negative = _zeta_of_positive(s, 1 - fraction) - _zeta_of_positive(s, 1 - q)
    total = _zeta_of_positive(s, where(q > 0, q, fraction)) + where(q > 0, 0, _sign_of_power(s) * negative)
    at_pole = where(s.remainder(2).equals(0), s.full(math.inf, s.shape), math.nan)
    total = where(
        q > 0, total, where(fraction.equals(0), at_pole, where(s.equals(s.floor()), total, math.nan))
    )
    return where(s > 1, total, where(s.equals(1), s.full(math.inf, s.shape), math.nan))


@_of_reals(None, "polygamma")
def polygamma(n: Traced, x: Traced) -> Traced:
    """(-1)^(n + 1) * n! * zeta(n + 1, x), and digamma(x) for n = 0"""
    derivative = -_sign_of_power(n) * log_gamma(n + 1).exponential() * zeta(n + 1, x)
    first = where(x.equals(0), math.nan, digamma(x))
    return where((n >= 0) & n.equals(n.floor()), where(n.equals(0), first, derivative), math.nan)
