"""Element-wise functions of one operand."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.node import Node, require
from tfopt.dialects.tf.kernels.numbers import elementwise, is_integer, larger, precise, rounded, widened
from tfopt.ir.arrays import Array, numpy_dtype

KERNELS = KernelTable()

_SELU_SCALE = 1.0507009873554805
_SELU_SCALED_ALPHA = 1.7580993408473768
_MOST_IN_PYTHON = 1 << 22


def _in_python(function: Callable[[float], float]) -> Callable[[Array], Array]:
    """For the functions that numpy lacks. TensorFlow's give NaN at the infinities, so those do not fold."""

    def apply(x: Array) -> Array:
        require(x.size <= _MOST_IN_PYTHON and not np.isinf(x).any())
        return np.fromiter(map(function, x.flat), np.float64).reshape(x.shape)

    return apply


def _of_reals(function: Callable[[Array], Any]) -> Callable[[Array], Any]:
    """Libraries differ on where complex functions are cut and on their infinities, so those do not fold."""

    def apply(x: Array) -> Any:
        require(x.dtype.kind != "c")
        return function(x)

    return apply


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
    "Relu": lambda x: larger(x, np.zeros_like(x)),
    "Relu6": lambda x: np.minimum(larger(x, np.zeros_like(x)), 6),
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
    "Sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "Softplus": lambda x: np.logaddexp(x, 0),
    "Softsign": lambda x: x / (np.abs(x) + 1),
    "Elu": lambda x: np.where(x < 0, np.expm1(x), x),
    "Selu": lambda x: np.where(x < 0, _SELU_SCALED_ALPHA * np.expm1(x), _SELU_SCALE * x),
}

for names, function in _ON_BITS.items():
    KERNELS.on(names)(elementwise(function))
for names, function in _EXACT.items():
    KERNELS.on(names)(elementwise(function, widened))
for names, function in _APPROXIMATE.items():
    KERNELS.on(names, exact=False)(elementwise(_of_reals(function), precise))
KERNELS.on("Rsqrt", exact=False)(elementwise(_of_reals(lambda x: 1 / np.sqrt(x)), widened))


@KERNELS.on("ComplexAbs", exact=False)
def magnitude(node: Node, x: Array) -> Any:
    require(x.real.dtype == numpy_dtype(node["Tout"]))
    return elementwise(np.abs, precise)(node, x)


@KERNELS.on("LeakyRelu")
def leaky_relu(node: Node, x: Array) -> Array:
    alpha = widened(np.float32(node["alpha"]).astype(x.dtype))
    return np.where(widened(x) > 0, x, rounded(widened(x) * alpha, x))
