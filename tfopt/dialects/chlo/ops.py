"""The types of CHLO ops."""

import re
from collections.abc import Sequence
from functools import reduce

from tfopt.dialects.chlo import CHLO
from tfopt.dialects.stablehlo.elementwise import BINARY, compared_element, complex_element, selected_element
from tfopt.dialects.stablehlo.ops import require_axes, verify_types
from tfopt.dialects.stablehlo.settings import setting
from tfopt.dialects.stablehlo.shaping import verify_constant
from tfopt.inference.algebra import Sizes, at_least, broadcast, replace, same_shape, size_at
from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.ir import (
    I32,
    ComplexType,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    Operation,
    Shape,
    TensorType,
    Type,
)
from tfopt.opdefs import OpView, Refusal, require

UNARY = (
    "acos acosh asin asinh atan atanh bessel_i1e conj cosh digamma erf erf_inv erfc "
    "is_inf is_neg_inf is_pos_inf lgamma sinh square tan"
)
SPECIAL_BINARY = "next_after polygamma zeta"
BROADCASTING = [f"broadcast_{name}" for name in f"{BINARY} {SPECIAL_BINARY} compare complex select".split()]

CHLO.verifier()(verify_types)
CHLO.verifier("constant")(verify_constant)
CHLO.on(RESULT_ELEMENTS, "broadcast_compare")(compared_element)
CHLO.on(RESULT_ELEMENTS, "broadcast_complex")(complex_element)
CHLO.on(RESULT_ELEMENTS, "broadcast_select")(selected_element)


@CHLO.shape(UNARY, SPECIAL_BINARY, "constant_like")
def elementwise_shape(op: OpView, *shapes: Shape) -> Shape:
    return same_shape(*shapes)


def broadcast_axes(op: OpView, rank: int, result_rank: int) -> Sequence[int]:
    """The result's axis for each axis of an operand of that rank."""
    axes = setting(op, "broadcast_dimensions")
    if axes is None or rank == result_rank:
        return range(result_rank - rank, result_rank)
    require(len(axes) == rank, f"requires {rank} broadcast_dimensions, but got {len(axes)}")
    require_axes(axes, result_rank, "broadcast_dimensions")
    return list(axes)


@CHLO.shape(*BROADCASTING)
def broadcasting_shape(op: OpView, *shapes: Shape) -> Shape:
    ranked = [shape for shape in shapes if shape is not None]
    if len(ranked) < len(shapes):
        return None
    rank = max(map(len, ranked))

    def lined_up(shape: Sizes) -> Shape:
        sizes = dict(zip(broadcast_axes(op, len(shape), rank), shape, strict=True))
        return tuple(sizes.get(axis, 1) for axis in range(rank))

    return reduce(broadcast, map(lined_up, ranked))


@CHLO.shape("top_k")
def top_k_shape(op: OpView, operand: Shape) -> list[Shape]:
    count, size = setting(op, "k"), size_at(at_least(operand, 1), -1)
    require(count >= 0 and (size is None or count <= size), f"cannot take {count} of {size} elements")
    return [replace(operand, -1, count)] * 2


@CHLO.on(RESULT_ELEMENTS, "top_k")
def top_k_elements(op: OpView) -> list[Type]:
    return [op.element(0), I32]


@CHLO.on(RESULT_ELEMENTS, "constant_like")
def constant_like_element(op: OpView) -> list[Type]:
    return [scalar_of(op.operation).type.element]


def scalar_of(op: Operation) -> DenseAttr:
    """The value of a `constant_like`, as a tensor of rank 0."""
    match op.attr("value"):
        case IntegerAttr(bits, element) | FloatAttr(bits, element):
            return DenseAttr.from_bits(TensorType((), element), [bits])
        case OpaqueAttr(text, ComplexType() as element):
            decimal = r"(-?[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?)"
            if parts := re.fullmatch(rf"#complex\.number<:\w+ {decimal}, {decimal}>", text):
                return DenseAttr.of(TensorType((), element), [complex(float(parts[1]), float(parts[2]))])
    raise Refusal("requires a number as its value")
