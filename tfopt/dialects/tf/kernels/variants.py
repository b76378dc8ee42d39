"""Zeros and sums of lists and optionals, which the gradients of loops and branches need."""

from dataclasses import replace
from functools import reduce

import numpy as np

from tfopt.dialects.tf.kernels.datasets import OptionalValue
from tfopt.dialects.tf.kernels.lists import TensorList, zeros
from tfopt.dialects.tf.kernels.operands import require_shape
from tfopt.interpreter.data import handle_to
from tfopt.interpreter.policy import Unsupported
from tfopt.ir.arrays import Array
from tfopt.opdefs import require


def is_variant(array: Array) -> bool:
    return array.dtype.hasobject and array.ndim == 0 and not isinstance(array[()], bytes)


def _container(variant: Array) -> TensorList | OptionalValue:
    held = variant[()]
    if not isinstance(held, TensorList | OptionalValue):
        raise Unsupported("is not supported with a handle that is no tensor list or optional")
    return held


def variant_zeros(array: Array) -> Array:
    if not is_variant(array):
        return zeros(array.shape, array.dtype)
    held = _container(array)
    items = tuple(None if item is None else variant_zeros(item) for item in held.items)
    return handle_to(replace(held, items=items))  # type: ignore[arg-type]


def variant_sum(first: Array, *others: Array) -> Array:
    require(is_variant(first), "requires numbers, lists or optionals")
    return np.asarray(reduce(_sum, others, first))  # type: ignore[arg-type]


def _sum(first: Array | None, second: Array | None) -> Array | None:
    """An item that is not set counts as zeros."""
    if first is None or second is None:
        return second if first is None else first
    if not is_variant(first):
        require_shape(second, "every term", first.shape)
        return np.asarray(first + second)
    left, right = _container(first), _container(second)
    require(len(left.items) == len(right.items), "requires terms with the same number of items")
    items = tuple(map(_sum, left.items, right.items))
    return handle_to(replace(left, items=items))  # type: ignore[arg-type]
