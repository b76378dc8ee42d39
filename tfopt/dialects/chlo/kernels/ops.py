"""A broadcasting op runs as its HLO op does. The special functions are those of the `tf` kernels."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tfopt.dialects.chlo import CHLO
from tfopt.dialects.chlo.ops import BROADCASTING, broadcast_axes, scalar_of
from tfopt.dialects.stablehlo.kernels.arrays import checked_shape, lined_up
from tfopt.dialects.stablehlo.kernels.elementwise import total_order
from tfopt.dialects.stablehlo.settings import mnemonic_of, setting
from tfopt.dialects.tf.kernels import special
from tfopt.dialects.tf.kernels.numbers import elementwise, precise, widened
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import require_supported
from tfopt.ir.arrays import Array, to_array
from tfopt.opdefs import OpView
from tfopt.opdefs.dialect import KERNEL

_EXACT: dict[str, Callable[..., Any]] = {
    "conj": np.conj,
    "is_inf": np.isinf,
    "is_neg_inf": np.isneginf,
    "is_pos_inf": np.isposinf,
    "square": np.square,
}
_APPROXIMATE: dict[str, Callable[..., Any]] = {
    "acos": np.arccos,
    "acosh": np.arccosh,
    "asin": np.arcsin,
    "asinh": np.arcsinh,
    "atan": np.arctan,
    "atanh": np.arctanh,
    "bessel_i1e": lambda x: special.scaled_bessel(1, x),
    "cosh": np.cosh,
    "digamma": special.digamma,
    "erf": np.vectorize(math.erf, [float]),
    "erf_inv": np.vectorize(special.erfinv, [float]),
    "erfc": np.vectorize(math.erfc, [float]),
    "lgamma": np.vectorize(special.lgamma, [float]),
    "polygamma": special.polygamma,
    "sinh": np.sinh,
    "tan": np.tan,
    "zeta": special.zeta,
}

for name, function in _EXACT.items():
    CHLO.kernel(name)(elementwise(function, widened))
for name, function in _APPROXIMATE.items():
    CHLO.kernel(name)(inexact(elementwise(function, precise)))
CHLO.kernel("next_after")(elementwise(np.nextafter))


@CHLO.kernel(*BROADCASTING)
def broadcasting(op: OpView, *operands: Array) -> Any:
    rank, name = len(checked_shape(op, *operands)), mnemonic_of(op).removeprefix("broadcast_")
    arrays = [lined_up(x, broadcast_axes(op, x.ndim, rank), rank) for x in operands]
    kernel = KERNEL.find(f"stablehlo.{name}") or KERNEL.find(f"chlo.{name}")
    assert kernel is not None
    return kernel(op, *arrays) if name in ("compare", "complex") else kernel(*arrays)


@CHLO.kernel("constant_like")
def constant_like(op: OpView, x: Array) -> Array:
    return np.broadcast_to(to_array(scalar_of(op.operation)), x.shape)


@CHLO.kernel("top_k")
def top_k(op: OpView, x: Array, *, k: int) -> list[Array]:
    """Of equal elements, the earlier comes first."""
    checked_shape(op, x)
    require_supported(x.dtype.kind != "c", "complex numbers")
    keys = x if x.dtype.kind in "biu" else total_order(x)
    indices = np.argsort(~keys if setting(op, "largest", True) else keys, kind="stable")[..., :k]
    return [np.take_along_axis(x, indices, -1), indices]
