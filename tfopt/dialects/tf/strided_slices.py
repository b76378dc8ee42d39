"""The operands and masks of a strided slice, as a Python index."""

from collections.abc import Sequence
from types import EllipsisType

Index = int | slice | EllipsisType | None

MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


def strided_index(
    begin: Sequence[int], end: Sequence[int], strides: Sequence[int], masks: Sequence[int]
) -> tuple[Index, ...] | None:
    """The index that selects the same elements, or None for an invalid slice. `masks` is ordered as MASKS."""
    if not len(begin) == len(end) == len(strides):
        return None
    index: list[Index] = []
    for position, (start, stop, stride) in enumerate(zip(begin, end, strides, strict=True)):
        from_start, to_end, is_ellipsis, is_new, shrinks = (mask >> position & 1 for mask in masks)
        if is_ellipsis:
            index.append(...)
        elif is_new:
            index.append(None)
        elif stride == 0 or (shrinks and stride < 0):
            return None
        elif shrinks:
            index.append(start)
        else:
            index.append(slice(None if from_start else start, None if to_end else stop, stride))
    return tuple(index)


def index_by_axis(index: Sequence[Index], rank: int) -> list[tuple[int, Index]] | None:
    """The same with no ellipsis, and each item with its position in `index`; or None if that does not fit."""
    spare = rank - sum(item is not None and item is not ... for item in index)
    if spare < 0 or index.count(...) > 1:
        return None
    items = list(enumerate(index if ... in index else (*index, ...)))
    at = next(position for position, item in items if item is ...)
    return [*items[:at], *[(at, slice(None, None, 1))] * spare, *items[at + 1 :]]
