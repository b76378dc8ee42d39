"""Fourier transforms over the last one, two or three axes."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import working
from tfopt.dialects.tf.kernels.operands import read_vector, require_least_rank
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


def _axes(op: OpView, x: Array) -> range:
    rank = int(op.name[-2]) if op.name.endswith("D") else 1
    require_least_rank(x, "the input", rank)
    require_certain(lambda: x.size and np.isfinite(x).all(), "no elements, or ones that are not finite")
    return range(-rank, 0)


@TF.kernel("FFT FFT2D FFT3D IFFT IFFT2D IFFT3D")
@inexact
def transform(op: OpView, x: Array) -> Array:
    axes = _axes(op, x)
    function = np.fft.ifftn if op.name.startswith("tf.I") else np.fft.fftn
    return function(working(x), axes=axes) if x.size else x


@TF.kernel("RFFT RFFT2D RFFT3D IRFFT IRFFT2D IRFFT3D")
@inexact
def real_transform(op: OpView, x: Array, fft_length: Array) -> Array:
    """A longer input is cropped. The spectrum has only the frequencies that are not negative."""
    axes = _axes(op, x)
    lengths = allowed_shape(read_vector(fft_length, "fft_length", len(axes)))
    halved = (*lengths[:-1], lengths[-1] // 2 + 1 if lengths[-1] else 0)
    is_inverse = op.name.startswith("tf.I")
    needed, made = (halved, lengths) if is_inverse else (lengths, halved)
    batch, sizes = x.shape[: axes[0]], x.shape[axes[0] :]
    is_enough = all(size >= least or not size for size, least in zip(sizes, needed, strict=True))
    require(is_enough, f"requires last sizes of at least {list(needed)}, but got {list(sizes)}")
    shape = allowed_shape(batch + made)
    if not x.size or not all(shape):
        return np.zeros(shape)
    return (np.fft.irfftn if is_inverse else np.fft.rfftn)(working(x), lengths, axes)
