"""Changing the element type."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import is_integer, is_narrow_float, widened
from tfopt.dialects.tf.kernels.operands import broadcast_shape, require_shape
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype, unbroadcast
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import is_handle

_USUAL = {"bool", "bfloat16", "float16", "float32", "float64", "complex64", "complex128"}
_COMPLEX_TRUNCATION = "Truncate on complex numbers"


@TF.kernel("Cast")
def cast(op: OpView, x: Array) -> Array:
    """A float that the integer type cannot hold has no defined result, so it does not fold."""
    if is_handle(op.result.type) and is_handle(op.operands[0].type):
        return x
    source = unbroadcast(x)
    like = np.zeros((), numpy_dtype(op.result.type.element))
    if x.dtype == like.dtype:
        return x
    for each, element in (x, op.element(0)), (like, op.result.type.element):
        require_supported(is_integer(each) or each.dtype.name in _USUAL, f"{element} elements")
    shape = allowed_shape(x.shape, like)
    if x.dtype.kind == "c" and like.dtype.kind not in "bc":
        source = source.real
    if op.flag("Truncate") and _is_floating(source) and _is_floating(like):
        require_supported(x.dtype.kind != "c" or like.dtype.name != "bfloat16", _COMPLEX_TRUNCATION)
        source = _truncated(source, like)
    if is_integer(like) and _is_floating(source):
        source = np.trunc(source.astype(np.float64))
        limits = np.iinfo(like.dtype)
        require_certain(
            lambda: ((source >= limits.min) & (source < float(limits.max + 1))).all(),
            "a float that is out of range",
        )
    return np.broadcast_to(_converted(source, like), shape)


def _is_floating(array: Array) -> bool:
    return array.dtype.kind not in "biu"


def _converted(source: Array, like: Array) -> Array:
    """Conversions to and from 16 bits go by way of 32, and so round twice."""
    if like.dtype == bool:
        return widened(source).astype(bool)
    if source.dtype == np.float64:
        narrowed = source.astype(np.float32 if is_narrow_float(like) else like.dtype)
        return narrowed.astype(like.dtype)
    if like.real.dtype == np.float64:
        return widened(source).astype(like.dtype)
    if is_narrow_float(like) or is_narrow_float(source):
        source = source.astype(np.float32)
    return source.astype(like.dtype)


def _truncated(source: Array, like: Array) -> Array:
    """With the digits cleared that the narrower type has no room for."""
    digits = {"float64": 52, "float32": 23, "float16": 10, "bfloat16": 7}
    dropped = digits[source.real.dtype.name] - digits[like.real.dtype.name]
    is_always_rounded = (source.dtype.name, like.dtype.name) == ("float64", "bfloat16")
    if dropped <= 0 or source.itemsize < 4 or is_always_rounded:
        return source
    require_supported(source.dtype.kind != "c" and like.dtype.kind != "c", _COMPLEX_TRUNCATION)
    bits = np.asarray(source.view(f"u{source.itemsize}") >> dropped << dropped)
    return np.where(np.isnan(source), source, bits.view(source.dtype))


@TF.kernel("Bitcast")
def bitcast(op: OpView, x: Array) -> Array:
    """A last axis holds the narrower elements that make up a wider one."""
    dtype = numpy_dtype(op.result.type.element)
    if dtype.itemsize > x.itemsize:
        require_shape(x, "the input", (*x.shape[:-1], dtype.itemsize // x.itemsize))
        shape = x.shape[:-1]
    else:
        shape = x.shape if dtype.itemsize == x.itemsize else (*x.shape, x.itemsize // dtype.itemsize)
    return np.frombuffer(x.tobytes(), dtype).reshape(shape)


@TF.kernel("Complex")
def make_complex(op: OpView, real: Array, imaginary: Array) -> Array:
    result = np.empty(broadcast_shape(real, imaginary), numpy_dtype(op.result.type.element))
    result.real = real
    result.imag = imaginary
    return result
