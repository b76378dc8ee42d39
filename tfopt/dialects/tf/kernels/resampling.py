"""Resizing along one axis, as taps: the source positions that each result reads, and their weights.

Positions are worked out in 32 bits, as in TensorFlow, since their rounding decides which pixel is read.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tfopt.interpreter.policy import allowed_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require

_CUBIC_STEPS = 1024
"""TensorFlow looks cubic weights up in a table of this size."""


class Taps(NamedTuple):
    """Both have the shape [taps, results]."""

    positions: Array
    weights: Array

    def apply(self, image: Array, axis: int) -> Any:
        trailing = (1,) * (image.ndim - axis - 1)
        pairs = zip(self.positions, self.weights.astype(image.dtype), strict=True)
        return sum(image.take(at, axis) * weight.reshape(weight.shape + trailing) for at, weight in pairs)

    def reverse(self, gradient: Array, axis: int, size: int) -> Array:
        """The gradient of `apply`, for a source of that size."""
        rows = np.moveaxis(gradient, axis, 0)
        total = np.zeros(allowed_shape([size, *rows.shape[1:]], rows), rows.dtype)
        for at, weight in zip(self.positions, self.weights, strict=True):
            np.add.at(total, at, rows * weight.reshape(-1, *[1] * (rows.ndim - 1)).astype(rows.dtype))
        return np.moveaxis(total, 0, axis)


def taps_of(op: OpView, size: int, count: int) -> Taps:
    """Those of a `Resize` op or its gradient, for one axis."""
    method = op.name.removeprefix("tf.Resize").removesuffix("Grad")
    flags = [op.has(name) and op.flag(name) for name in ("align_corners", "half_pixel_centers")]
    return resize_taps(method, size, count, *flags)


def resize_taps(method: str, size: int, count: int, aligns_corners: bool, is_centered: bool) -> Taps:
    """`method` is Bilinear, Bicubic, NearestNeighbor or Area."""
    require(not (aligns_corners and is_centered), "cannot both align corners and center pixels")
    ends = int(aligns_corners and min(size, count) > 1)
    scale = np.float32(size - ends) / np.float32(count - ends)
    steps = np.arange(count, dtype=np.float32)
    if method == "Area":
        return _area_taps(steps * scale, (steps + 1) * scale, scale, size)
    centers = (steps + 0.5 * is_centered) * scale
    if method == "NearestNeighbor":
        nearest = np.floor(centers.astype(np.float64) + 0.5 * aligns_corners).astype(np.int64)
        return Taps(nearest.clip(0, size - 1)[None], np.ones((1, count)))
    centers -= 0.5 * is_centered
    return linear_taps(centers, size) if method == "Bilinear" else _cubic_taps(centers, size, is_centered)


def linear_taps(centers: Array, size: int) -> Taps:
    fraction = centers - np.floor(centers)
    positions = np.stack([np.floor(centers), np.ceil(centers)]).astype(np.int64)
    return Taps(positions.clip(0, size - 1), np.stack([1 - fraction, fraction]))


def _cubic(distance: Array, a: float) -> Any:
    near = ((a + 2) * distance - (a + 3)) * distance**2 + 1
    far = (((distance - 5) * distance + 8) * distance - 4) * a
    return np.select([distance <= 1, distance < 2], [near, far])


def _cubic_taps(centers: Array, size: int, is_centered: bool) -> Taps:
    """Centered pixels leave out what lies past the edge. The older kind repeats the edge."""
    offsets = np.arange(-1, 3)[:, None]
    fraction = np.rint((centers - np.floor(centers)) * _CUBIC_STEPS) / _CUBIC_STEPS
    positions = np.floor(centers).astype(np.int64) + offsets
    weights = _cubic(np.abs(offsets - fraction), -0.5 if is_centered else -0.75)
    if is_centered:
        weights = _normalized(weights * ((positions >= 0) & (positions < size)))
    return Taps(positions.clip(0, size - 1), weights)


def _normalized(weights: Array) -> Any:
    total = weights.sum(0)
    return np.where(total == 0, 0, weights / total)


def _area_taps(starts: Array, stops: Array, scale: Any, size: int) -> Taps:
    positions = np.floor(starts).astype(np.int64) + np.arange(math.ceil(scale) + 1)[:, None]
    overlaps = np.minimum(positions + 1, stops) - np.maximum(positions, starts)
    return Taps(positions.clip(0, size - 1), overlaps.clip(0) / scale)


def _mitchell(x: Array) -> Any:
    near = (7 / 6 * x - 2) * x * x + 8 / 9
    return np.select([x < 1, x < 2], [near, ((-7 / 18 * x + 2) * x - 10 / 3) * x + 16 / 9])


def _lanczos(radius: int) -> tuple[float, Callable[[Array], Any]]:
    return radius, lambda x: np.where(x > radius, 0, np.sinc(x) * np.sinc(x / radius))


_FILTERS: dict[str, tuple[float, Callable[[Array], Any]]] = {
    "lanczos1": _lanczos(1),
    "lanczos3": _lanczos(3),
    "lanczos5": _lanczos(5),
    "gaussian": (1.5, lambda x: np.where(x >= 1.5, 0, np.exp(-2 * x * x))),
    "box": (1, lambda x: np.select([x < 0.5, x == 0.5], [1, 0.5])),
    "triangle": (1, lambda x: (1 - x).clip(0)),
    "keyscubic": (2, lambda x: _cubic(x, -0.5)),
    "mitchellcubic": (2, _mitchell),
}
"""Each has a radius, and a weight for each distance."""


def filter_taps(name: str, size: int, count: int, scale: Any, shift: Any, antialias: bool) -> Taps:
    require(name.lower() in _FILTERS, f"has the unknown kernel_type '{name}'")
    require(
        0 < scale < math.inf and math.isfinite(shift), "requires a positive scale and a finite translation"
    )
    radius, weigh = _FILTERS[name.lower()]
    inverse = 1 / scale
    width = max(inverse, np.float32(1)) if antialias else np.float32(1)
    centers = (np.arange(count, dtype=np.float32) + 0.5) * inverse - inverse * shift
    first = np.ceil(centers - radius * width - 0.5).clip(0, size - 1).astype(np.int64)
    reach, _ = allowed_shape([min(int(2 * radius * width) + 2, size), count])
    positions = first + np.arange(reach)[:, None]
    weights = weigh(np.abs(positions.astype(np.float32) + 0.5 - centers) * (1 / width))
    is_inside = (positions < size) & (centers >= 0) & (centers <= size)
    return Taps(positions.clip(0, size - 1), _normalized(weights * is_inside))
