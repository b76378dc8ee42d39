"""How a window slides along one axis: the one home of the sizes of convolutions and poolings."""

from tfopt.inference.algebra import Size
from tfopt.opdefs import require


def span(window: Size, dilation: int = 1) -> Size:
    """How many elements a window reaches across."""
    require(dilation > 0, f"Dilation rate must be >= 1, but got {dilation}")
    return None if window is None else (window - 1) * dilation + 1


def window_count(size: Size, window: Size, stride: int, margin: int | None, dilation: int = 1) -> Size:
    """How many places a window takes. `margin` is the padding of both ends, or None for `same_padding`.

    A window that overhangs by less than two strides takes none, and one that overhangs by more is refused.
    """
    require(stride > 0, f"Stride must be > 0, but got {stride}")
    reach = span(window, dilation)
    if size is None:
        return None
    if margin is None:
        return -(-size // stride)
    if reach is None:
        return None
    room = size + margin - reach + stride
    require(room > -stride, f"a window of size {window} does not fit in size {size + margin}")
    return max(room, 0) // stride


def same_padding(size: int, window: int, stride: int, dilation: int = 1) -> tuple[int, int]:
    """The padding before and after that gives the window a place for every `stride` elements."""
    total = max((size - 1) // stride * stride + (span(window, dilation) or 0) - size, 0)
    return total // 2, total - total // 2


def pair_sums(amounts: list[int]) -> list[int]:
    """The total padding of each axis, from the amounts before and after it."""
    require(min(amounts, default=0) >= 0, "Paddings must be non-negative")
    return [sum(amounts[at : at + 2]) for at in range(0, len(amounts), 2)]
