"""Matrix products, convolutions, Fourier transforms and triangular matrices."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.kernels.arrays import checked_shape, padded, windows_of
from tfopt.dialects.stablehlo.ops import for_each_axis, padding_of
from tfopt.dialects.stablehlo.settings import setting
from tfopt.dialects.tf.kernels.numbers import precise, working
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allow_steps, allowed_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, Refusal, require

_PATCH_ELEMENTS = 1 << 22
"""A convolution copies out the patches of as many images at a time as fit in this."""


def _factors(op: OpView, *operands: Array) -> list[Array]:
    """In a type that is at least as wide as the result's, to sum in."""
    result = working(np.zeros((), dtype_of(op.result.type.element)))
    if result.dtype.kind in "iu" and all(x.dtype.kind in "biu" for x in operands):
        return [x.astype(result.dtype, copy=False) for x in operands]
    widened = list(map(working, operands))
    return [x.astype(np.result_type(result, *widened), copy=False) for x in widened]


def _as_matrices(x: Array, batch: Sequence[int], rows: Sequence[int], columns: Sequence[int]) -> Array:
    sizes = [math.prod(x.shape[axis] for axis in axes) for axes in (batch, rows, columns)]
    return x.transpose((*batch, *rows, *columns)).reshape(sizes)


@STABLEHLO.kernel("dot")
@inexact
def dot(op: OpView, lhs: Array, rhs: Array) -> Any:
    allow_steps(*checked_shape(op, lhs, rhs), len(rhs))
    return np.matmul(*_factors(op, lhs, rhs))


@STABLEHLO.kernel("dot_general")
@inexact
def dot_general(op: OpView, lhs: Array, rhs: Array) -> Any:
    shape = checked_shape(op, lhs, rhs)
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = setting(op, "dot_dimension_numbers").values()
    lhs, rhs = _factors(op, lhs, rhs)
    lhs_free = [axis for axis in range(lhs.ndim) if axis not in lhs_batch + lhs_summed]
    rhs_free = [axis for axis in range(rhs.ndim) if axis not in rhs_batch + rhs_summed]
    allow_steps(*shape, *[lhs.shape[axis] for axis in lhs_summed])
    product = _as_matrices(lhs, lhs_batch, lhs_free, lhs_summed) @ _as_matrices(
        rhs, rhs_batch, rhs_summed, rhs_free
    )
    return product.reshape(shape)


@STABLEHLO.kernel("einsum")
@inexact
def einsum(op: OpView, lhs: Array, rhs: Array, *, einsum_config: str) -> Any:
    checked_shape(op, lhs, rhs)
    allow_steps(lhs.size, rhs.size)
    try:
        return np.einsum(einsum_config, *_factors(op, lhs, rhs), optimize=True)
    except ValueError as error:
        raise Refusal(f"has a config that does not fit its operands: {error}") from None


@STABLEHLO.kernel("convolution dynamic_conv")
@inexact
def convolution(
    op: OpView, lhs: Array, rhs: Array, *padding: Array, feature_group_count: int, batch_group_count: int
) -> Array:
    checked_shape(op, lhs, rhs, *padding)
    axes, count = setting(op, "dimension_numbers"), lhs.ndim - 2
    require(all(each.size == 2 * count for each in padding), f"requires {count} pairs of padding")
    edges = padding[0].reshape(count, 2).tolist() if padding else padding_of(op, count)
    image, kernel = _factors(op, lhs, rhs)
    image = image.transpose(
        axes["input_batch_dimension"], *axes["input_spatial_dimensions"], axes["input_feature_dimension"]
    )
    kernel = kernel.transpose(
        *axes["kernel_spatial_dimensions"],
        axes["kernel_input_feature_dimension"],
        axes["kernel_output_feature_dimension"],
    )
    kernel = np.flip(kernel, tuple(np.flatnonzero(setting(op, "window_reversal", [])).tolist()))
    if batch_group_count > 1:  # each group of the batch becomes a group of features
        image = np.concatenate(np.split(image, batch_group_count), axis=-1)
    image = padded(image, 0, [(0, 0), *edges, (0, 0)], [1, *for_each_axis(op, "lhs_dilation", count), 1])
    strides, dilations = for_each_axis(op, "window_strides", count), for_each_axis(op, "rhs_dilation", count)
    result = _correlate(image, kernel, strides, dilations, feature_group_count * batch_group_count)
    places = (
        axes["output_batch_dimension"],
        *axes["output_spatial_dimensions"],
        axes["output_feature_dimension"],
    )
    return np.moveaxis(result, range(result.ndim), places)


