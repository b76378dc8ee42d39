"""Ops on sizes that turn out to be known take their static forms, and neighbouring moves merge."""

from typing import Any

from tfopt.dialects.mhlo import MHLO
from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.dialects.stablehlo.settings import mnemonic_of, setting
from tfopt.inference.rules import infer_result_types
from tfopt.ir import Operation, Type, Value
from tfopt.opdefs import OpView, Refusal
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome


def _static_type(op: Operation) -> Type | None:
    """The result's type, if it or the op's operands tell all sizes, and those agree."""
    try:
        (inferred,) = infer_result_types(op) or op.result_types
    except Refusal:
        return None
    if not shapes_compatible(inferred.shape, op.result.type.shape):
        return None
    return next((type for type in (op.result.type, inferred) if type.size is not None), None)


def _static_form(
    op: Operation, rewriter: Rewriter, name: str, *operands: Value, **named: Any
) -> Value | None:
    type = _static_type(op)
    if type is None or any(operand.type.size is None for operand in operands):
        return None
    hlo = HloBuilder(MHLO, rewriter.before(op))
    result = hlo.value(name, *operands, type=type, **named)
    return result if type is op.result.type else hlo.tensor.cast(result, type=op.result.type)


@MHLO.rewrite("dynamic_broadcast_in_dim dynamic_iota dynamic_reshape")
def hlo_with_known_shape(op: Operation, rewriter: Rewriter) -> Outcome:
    """dynamic_f(x, shape)  =>  f(x), when the sizes of x and of the result are known"""
    named = {key: op.attr(key) for key in ("broadcast_dimensions", "iota_dimension")}
    return _static_form(op, rewriter, mnemonic_of(op).removeprefix("dynamic_"), *op.operands[:-1], **named)


@MHLO.rewrite("real_dynamic_slice dynamic_pad")
def hlo_with_constant_bounds(op: Operation, rewriter: Rewriter) -> Outcome:
    """real_dynamic_slice(x, constants)  =>  slice(x), and likewise for a pad"""
    vectors = [OpView(op).numbers(position) for position in (-3, -2, -1)]
    if None in vectors:
        return None
    if op.name == "mhlo.dynamic_pad":
        name, keys = "pad", ("edge_padding_low", "edge_padding_high", "interior_padding")
    else:
        name, keys = "slice", ("start_indices", "limit_indices", "strides")
    return _static_form(op, rewriter, name, *op.operands[:-3], **dict(zip(keys, vectors, strict=True)))


@MHLO.rewrite("dynamic_gather")
def hlo_gather_of_constant_sizes(op: Operation, rewriter: Rewriter) -> Outcome:
    """dynamic_gather(x, indices, constant)  =>  gather(x, indices)"""
    sizes = OpView(op).numbers("slice_sizes")
    if sizes is None:
        return None
    return _static_form(op, rewriter, "gather", *op.operands[:2], attributes=op.attributes, slice_sizes=sizes)


@MHLO.rewrite("dynamic_slice")
def hlo_slice_at_constants(op: Operation, rewriter: Rewriter) -> Outcome:
    """dynamic_slice(x, constants)  =>  slice(x), from where those are clamped to"""
    x, sizes = op.operands[0], setting(op, "slice_sizes")
    known = [
        start for position in range(len(sizes)) if (start := OpView(op).number(position + 1)) is not None
    ]
    shape = x.type.static_shape
    if shape is None or len(known) < len(sizes):
        return None
    starts = [
        min(max(start, 0), whole - size) for start, whole, size in zip(known, shape, sizes, strict=True)
    ]
    limits = [start + size for start, size in zip(starts, sizes, strict=True)]
    return _static_form(
        op, rewriter, "slice", x, start_indices=starts, limit_indices=limits, strides=[1] * len(sizes)
    )


@MHLO.rewrite("reshape")
def hlo_reshape_of_reshape(op: Operation, rewriter: Rewriter) -> Outcome:
    """reshape(reshape(x))  =>  reshape(x)"""
    inner = op.operands[0].defined_by("mhlo.reshape")
    return rewriter.create(op.name, *inner.operands) if inner else None


@MHLO.rewrite("transpose")
def hlo_transpose_of_transpose(op: Operation, rewriter: Rewriter) -> Outcome:
    """transpose(transpose(x, p), q)  =>  transpose(x, p[q])"""
    inner = op.operands[0].defined_by("mhlo.transpose")
    if inner is None:
        return None
    first = setting(inner, "permutation")
    permutation = [first[axis] for axis in setting(op, "permutation")]
    return HloBuilder(MHLO, rewriter.before(op)).transpose(
        *inner.operands, type=op.result.type, permutation=permutation
    )
