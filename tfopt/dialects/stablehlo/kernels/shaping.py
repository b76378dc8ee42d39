"""Ops that make, reshape, join and cut tensors. Most give views."""

from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.kernels.arrays import along, checked_shape, lined_up, padded
from tfopt.dialects.stablehlo.settings import setting
from tfopt.interpreter.policy import require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView


@STABLEHLO.kernel("iota dynamic_iota")
def iota(op: OpView, *sizes: Array, iota_dimension: int) -> Array:
    shape = checked_shape(op, *sizes)
    count = 0 if 0 in shape else shape[iota_dimension]
    return (
        np.broadcast_to(along(np.arange(count), iota_dimension, len(shape)), shape)
        if count
        else np.zeros(shape)
    )


@STABLEHLO.kernel("broadcast")
def broadcast(op: OpView, x: Array) -> Array:
    return np.broadcast_to(x, checked_shape(op, x))


@STABLEHLO.kernel("broadcast_in_dim dynamic_broadcast_in_dim")
def broadcast_in_dim(op: OpView, x: Array, *sizes: Array) -> Array:
    shape = checked_shape(op, x, *sizes)
    return np.broadcast_to(lined_up(x, setting(op, "broadcast_dimensions"), len(shape)), shape)


@STABLEHLO.kernel("reshape dynamic_reshape")
def reshape(op: OpView, x: Array, *sizes: Array) -> Array:
    return x.reshape(checked_shape(op, x, *sizes))


@STABLEHLO.kernel("transpose")
def transpose(op: OpView, x: Array) -> Array:
    return x.transpose(setting(op, "permutation"))


@STABLEHLO.kernel("reverse")
def reverse(op: OpView, x: Array) -> Any:
    return np.flip(x, tuple(setting(op, "dimensions")))


@STABLEHLO.kernel("concatenate")
def concatenate(op: OpView, *inputs: Array, dimension: int) -> Array:
    checked_shape(op, *inputs)
    return np.concatenate(inputs, dimension)


def _vectors(op: OpView, given: tuple[Array, ...], *keys: str) -> list[list[int]]:
    """The operands of a dynamic op, or else the attributes of the static one."""
    return [vector.tolist() for vector in given] or [setting(op, key) for key in keys]


@STABLEHLO.kernel("pad dynamic_pad")
def pad(op: OpView, x: Array, value: Array, *amounts: Array) -> Array:
    checked_shape(op, x, value, *amounts)
    low, high, interior = _vectors(op, amounts, "edge_padding_low", "edge_padding_high", "interior_padding")
    return padded(x, value, list(zip(low, high, strict=True)), [gap + 1 for gap in interior])


@STABLEHLO.kernel("slice real_dynamic_slice")
def strided_slice(op: OpView, x: Array, *bounds: Array) -> Any:
    checked_shape(op, x, *bounds)
    return x[tuple(map(slice, *_vectors(op, bounds, "start_indices", "limit_indices", "strides")))]


def _window_at(x: Array, starts: tuple[Array, ...], sizes: tuple[int, ...]) -> tuple[slice, ...]:
    """A start is moved as far as it takes for the window to fit."""
    clamped = [
        min(max(int(start), 0), whole - size)
        for start, whole, size in zip(starts, x.shape, sizes, strict=True)
    ]
    return tuple(slice(start, start + size) for start, size in zip(clamped, sizes, strict=True))


@STABLEHLO.kernel("dynamic_slice")
def dynamic_slice(op: OpView, x: Array, *starts: Array) -> Any:
    return x[_window_at(x, starts, checked_shape(op, x, *starts))]


@STABLEHLO.kernel("dynamic_update_slice")
def dynamic_update_slice(op: OpView, x: Array, update: Array, *starts: Array) -> Array:
    checked_shape(op, x, update, *starts)
    result = x.copy()
    result[_window_at(x, starts, update.shape)] = update
    return result


@STABLEHLO.kernel("get_dimension_size")
def get_dimension_size(x: Array, *, dimension: int) -> int:
    return int(x.shape[dimension])


@STABLEHLO.kernel("set_dimension_size")
def set_dimension_size(x: Array, size: Array, *, dimension: int) -> Array:
    require_supported(0 <= size <= x.shape[dimension], "a size beyond that of the operand")
    return x.take(np.arange(int(size)), dimension)
