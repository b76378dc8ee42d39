"""CHLO ops in terms of HLO ops. `EXPANSIONS` has a function for each op that has an expansion.

It builds through the `HloBuilder` that it is given, and returns what replaces the op's results; or None,
before it has built anything. No op with an unranked operand is expanded, and nor are the special functions
that take a long approximation. Both XLA and IREE take those as they are.
"""

import math
from collections.abc import Callable, Sequence
from functools import wraps

from tfopt.dialects.chlo.ops import (
    BROADCASTING,
    SPECIAL_BINARY,
    broadcast_axes,
    broadcasting_shape,
    scalar_of,
)
from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.dialects.stablehlo.settings import mnemonic_of, setting
from tfopt.ir import ComplexType, DenseAttr, ElementsAttr, FloatType, TensorType, Value
from tfopt.opdefs import OpView

Expansion = Callable[[OpView, HloBuilder], Value | Sequence[Value] | None]

EXPANSIONS: dict[str, Expansion] = {}


def _expands(*names: str, real_only: bool = False) -> Callable[[Expansion], Expansion]:
    def add(expansion: Expansion) -> Expansion:
        @wraps(expansion)
        def guarded(op: OpView, hlo: HloBuilder) -> Value | Sequence[Value] | None:
            if any(type.rank is None for type in (*op.operand_types, *op.result_types)):
                return None
            return None if real_only and not isinstance(op.element(0), FloatType) else expansion(op, hlo)

        EXPANSIONS.update({f"chlo.{name}": guarded for name in names})
        return expansion

    return add


@_expands(*BROADCASTING)
def broadcasting(op: OpView, hlo: HloBuilder) -> Value | None:
    """broadcast_f(x, y)  =>  f(broadcast(x), broadcast(y)); with unknown sizes, assuming that they fit"""
    shape = broadcasting_shape(op, *[type.shape for type in op.operand_types]) or ()
    ranks = [type.rank or 0 for type in op.operand_types]
    axes = [list(broadcast_axes(op, rank, len(shape))) for rank in ranks]
    if all(type.size is not None for type in op.operand_types):
        operands = [
            x if x.type.shape == shape else hlo.broadcast_in_dim(x, shape, each)
            for x, each in zip(op.operands, axes, strict=True)
        ]
        return _without_broadcast(op, hlo, operands)
    if any(each != list(range(len(shape) - len(each), len(shape))) for each in axes):
        return None

    def assumed(hlo: HloBuilder) -> Value:
        sizes = hlo.shape.broadcast(*map(hlo.shape.shape_of, op.operands))
        spread = [hlo.dynamic_broadcast_in_dim(x, sizes, op.result.type.shape or ()) for x in op.operands]
        return _without_broadcast(op, hlo, spread)

    return hlo.assuming(hlo.shape.cstr_broadcastable(*map(hlo.shape.shape_of, op.operands)), assumed)


def _without_broadcast(op: OpView, hlo: HloBuilder, operands: Sequence[Value]) -> Value:
    name = mnemonic_of(op).removeprefix("broadcast_")
    named = {key: setting(op, key) for key in ("comparison_direction", "compare_type")}
    builder = hlo.chlo if name in SPECIAL_BINARY.split() else hlo
    return builder.value(name, *operands, type=op.result.type, **named)


@_expands("constant")
def constant(op: OpView, hlo: HloBuilder) -> Value:
    return hlo.constant(op.attr("value", ElementsAttr))


@_expands("constant_like")
def constant_like(op: OpView, hlo: HloBuilder) -> Value:
    """constant_like(c, x)  =>  a splat, or c broadcast to the shape of x"""
    scalar, type = scalar_of(op.operation), op.result.type
    if type.size is not None:
        return hlo.constant(DenseAttr(TensorType(type.shape, type.element), scalar.data))
    return hlo.dynamic_broadcast_in_dim(
        hlo.constant(scalar), hlo.shape.shape_of(op["operand"]), type.shape or ()
    )


@_expands("erf", "top_k")
def in_mhlo(op: OpView, hlo: HloBuilder) -> Sequence[Value] | None:
    """MHLO has these two as ops of its own. StableHLO does not."""
    if hlo.dialect.name != "mhlo":
        return None
    name = mnemonic_of(op).replace("_", "")
    return hlo.op(name, *op.operands, types=op.result_types, k=setting(op, "k")).results


@_expands("conj")
def conjugate(op: OpView, hlo: HloBuilder) -> Value:
    """conj(z)  =>  complex(real(z), -imag(z))"""
    z = op["operand"]
    return hlo.complex(hlo.real(z), hlo.negate(hlo.imag(z))) if isinstance(z.type.element, ComplexType) else z


@_expands("square")
def square(op: OpView, hlo: HloBuilder) -> Value:
    """square(x)  =>  x * x"""
    return hlo.multiply(op["operand"], op["operand"])


@_expands("tan", real_only=True)
def tangent(op: OpView, hlo: HloBuilder) -> Value:
    return hlo.tan(op["operand"])


@_expands("is_inf", "is_pos_inf", "is_neg_inf")
def is_infinite(op: OpView, hlo: HloBuilder) -> Value:
    """is_inf(x)  =>  |x| == inf"""
    x = hlo.abs(op["operand"]) if op.name == "chlo.is_inf" else op["operand"]
    return hlo.compare("EQ", x, -math.inf if op.name == "chlo.is_neg_inf" else math.inf)


def _other_side(hlo: HloBuilder, x: Value, one: Value) -> Value:
    """sqrt(1 - x^2), without cancellation"""
    return hlo.sqrt(hlo.multiply(hlo.subtract(one, x), hlo.add(one, x)))


@_expands("acos", real_only=True)
def arc_cosine(op: OpView, hlo: HloBuilder) -> Value:
    """acos(x)  =>  atan2(sqrt((1 - x)(1 + x)), x)"""
    x = op["operand"]
    return hlo.atan2(_other_side(hlo, x, hlo.like(1, x)), x)


@_expands("asin", real_only=True)
def arc_sine(op: OpView, hlo: HloBuilder) -> Value:
    """asin(x)  =>  atan2(x, sqrt((1 - x)(1 + x)))"""
    x = op["operand"]
    return hlo.atan2(x, _other_side(hlo, x, hlo.like(1, x)))


@_expands("atan", real_only=True)
def arc_tangent(op: OpView, hlo: HloBuilder) -> Value:
    """atan(x)  =>  atan2(x, 1)"""
    return hlo.atan2(op["operand"], 1)


@_expands("atanh", real_only=True)
def area_tangent(op: OpView, hlo: HloBuilder) -> Value:
    """atanh(x)  =>  (log1p(x) - log1p(-x)) / 2"""
    x = op["operand"]
    return hlo.multiply(hlo.subtract(hlo.log_plus_one(x), hlo.log_plus_one(hlo.negate(x))), 0.5)
