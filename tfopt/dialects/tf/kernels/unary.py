"""Element-wise functions of one operand."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels import special
from tfopt.dialects.tf.kernels.numbers import (
    elementwise,
    is_folding,
    is_integer,
    larger,
    precise,
    rounded,
    widened,
    working,
)
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allow_steps, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import OpView, require

SELU_SCALE = 1.0507009873554805
SELU_SCALED_ALPHA = 1.7580993408473768
_STEPS_IN_PYTHON = 1 << 10
"""What one element costs there."""


def _in_python(function: Callable[[float], float]) -> Callable[[Array], Array]:
    """For the functions that numpy lacks. TensorFlow's give NaN at the infinities, so those do not fold."""

    def apply(x: Array) -> Array:
        allow_steps(x.size, _STEPS_IN_PYTHON)
        require_certain(lambda: not np.isinf(x).any(), "an infinity")
        return np.fromiter(map(function, x.ravel().tolist()), np.float64).reshape(x.shape)

    return apply


def _of_reals(function: Callable[[Array], Any]) -> Callable[[Array], Any]:
    """Libraries differ on where complex functions are cut and on their infinities, so those do not fold."""

    def apply(x: Array) -> Any:
        require_certain(lambda: x.dtype.kind != "c", "complex numbers")
        return function(x)

    return apply


def _relu6(x: Array) -> Any:
    return np.minimum(larger(x, np.zeros_like(x)), 6) if is_folding() else x.clip(0, 6)


_ON_BITS: dict[str, Callable[..., Any]] = {
    "Abs": np.abs,
    "Neg": np.negative,
    "Conj": np.conj,
    "Real": np.real,
    "Imag": np.imag,
}
_EXACT: dict[str, Callable[..., Any]] = {
    "Sign": _of_reals(np.sign),
    "Square": np.square,
    "Sqrt": _of_reals(np.sqrt),
    "Floor": np.floor,
    "Ceil": np.ceil,
    "Rint Round": lambda x: x if is_integer(x) else np.rint(x),
    "IsFinite": np.isfinite,
    "IsInf": np.isinf,
    "IsNan": np.isnan,
    "Relu": lambda x: larger(x, np.zeros((), x.dtype)),
    "Relu6": _relu6,
}
_APPROXIMATE: dict[str, Callable[..., Any]] = {
    "Inv Reciprocal": np.reciprocal,
    "Exp": np.exp,
    "Expm1": np.expm1,
    "Log": np.log,
    "Log1p": np.log1p,
    "Sin": np.sin,
    "Cos": np.cos,
    "Tan": np.tan,
    "Asin": np.arcsin,
    "Acos": np.arccos,
    "Atan": np.arctan,
    "Sinh": np.sinh,
    "Cosh": np.cosh,
    "Tanh": np.tanh,
    "Asinh": np.arcsinh,
    "Acosh": np.arccosh,
    "Atanh": np.arctanh,
    "Erf": _in_python(math.erf),
    "Erfc": _in_python(math.erfc),
    "Erfinv": _in_python(special.erfinv),
    "Ndtri": _in_python(special.ndtri),
    "BesselI0e": lambda x: special.scaled_bessel(0, x),
    "BesselI1e": lambda x: special.scaled_bessel(1, x),
    "BesselI0": lambda x: special.scaled_bessel(0, x) * np.exp(np.abs(x)),
    "BesselI1": lambda x: special.scaled_bessel(1, x) * np.exp(np.abs(x)),
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "Softplus": lambda x: np.logaddexp(x, 0),
    "Softsign": lambda x: x / (np.abs(x) + 1),
    "Elu": lambda x: np.where(x < 0, np.expm1(x), x),
    "Selu": lambda x: np.where(x < 0, SELU_SCALED_ALPHA * np.expm1(x), SELU_SCALE * x),
}

for names, function in _ON_BITS.items():
    TF.kernel(names)(elementwise(function))
for names, function in _EXACT.items():
    TF.kernel(names)(elementwise(function, widened))
for names, function in _APPROXIMATE.items():
    TF.kernel(names)(inexact(elementwise(_of_reals(function), working)))
TF.kernel("Rsqrt")(inexact(elementwise(_of_reals(lambda x: 1 / np.sqrt(x)), widened)))


@TF.kernel("ComplexAbs")
@inexact
def magnitude(op: OpView, x: Array) -> Any:
    require(x.real.dtype == numpy_dtype(op.result.type.element), "requires a result as wide as a real part")
    return elementwise(np.abs, precise)(x)


@TF.kernel("LeakyRelu")
def leaky_relu(x: Array, *, alpha: float) -> Array:
    slope = widened(np.array(alpha, np.float32).astype(x.dtype))
    return np.where(widened(x) > 0, x, rounded(widened(x) * slope, x))


@TF.kernel("Lgamma Digamma")
@inexact
def of_gamma(op: OpView, x: Array) -> Any:
    """Libraries lose different digits to the reflection of negative numbers, and in 64 bits."""
    require_certain(lambda: x.dtype != np.float64 and (x > 0).all(), "64 bits, or numbers up to 0")
    return elementwise(_in_python(special.lgamma) if op.name == "tf.Lgamma" else special.digamma, precise)(x)


@TF.kernel("Angle")
@inexact
def angle(x: Array) -> Any:
    return np.angle(precise(x))


@TF.kernel("Bucketize")
def bucketize(x: Array, *, boundaries: list[float]) -> Any:
    require(boundaries == sorted(boundaries), "requires sorted boundaries")
    return np.searchsorted(
        np.array(boundaries, np.float32), x if x.dtype == np.float64 else x.astype(np.float32), "right"
    )


def _gelu(x: Array) -> Any:
    return 0.5 * x * (1 + _in_python(math.erf)(x / math.sqrt(2)))


def _approximate_gelu(x: Array) -> Any:
    return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


_BY_NAME: dict[str, Callable[..., Any]] = {
    name: function for names, function in (_ON_BITS | _EXACT | _APPROXIMATE).items() for name in names.split()
} | {
    "Rsqrt": lambda x: 1 / np.sqrt(x),
    "Identity": np.asarray,
    "GeluExact": _gelu,
    "GeluApproximate": _approximate_gelu,
}


def apply_named(name: str, x: Array) -> Array:
    """A function that a fused op names."""
    require_supported(name in _BY_NAME, f"the fused op {name}")
    return rounded(_BY_NAME[name](widened(x)), x)


@TF.kernel("_UnaryOpsComposition")
@inexact
def composition(x: Array, *, op_names: list[str]) -> Array:
    require_certain(lambda: False, "fused ops")
    for name in op_names:
        x = apply_named(name, x)
    return x
