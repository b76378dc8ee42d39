"""Where the windows of a convolution or a pooling lie, whatever the op's data format."""

from collections.abc import Sequence

from tfopt.dialects.tf.image_layout import has_channels_first
from tfopt.inference.algebra import Sizes
from tfopt.inference.windows import same_padding
from tfopt.ir import Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.operands import rank

Margins = list[tuple[int, int]]
"""The padding before and after, for each axis."""


def feature_axis(op: OpView, x: Value) -> int:
    require(rank(x) >= 2, "requires a rank of at least 2")
    return 1 if has_channels_first(op) else rank(x) - 1


def spatial_axes(op: OpView, count: int) -> range:
    """Those among `count` axes in all."""
    return range(2, count) if has_channels_first(op) else range(1, count - 1)


def window_margins(op: OpView, shape: Sizes, spans: Sequence[int]) -> Margins:
    """For each axis of an input of that shape. `spans` says how far a window reaches along each."""
    padding, count = op.string("padding"), len(shape)
    if padding == "EXPLICIT":
        amounts = op.integers("explicit_paddings", 2 * count)
        return list(zip(amounts[::2], amounts[1::2], strict=True))
    if padding == "VALID":
        return [(0, 0)] * count
    margins = []
    for size, span, stride in zip(shape, spans, op.integers("strides", count), strict=True):
        require(stride > 0, "requires positive strides")
        require(size is not None or 1 in (stride, span), "requires known sizes for SAME padding with strides")
        margins.append(same_padding(size or 1, span, stride))
    return margins