def _correlate(image: Array, kernel: Array, strides: list[int], dilations: list[int], groups: int) -> Array:
    """[batch, sizes..., channels] x [window..., depth, features]  ->  [batch, counts..., features]"""
    *window, depth, features = kernel.shape
    views = windows_of(
        np.ascontiguousarray(image), [1, *window, image.shape[-1]], [1, *strides, 1], [1, *dilations, 1]
    )
    places = views.shape[: image.ndim - 1]
    shape = allowed_shape([*places, features], image)
    allow_steps(*shape, *window, depth)
    if 0 in shape or not kernel.size:
        return np.zeros(shape, image.dtype)
    patches = views.reshape(*places, *window, groups, depth)
    weights = kernel.reshape(*window, depth, groups, -1)
    if groups == features > 1:  # too thin for matrix products
        *inside, channel, group = range(len(window) + 2)
        return np.asarray(
            np.einsum(
                patches,
                [..., *inside, group, channel],
                np.ascontiguousarray(weights[..., 0]),
                [*inside, channel, group],
                [..., group],
            )
        )
    matrices = np.moveaxis(weights, -2, 0).reshape(groups, -1, features // groups)
    step = max(_PATCH_ELEMENTS // math.prod(allowed_shape(patches.shape[1:], image)), 1)
    parts = [
        np.moveaxis(patches[start : start + step], -2, 0).reshape(groups, -1, matrices.shape[1]) @ matrices
        for start in range(0, len(patches), step)
    ]
    return np.concatenate(parts, axis=1).swapaxes(0, 1).reshape(shape)


@STABLEHLO.kernel("fft")
@inexact
def fft(op: OpView, x: Array) -> Any:
    shape, kind, lengths = checked_shape(op, x), setting(op, "fft_type"), setting(op, "fft_length")
    if not x.size:
        return np.zeros(shape)
    transform = getattr(np.fft, f"{kind.lower()}n")
    return transform(precise(x), lengths if kind == "IRFFT" else None, range(-len(lengths), 0))


@STABLEHLO.kernel("cholesky")
@inexact
def cholesky(op: OpView, a: Array, *, lower: bool) -> Array:
    """A matrix that is not positive definite gives NaNs."""
    result = np.full(checked_shape(op, a), np.nan, precise(a).dtype)
    allow_steps(a.size, a.shape[-1])
    for index in np.ndindex(a.shape[:-2]):
        with suppress(np.linalg.LinAlgError):
            result[index] = np.linalg.cholesky(precise(a[index]), upper=not lower)
    return result


@STABLEHLO.kernel("triangular_solve")
@inexact
def triangular_solve(
    op: OpView, a: Array, b: Array, *, left_side: bool, lower: bool, unit_diagonal: bool
) -> Array:
    """By substitution, so that a zero on the diagonal gives infinities and no error."""
    allow_steps(*checked_shape(op, a, b), a.shape[-1])
    transposition = setting(op, "transpose_a")
    a, x = precise(a).conj() if transposition == "ADJOINT" else precise(a), np.array(precise(b))
    if (transposition in ("TRANSPOSE", "ADJOINT")) == left_side:
        a, lower = a.mT, not lower
    rows = x if left_side else x.mT
    if not lower:
        a, rows = a[..., ::-1, ::-1], rows[..., ::-1, :]
    for row in range(a.shape[-1]):
        rows[..., row : row + 1, :] -= a[..., row : row + 1, :row] @ rows[..., :row, :]
        if not unit_diagonal:
            rows[..., row, :] /= a[..., row, row, None]
    return x
