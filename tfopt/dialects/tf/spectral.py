"""Fourier transforms."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import at_least, from_numbers, join, part, same_shape, unknown
from tfopt.ir import Shape


def _axis_count(op: ShapeView) -> int:
    return int(op.name[-2]) if op.name.endswith("D") else 1


@TF.shape("FFT FFT2D FFT3D IFFT IFFT2D IFFT3D")
def complex_transform_shape(op: ShapeView, x: Shape) -> Shape:
    return at_least(x, _axis_count(op))


@TF.shape("RFFT RFFT2D RFFT3D IRFFT IRFFT2D IRFFT3D")
def real_transform_shape(op: ShapeView, x: Shape, lengths: Shape) -> Shape:
    """The last axes get the given lengths. Of the very last, a spectrum keeps only the first half."""
    count = _axis_count(op)
    same_shape(lengths, (count,))
    batch, sizes = part(at_least(x, count), 0, -count), op.numbers(1)
    if not sizes:
        return join(batch, unknown(count))
    if op.name.startswith("tf.RFFT") and sizes[-1] > 0:
        sizes = [*sizes[:-1], sizes[-1] // 2 + 1]
    return join(batch, from_numbers(sizes))
