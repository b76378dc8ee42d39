"""Spell the ops that XLA or IREE refuses, or gets wrong, with `stablehlo` ops that both take.

    %0 = chlo.erf %x      =>      a polynomial in %x

Those are the special functions of `chlo`, a `fft` of up to 4096 points, and a `scatter` whose indices may be
out of range. An op with an unknown size stays. A strided slice is copied before it is reversed or
gathered from.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from operator import and_

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.dialects.stablehlo.settings import setting
from tfopt.ir import I32, I64, Builder, Operation, Region, Value
from tfopt.opdefs import OpView, Refusal
from tfopt.passes.legalize.formulas.special import CHLO_FORMULAS
from tfopt.passes.legalize.formulas.table import TracedLowering, as_lowering
from tfopt.passes.legalize.formulas.traced import Traced, concatenate, where
from tfopt.passes.legalize.lowerings.reductions import comes_first
from tfopt.passes.stablehlo.fourier import fourier_transform


def run(module: Operation) -> bool:
    formulas: dict[str, TracedLowering] = {
        "stablehlo.scatter": scatter_in_range,
        "stablehlo.fft": fourier_transform,
    }
    formulas |= {"chlo.top_k": top_k, **CHLO_FORMULAS}
    found = module.walk(*formulas)
    for op in found:
        with suppress(Refusal):
            values = as_lowering(formulas[op.name])(OpView(op), HloBuilder(STABLEHLO, Builder.before(op)))
            if values is not None:
                op.replace_with(values)
    gathering = module.walk("stablehlo.reverse", "stablehlo.gather")
    for op in gathering:
        if _is_slice_with_gaps(op.operands[0]):
            copy = Builder.before(op).value(
                "stablehlo.optimization_barrier", op.operands[:1], op.operand_types[0]
            )
            op.set_operand(0, copy)
    return bool(found or gathering)


def _is_slice_with_gaps(value: Value) -> bool:
    """Whether neighbours lie apart in the tensor that it is cut from. IREE cannot gather from such a view."""
    while reshape := value.defined_by("stablehlo.reshape"):
        value = reshape.operands[0]
    cut = value.defined_by("stablehlo.slice", "stablehlo.dynamic_slice")
    if cut is None or not value.type.shape or value.type.size == 1:
        return False
    is_column = value.type.shape[-1] == 1 and (cut.operand_types[0].shape or ())[-1:] != (1,)
    return is_column or (cut.name == "stablehlo.slice" and setting(cut, "strides")[-1] > 1)


def top_k(op: OpView, x: Traced) -> Sequence[Traced]:
    """The start of a stable sort."""
    ordered = x.hlo.sort([x.value, x.iota(x.shape, -1).value], x.rank - 1, comes_first)
    return [x.new(each).along(-1, slice(setting(op, "k"))) for each in ordered]


def scatter_in_range(op: OpView, x: Traced, *rest: Traced) -> Traced | None:
    """An update that is out of range goes to a spare row, which is then cut off."""
    numbers = setting(op, "scatter_dimension_numbers")
    axes = numbers["scatter_dims_to_operand_dims"]
    if len(rest) != 2 or not axes or not set(axes) <= set(numbers["inserted_window_dims"]):
        return None
    indices, updates = rest
    if not all(updates.shape):
        return x
    axis = numbers["index_vector_dim"]
    vectors = (indices.expand(axis) if axis == indices.rank else indices).astype(
        I64 if indices.element is not I32 else I32
    )
    columns = [vectors.along(axis, slice(at, at + 1)) for at in range(len(axes))]
    fits = reduce(and_, ((each >= 0) & (each < x.shape[at]) for each, at in zip(columns, axes, strict=True)))
    spare = [x.shape[axes[0]], *[0] * (len(axes) - 1)]
    safe = concatenate([where(fits, each, other) for each, other in zip(columns, spare, strict=True)], axis)
    wider = x.pad_axis(axes[0], 0, 1)
    body = Region(op.operation.regions[0].take_blocks())
    scattered = x.hlo.op(
        "scatter",
        wider.value,
        safe.value,
        updates.value,
        count=1,
        regions=[body],
        scatter_dimension_numbers=numbers,
    )
    return x.new(scattered.result).along(axes[0], slice(-1))
