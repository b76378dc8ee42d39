"""Gathers and scatters."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.ops import (
    check_combiner,
    elements_in,
    for_each_axis,
    one_shape,
    require_axes,
)
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import Sizes, axis_in, length, same_size, spell
from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.ir import Operation, Type
from tfopt.opdefs import OpView, require
from tfopt.opdefs.verifier.hooks import ON_EXIT


class IndexLayout(NamedTuple):
    """The dimension numbers of a gather or of a scatter, which differ only in their names.

    The *slices* are a gather's result or a scatter's updates. Their `window_axes` run along the axes of the
    operand that are neither collapsed nor batching, and their other axes along those of the indices.
    """

    window_axes: Sequence[int]
    collapsed_axes: Sequence[int]
    operand_batching_axes: Sequence[int]
    indices_batching_axes: Sequence[int]
    indexed_axes: Sequence[int]
    vector_axis: int

    @classmethod
    def of(cls, numbers: Mapping[str, Any]) -> "IndexLayout":
        return cls(*numbers.values())

    def spanned_axes(self, rank: int) -> list[int]:
        """The operand's axis for each of the `window_axes`."""
        return [
            axis for axis in range(rank) if axis not in (*self.collapsed_axes, *self.operand_batching_axes)
        ]

    def slices_shape(self, operand: Sizes, indices: Sizes, window: Sizes) -> Sizes:
        """`window` has a size for each axis of the operand."""
        self._check(operand, indices)
        batch = [size for axis, size in enumerate(indices) if axis != self.vector_axis]
        require_axes(self.window_axes, len(batch) + len(self.window_axes), "window dimensions")
        for position, axis in zip(self.window_axes, self.spanned_axes(len(operand)), strict=True):
            batch.insert(position, window[axis])
        return tuple(batch)

    def _check(self, operand: Sizes, indices: Sizes) -> None:
        rank, batching = len(operand), self.operand_batching_axes
        require_axes([self.vector_axis], len(indices) + 1, "index_vector_dim")
        require_axes([*self.collapsed_axes, *batching], rank, "collapsed and batching dimensions")
        require_axes([*self.indexed_axes, *batching], rank, "indexed and batching dimensions")
        require_axes(self.indices_batching_axes, len(indices), "batching dimensions of the indices")
        require(self.vector_axis not in self.indices_batching_axes, "cannot batch along index_vector_dim")
        require(list(self.window_axes) == sorted(self.window_axes), "requires sorted window dimensions")
        spanned = len(self.spanned_axes(rank))
        require(
            spanned == len(self.window_axes),
            f"requires {spanned} window dimensions, but got {len(self.window_axes)}",
        )
        require(
            len(batching) == len(self.indices_batching_axes),
            "requires as many batching dimensions on each side",
        )
        for ours, theirs in zip(batching, self.indices_batching_axes, strict=True):
            same_size(operand[ours], indices[theirs])
        depth = (*indices, 1)[self.vector_axis]
        require(
            depth in (None, len(self.indexed_axes)),
            f"indexes {len(self.indexed_axes)} dimensions by vectors of {depth}",
        )


def _require_inside(window: Sizes, operand: Sizes) -> None:
    fits = all(a is None or b is None or 0 <= a <= b for a, b in zip(window, operand, strict=True))
    require(fits, f"requires slices that fit in {spell(operand)}, but got {spell(window)}")


@STABLEHLO.shape("gather dynamic_gather")
def gather_shape(op: OpView, operand: Sizes, indices: Sizes, *sizes: Sizes) -> Sizes:
    layout = IndexLayout.of(setting(op, "dimension_numbers"))
    if sizes:
        same_size(length(sizes[0]), len(operand))
        window: Sizes = tuple(op.numbers(2) or [None] * len(operand))
    else:
        window = tuple(for_each_axis(op, "slice_sizes", len(operand), least=0))
    shape = layout.slices_shape(operand, indices, window)
    _require_inside(window, operand)
    for axis in (*layout.collapsed_axes, *layout.operand_batching_axes):
        require(
            (window[axis] or 0) <= 1, f"requires a slice size of at most 1 for the collapsed dimension {axis}"
        )
    return shape


@STABLEHLO.shape("torch_index_select")
def torch_index_select_shape(op: OpView, operand: Sizes, index: Sizes) -> Sizes:
    axis, batch = axis_in(setting(op, "dim"), len(operand)), setting(op, "batch_dims")
    batch += len(index) if batch < 0 else 0
    require(0 <= batch <= min(axis, len(index)), f"cannot have {batch} batch dimensions")
    one_shape(operand[:batch], index[:batch])
    return (*operand[:axis], *index[batch:], *operand[axis + 1 :])


@STABLEHLO.shape("scatter")
def scatter_shape(op: OpView, *shapes: Sizes) -> list[Sizes]:
    """The operands are n inputs, the indices, and n updates."""
    count = len(shapes) // 2
    require(count and len(shapes) % 2, "requires inputs, indices, and as many updates as inputs")
    operand, indices, updates = one_shape(*shapes[:count]), shapes[count], one_shape(*shapes[count + 1 :])
    require(
        elements_in(op.operand_types[count + 1 :]) == scatter_elements(op),
        "requires updates of the inputs' element types",
    )
    layout = IndexLayout.of(setting(op, "scatter_dimension_numbers"))
    one_shape(updates, layout.slices_shape(operand, indices, (None,) * len(operand)))
    window = tuple(updates[axis] for axis in layout.window_axes)
    _require_inside(window, tuple(operand[axis] for axis in layout.spanned_axes(len(operand))))
    return [operand] * count


@STABLEHLO.on(RESULT_ELEMENTS, "scatter")
def scatter_elements(op: OpView) -> list[Type]:
    return elements_in(op.operand_types[: len(op.operands) // 2])


@STABLEHLO.on(ON_EXIT, "scatter")
def verify_update_computation(op: Operation) -> None:
    check_combiner(op)
