"""The axes of an image, whatever the op's data format, and the attributes that place a window on them."""

from collections.abc import Sequence
from typing import TypeVar

from tfopt.inference import ShapeView
from tfopt.inference.algebra import Size, Sizes, add, subtract, with_rank
from tfopt.inference.windows import pair_sums, span, window_count
from tfopt.ir import Shape
from tfopt.opdefs import OpView, require

_Item = TypeVar("_Item")


def has_channels_first(op: OpView) -> bool:
    layout = op.string("data_format", "NHWC")
    require(layout in ("NHWC", "NDHWC", "NCHW", "NCDHW"), f"Unsupported data format: {layout}")
    return layout.startswith("NC")


def channels_last(op: OpView, items: Sequence[_Item]) -> Sequence[_Item]:
    return (items[0], *items[2:], items[1]) if has_channels_first(op) else items


def unpack_image(op: OpView, x: Shape, rank: int) -> Sizes:
    """[batch, spatial..., channels], whatever the op's data format."""
    return tuple(channels_last(op, with_rank(x, rank)))


def pack_image(op: OpView, batch: Size, *rest: Size) -> Shape:
    """The reverse of `unpack_image`."""
    return (batch, rest[-1], *rest[:-1]) if has_channels_first(op) else (batch, *rest)


def per_axis(op: OpView, name: str, rank: int) -> Sequence[int]:
    return channels_last(op, op.integers(name, rank))


def margins_of(op: OpView, rank: int) -> Sequence[int | None]:
    """The total padding of each axis, or None where it is whatever keeps the size."""
    padding = op.string("padding")
    if padding == "EXPLICIT":
        amounts = op.integers("explicit_paddings", 2 * rank)
        require(min(amounts) >= 0, "All elements of explicit_paddings must be nonnegative")
        return channels_last(op, pair_sums(list(amounts)))
    return [None if padding == "SAME" else 0] * rank


def spatial_margins(op: OpView, rank: int) -> Sequence[int | None]:
    """Likewise without the batch, for a shape rule: only the spatial axes may be padded."""
    margins = margins_of(op, rank)
    require(not margins[0] and not margins[-1], "The batch and the channels cannot be padded")
    return margins[1:]


def positions(size: Size, window: Size, stride: int, margin: int | None, dilation: int = 1) -> Size:
    """`window_count`, for a shape rule: the window must fit."""
    if margin is not None:
        subtract(add(size, margin), span(window, dilation))
    return window_count(size, window, stride, margin, dilation)


def told_by_first_operand(op: ShapeView, shape: Shape, *tensors: Shape) -> Shape:
    """A gradient that is told the shape of its result."""
    return with_rank(op.as_shape(0), 5 if "3D" in op.name else 4)
