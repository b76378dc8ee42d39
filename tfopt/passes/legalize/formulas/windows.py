"""Ops that slide a window over an image."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import add

from tfopt.inference.windows import same_padding
from tfopt.ir import FloatType, Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.formulas.table import formula, known_numbers, tf_builder, widened
from tfopt.passes.legalize.formulas.traced import Traced, concatenate


def _views(
    op: OpView, image: Traced, window: Sequence[int], outside: float
) -> Iterator[tuple[tuple[int, ...], Traced]]:
    """Each place in the window, with the elements that it covers as the window moves."""
    strides = op.integers("strides")[1:-1]
    gaps = op.integers("rates")[1:-1] if op.has("rates") else [1] * len(window)
    if op.string("padding") == "SAME":
        image = image.pad(
            [(0, 0), *map(same_padding, image.shape[1:], window, strides, gaps), (0, 0)], outside
        )
    rooms = [
        size - (count - 1) * gap for size, count, gap in zip(image.shape[1:-1], window, gaps, strict=True)
    ]
    for place in product(*map(range, window)):
        axes = zip(place, gaps, rooms, strides, strict=True)
        yield (
            place,
            image[
                (
                    slice(None),
                    *(slice(at * gap, at * gap + max(room, 0), step) for at, gap, room, step in axes),
                )
            ],
        )


@formula("Conv")
def general_convolution(op: OpView, x: Traced, filter: Traced) -> Value:
    """Of any rank, with any number of axes for the batch."""
    count, batch = filter.rank - 2, x.shape[: x.rank - filter.rank + 1]
    is_first = op.string("data_format") == "CHANNELS_FIRST"
    image = x.reshape(math.prod(batch), *x.shape[len(batch) :])
    spatial = slice(2, None) if is_first else slice(1, -1)
    strides, dilations = (op.integers(name)[spatial] or [1] * count for name in ("strides", "dilations"))
    amounts = op.integers("explicit_paddings")
    edges = list(zip(amounts[::2], amounts[1::2], strict=True))[spatial] or [(0, 0)] * count
    if op.string("padding") == "SAME":
        edges = list(map(same_padding, image.shape[spatial], filter.shape, strides, dilations))
    axes = ", ".join(map(str, range(count)))
    layout = f"[b, f, {axes}]" if is_first else f"[b, {axes}, f]"
    result = x.hlo.convolution(
        image.value,
        filter.value,
        f"{layout}x[{axes}, i, o]->{layout}",
        window_strides=strides,
        padding=edges,
        rhs_dilation=dilations,
        feature_group_count=image.shape[1 if is_first else -1] // filter.shape[-2],
    )
    return x.new(result).reshape(*batch, *x.new(result).shape[1:]).value


@formula("MaxPoolV2")
def max_pool(op: OpView, x: Traced, *_: Traced) -> Value:
    window = {name: known_numbers(op, at, name) for at, name in ((1, "ksize"), (2, "strides"))}
    return tf_builder(x).MaxPool(x.value, attributes=op.operation.attributes, **window)


@formula("ExtractImagePatches ExtractVolumePatches")
def patches(op: OpView, image: Traced) -> Traced:
    return concatenate([view for _, view in _views(op, image, op.integers("ksizes")[1:-1], 0)], -1)


@formula("Dilation2D")
def morphological_dilation(op: OpView, image: Traced, filter: Traced) -> Traced:
    """The largest sum of a pixel and the filter's element over it."""
    views = _views(op, image, filter.shape[:2], -math.inf)
    require(isinstance(image.element, FloatType), "is lowered only for floats")
    return reduce(lambda a, b: a.maximum(b), (view + filter[place] for place, view in views))


def _sum_of_neighbours(x: Traced, radius: int) -> Traced:
    padded, depth = x.pad_axis(-1, radius, radius), x.shape[-1]
    return reduce(add, (padded.along(-1, slice(at, at + depth)) for at in range(2 * radius + 1)))


def _response_norm(op: OpView, x: Traced) -> tuple[int, Traced]:
    radius = min(op.integer("depth_radius"), x.shape[-1])
    return radius, _sum_of_neighbours(x * x, radius) * op.real("alpha") + op.real("bias")


@formula("LRN")
def local_response_normalization(op: OpView, x: Traced) -> Traced:
    """x / (bias + alpha * sum(neighbours^2))^beta"""
    _, norm = _response_norm(op, widened(x))
    return (widened(x) * norm.power(-op.real("beta"))).astype(x.element)


@formula("LRNGrad")
def local_response_gradient(op: OpView, *operands: Traced) -> Traced:
    """g / norm^beta - 2 * alpha * beta * x * sum(g * y / norm, over the neighbours)"""
    gradient, x, y = map(widened, operands)
    radius, norm = _response_norm(op, x)
    shared = _sum_of_neighbours(gradient * y / norm, radius) * (2 * op.real("alpha") * op.real("beta"))
    return (gradient * norm.power(-op.real("beta")) - x * shared).astype(operands[0].element)
