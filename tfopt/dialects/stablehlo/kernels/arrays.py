"""What the kernels of several families share: checking actual shapes, padding, and sliding windows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo.ops import dilated, window_count
from tfopt.dialects.stablehlo.settings import mnemonic_of
from tfopt.interpreter.policy import MOST_AXES, allowed_shape
from tfopt.ir.arrays import Array, from_array
from tfopt.opdefs import OpView
from tfopt.opdefs.dialect import SHAPE

_TAKE_SIZES = (
    "dynamic_broadcast_in_dim",
    "dynamic_gather",
    "dynamic_iota",
    "dynamic_pad",
    "dynamic_reshape",
    "real_dynamic_slice",
    "rng",
)


def checked_shape(op: OpView, *operands: Array) -> tuple[int, ...]:
    """The shape of the first result, after the op's shape rule has seen whatever the verifier could not."""
    shape: Any = op.results[0].type.static_shape
    rule = SHAPE.find(op.name)
    if rule and (
        shape is None or mnemonic_of(op) in _TAKE_SIZES or any(type.size is None for type in op.operand_types)
    ):
        known = [
            from_array(array, type.element) if array.dtype.kind in "iu" and array.size <= MOST_AXES else None
            for array, type in zip(operands, op.operand_types, strict=True)
        ]
        shape = rule(OpView(op.operation, known), *[array.shape for array in operands])
    sizes = shape[0] if isinstance(shape, list) else shape
    return allowed_shape([size or 0 for size in sizes or ()], operands[0] if operands else None)


def padded(x: Array, value: Any, edges: Sequence[tuple[int, int]], dilations: Sequence[int]) -> Array:
    """With `dilation - 1` values between neighbours, and more at the edges. A negative edge cuts off."""
    if not any(map(any, edges)) and max(dilations, default=1) == 1:
        return x
    shape, sources, targets = [], [], []
    for size, (low, high), step in zip(x.shape, edges, dilations, strict=True):
        length = max(dilated(size, step) + low + high, 0)
        first = max(-(low // step), 0)
        count = max(min(size, -((low - length) // step)) - first, 0)
        start = low + first * step
        shape.append(length)
        sources.append(slice(first, first + count))
        targets.append(slice(start, start + count * step, step))
    result = np.full(allowed_shape(shape, x), value, x.dtype)
    result[tuple(targets)] = x[tuple(sources)]
    return result


def windows_of(x: Array, window: Sequence[int], strides: Sequence[int], dilations: Sequence[int]) -> Array:
    """A view with x's axes for the places that the window takes, and then as many for the window."""
    counts = [
        window_count(size, extent, stride, (0, 0), 1, gap) or 0
        for size, extent, stride, gap in zip(x.shape, window, strides, dilations, strict=True)
    ]
    shape = (*counts, *window)
    steps = zip(x.strides * 2, (*strides, *dilations), shape, strict=True)
    jumps = [stride * step if size > 1 else 0 for stride, step, size in steps]
    plain = x.view(np.uint8) if x.itemsize == 1 else x  # numpy cannot do this with 8-bit floats
    return np.lib.stride_tricks.as_strided(plain, shape, jumps, writeable=x.flags.writeable).view(x.dtype)


def along(vector: Array, axis: int, rank: int) -> Array:
    """A vector, shaped to broadcast along one axis."""
    return vector.reshape([len(vector) if each == axis else 1 for each in range(rank)])


def lined_up(x: Array, axes: Sequence[int], rank: int) -> Array:
    """x with its axes at these places among `rank`, and sizes of 1 elsewhere."""
    sizes = dict(zip(axes, x.shape, strict=True))
    return x.transpose(np.argsort(axes).tolist()).reshape([sizes.get(axis, 1) for axis in range(rank)])
