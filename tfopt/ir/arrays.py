"""Constants to and from numpy arrays. Importing this module loads numpy, so import it where it is used."""

import io
import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfopt.ir.attributes import Attribute
from tfopt.ir.elements import DenseAttr, DenseStringAttr
from tfopt.ir.types import F32, F64, I1, STRING, ComplexType, FloatType, IntegerType, TensorType, Type

Array = NDArray[Any]

_NUMPY_FLOATS = {"f16": "<f2", "f32": "<f4", "f64": "<f8"}
_ML_FLOATS = {
    "bf16": "bfloat16",
    "f4E2M1FN": "float4_e2m1fn",
    **{
        f"f8{name}": f"float8_{name.lower()}"
        for name in ("E3M4", "E4M3", "E4M3B11FNUZ", "E4M3FN", "E4M3FNUZ", "E5M2", "E5M2FNUZ", "E8M0FNU")
    },
}


@cache
def numpy_dtype(element: Type) -> np.dtype[Any]:
    """The dtype that holds an element type; strings are `bytes` objects. Raises TypeError if none does."""
    if element is I1:
        return np.dtype(bool)
    if element is STRING:
        return np.dtype(object)
    match element:
        case IntegerType(8 | 16 | 32 | 64 as width, sign):
            return np.dtype(f"<{'u' if sign == 'u' else 'i'}{width // 8}")
        case IntegerType(2 | 4 as width, sign):
            return _ml_dtype(f"{'u' if sign == 'u' else ''}int{width}")
        case FloatType(name) if name in _NUMPY_FLOATS:
            return np.dtype(_NUMPY_FLOATS[name])
        case FloatType(name) if name in _ML_FLOATS:
            return _ml_dtype(_ML_FLOATS[name])
        case ComplexType(part) if part in (F32, F64):
            return np.dtype("<c8" if part is F32 else "<c16")
    raise TypeError(f"numpy has no dtype for {element}")


def _ml_dtype(name: str) -> np.dtype[Any]:
    import ml_dtypes

    dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, name))
    return dtype


def to_array(attribute: Attribute) -> Array:
    """A read-only view of a dense constant. A splat takes the memory of one element.

    Raises TypeError for any other attribute.
    """
    if isinstance(attribute, DenseAttr):
        stored = np.frombuffer(attribute.data, numpy_dtype(attribute.type.element))
    elif isinstance(attribute, DenseStringAttr):
        stored = np.array(attribute.strings, dtype=object)
        stored.flags.writeable = False
    else:
        raise TypeError(f"{type(attribute).__name__} is not a dense constant")
    if stored.size == attribute.size:
        return stored.reshape(attribute.shape)
    return np.broadcast_to(stored.reshape(()), attribute.shape)


def from_array(array: Array | np.generic, element: Type) -> DenseAttr | DenseStringAttr:
    """The constant with the array's shape, and its values converted to `element` as numpy converts them.

    One value that was broadcast to a shape is never expanded.
    """
    array = np.asarray(array)
    type = TensorType(array.shape, element)
    stored = unbroadcast(array)
    if stored.size != 1:
        stored = array
    if element is STRING:
        return DenseStringAttr(type, stored.flat)
    return DenseAttr(type, stored.astype(numpy_dtype(element), copy=False).tobytes())


def computed_in_place(type: TensorType, fill: Callable[[Array], object]) -> DenseAttr:
    """The constant whose numbers `fill` writes into the array that it gets, and must not keep.

    A large one takes half the memory that it would by `from_array`: a `BytesIO` gives up its buffer uncopied.
    """
    dtype, shape = numpy_dtype(type.element), type.static_shape
    assert shape is not None
    stream = io.BytesIO(bytes(math.prod(shape) * dtype.itemsize))
    fill(np.frombuffer(stream.getbuffer(), dtype).reshape(shape))
    return DenseAttr(type, stream.getvalue())


def unbroadcast(array: Array) -> Array:
    """A view in which each axis that only repeats its data has size 1."""
    if 0 not in array.strides or not array.size:
        return array
    return array[tuple([slice(None) if stride else slice(1) for stride in array.strides])]
