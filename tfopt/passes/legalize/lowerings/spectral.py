"""Fourier transforms along the last axis."""

from tfopt.ir import Value
from tfopt.opdefs import OpView, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import constant_number, known_size, rank
from tfopt.passes.legalize.tables import NATIVE


@NATIVE.on("tf.FFT", "tf.IFFT")
def transform(op: OpView, hlo: TargetBuilder) -> Value:
    """fft(z)  =>  the same"""
    z = op["input"]
    return hlo.fft(z, fft_type=op.name.removeprefix("tf."), fft_length=[known_size(z, -1)])


@NATIVE.on("tf.RFFT", "tf.IRFFT")
def real_transform(op: OpView, hlo: TargetBuilder) -> Value:
    """rfft(x, n)  =>  fft of x, cut or padded with zeros to n elements, or to n / 2 + 1 for the inverse"""
    x, length = op["input"], constant_number(op, "fft_length")
    require(length > 0, "requires a positive 'fft_length'")
    size, wanted = known_size(x, -1), length if op.name == "tf.RFFT" else length // 2 + 1
    x = hlo.sliced(x, {rank(x) - 1: range(min(size, wanted))})
    x = hlo.padded(x, 0, [*[(0, 0)] * (rank(x) - 1), (0, max(wanted - size, 0))])
    spectrum = hlo.fft(x, fft_type=op.name.removeprefix("tf."), fft_length=[length])
    return hlo.to(spectrum, op.result.type.element)
