"""The features that speech models start from."""

import io
import math
import wave
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import precise, require_finite
from tfopt.dialects.tf.kernels.operands import read_scalar, require_rank
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain
from tfopt.ir.arrays import Array
from tfopt.opdefs import Refusal, require


@TF.kernel("AudioSpectrogram")
@inexact
def spectrogram(samples: Array, *, window_size: int, stride: int, magnitude_squared: bool) -> Any:
    """Of each channel, under a Hann window that is padded to a power of two."""
    require_rank(samples, "the input", 2)
    require(window_size > 1 and stride > 0, "requires a window_size over 1 and a positive stride")
    require_finite(samples)
    length = 1 << (window_size - 1).bit_length()
    frames = max((len(samples) - window_size) // stride + 1, 0)
    shape = allowed_shape([samples.shape[1], frames, length // 2 + 1])
    if not frames:
        return np.zeros(shape)
    windows = np.lib.stride_tricks.sliding_window_view(precise(samples).T, window_size, 1)[:, ::stride]
    magnitudes = np.abs(np.fft.rfft(windows * np.hanning(window_size + 1)[:-1], length))
    return np.square(magnitudes) if magnitude_squared else magnitudes


def _mel(frequency: Any) -> Any:
    return 1127 * np.log1p(frequency / 700)


@TF.kernel("Mfcc")
@inexact
def cepstrum(
    power: Array,
    sample_rate: Array,
    *,
    upper_frequency_limit: float,
    lower_frequency_limit: float,
    filterbank_channel_count: int,
    dct_coefficient_count: int,
) -> Any:
    """The cosine transform of the logarithms of triangular filters that are spaced evenly in mels."""
    require_rank(power, "the spectrogram", 3)
    rate, bins, channels = read_scalar(sample_rate, "sample_rate"), power.shape[2], filterbank_channel_count
    require(rate > 0 and bins > 1, "requires a positive sample_rate and at least 2 frequencies")
    require(
        0 <= lower_frequency_limit < upper_frequency_limit,
        "requires frequency limits that rise from 0 or more",
    )
    require(0 < dct_coefficient_count <= channels, f"requires from 1 to {channels} coefficients")
    require_certain(lambda: (power >= 0).all() and upper_frequency_limit <= rate / 2, "an invalid spectrum")
    allowed_shape([max(bins, channels, math.prod(power.shape[:2])), channels])
    spacing = rate / 2 / (bins - 1)
    used = np.arange(bins)[
        int(1.5 + lower_frequency_limit / spacing) : int(upper_frequency_limit / spacing) + 1
    ]
    peaks, width = np.linspace(
        _mel(lower_frequency_limit), _mel(upper_frequency_limit), channels + 2, retstep=True
    )
    filters = (1 - np.abs(_mel(used * spacing)[:, None] - peaks[1:-1]) / width).clip(0)
    energies = np.log(np.maximum(np.sqrt(precise(power[..., used])) @ filters, 1e-12))
    angles = np.outer(np.arange(channels) + 0.5, np.arange(dct_coefficient_count)) * np.pi / channels
    return energies @ np.cos(angles) * math.sqrt(2 / channels)


@TF.kernel("DecodeWav")
def decode_wav(contents: Array, *, desired_channels: int, desired_samples: int) -> list[Any]:
    """Only 16-bit PCM. Missing samples are 0, and missing channels repeat the last."""
    try:
        with wave.open(io.BytesIO(read_scalar(contents, "the contents"))) as file:
            channels, width, rate, count, *_ = file.getparams()
            data = file.readframes(count)
    except (wave.Error, EOFError, RuntimeError) as error:
        raise Refusal(f"requires a WAV file: {str(error) or 'it ends early'}") from None
    require(width == 2, f"requires samples of 16 bits, but got {8 * width}")
    require(len(data) == count * channels * width, "requires a WAV file: it ends early")
    samples = np.frombuffer(data, "<i2").reshape(count, channels) / np.float32(1 << 15)
    wanted = (
        count if desired_samples == -1 else desired_samples,
        channels if desired_channels == -1 else desired_channels,
    )
    result = np.zeros(allowed_shape(wanted), np.float32)
    result[:count] = samples[: len(result), np.arange(wanted[1]).clip(None, channels - 1)]
    return [result, rate]
