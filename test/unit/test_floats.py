import math

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfopt.ir.floats import FORMATS

DTYPES = {
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E4M3FNUZ": ml_dtypes.float8_e4m3fnuz,
    "f8E4M3B11FNUZ": ml_dtypes.float8_e4m3b11fnuz,
    "f8E5M2": ml_dtypes.float8_e5m2,
    "f8E5M2FNUZ": ml_dtypes.float8_e5m2fnuz,
    "f8E8M0FNU": ml_dtypes.float8_e8m0fnu,
}


@pytest.mark.parametrize("name", DTYPES)
def test_every_byte_means_what_ml_dtypes_says(name):
    expected = np.arange(256, dtype=np.uint8).view(DTYPES[name]).astype(np.float64)
    np.testing.assert_array_equal([FORMATS[name].to_float(bits) for bits in range(256)], expected)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.floats(allow_nan=False))
def test_rounding_is_numpys(value):
    with np.errstate(over="ignore"):
        assert FORMATS["f16"].to_bits(value) == np.float16(value).view(np.uint16)
        assert FORMATS["f32"].to_bits(value) == np.float32(value).view(np.uint32)
        assert FORMATS["f64"].to_bits(value) == np.float64(value).view(np.uint64)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.sampled_from([name for name, each in FORMATS.items() if each.width <= 64]), st.integers(0, 2**64))
def test_text_reads_back_exactly(name, number):
    format = FORMATS[name]
    bits = number % 2**format.width
    text = format.spell(bits)
    assert (int(text, 16) if "x" in text else format.to_bits(float(text))) == bits
    assert "x" in text or math.isfinite(format.to_float(bits))
