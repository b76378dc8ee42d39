"""Ops that combine the elements along axes."""

import math
from typing import Any

import numpy as np

from tfopt.dialects.tf.kernels import KernelTable
from tfopt.dialects.tf.kernels.arithmetic import divide
from tfopt.dialects.tf.kernels.node import Node, allowed_shape, axis_in, require, scalar
from tfopt.dialects.tf.kernels.numbers import is_integer, precise, require_any_order, rounded, widened
from tfopt.ir.arrays import Array, numpy_dtype

KERNELS = KernelTable()

_COMBINERS: dict[str, np.ufunc] = {
    "Sum": np.add,
    "Mean": np.add,
    "Prod": np.multiply,
    "Max": np.maximum,
    "Min": np.minimum,
    "All": np.logical_and,
    "Any": np.logical_or,
}


@KERNELS.on("Sum Mean Prod", exact=False)
@KERNELS.on("Max Min All Any")
def reduce(node: Node, x: Array, along: Array) -> Array:
    axes = tuple(axis_in(axis, x.ndim) for axis in along.ravel().tolist())
    require(len(set(axes)) == len(axes))
    allowed_shape((size for axis, size in enumerate(x.shape) if axis not in axes), x)
    count = math.prod(x.shape[axis] for axis in axes)
    if count == 1:
        return x if node["keep_dims"] else x.squeeze(axes)
    if node.name in ("Sum", "Mean", "Prod"):
        require_any_order(x, count, multiplies=node.name == "Prod")
    start = {"initial": _extreme(x, lowest=node.name == "Max")} if node.name in ("Max", "Min") else {}
    result = np.asarray(_COMBINERS[node.name].reduce(precise(x), axes, keepdims=node["keep_dims"], **start))
    if node.name == "Mean" and (count or not is_integer(x)):
        result = divide(result, np.array(count, result.dtype))
    return rounded(result, x)


def _extreme(x: Array, lowest: bool) -> Any:
    if is_integer(x):
        return np.iinfo(x.dtype).min if lowest else np.iinfo(x.dtype).max
    return -math.inf if lowest else math.inf


@KERNELS.on("ArgMax ArgMin")
def position_of_extreme(node: Node, x: Array, along: Array) -> Any:
    """Where a NaN ranks is not defined, so that does not fold."""
    numbers = widened(x)
    axis = axis_in(scalar(along), x.ndim)
    require(x.dtype.kind != "c" and not np.isnan(numbers).any() and along.itemsize > 2)
    require(x.shape[axis] <= np.iinfo(numpy_dtype(node["output_type"])).max)
    return numbers.argmax(axis) if node.name == "ArgMax" else numbers.argmin(axis)


@KERNELS.on("Cumsum Cumprod", exact=False)
def scan(node: Node, x: Array, along: Array) -> Array:
    axis = axis_in(scalar(along), x.ndim)
    step = -1 if node["reverse"] else 1
    combine = np.add if node.name == "Cumsum" else np.multiply
    require_any_order(x, x.shape[axis], multiplies=node.name == "Cumprod")
    totals = combine.accumulate(np.moveaxis(precise(x), axis, 0)[::step])
    if node["exclusive"]:
        totals = np.roll(totals, 1, 0)
        totals[:1] = combine.identity
    return rounded(np.moveaxis(totals[::step], 0, axis), x)


@KERNELS.on("BiasAddGrad", exact=False)
def bias_gradient(node: Node, x: Array) -> Array:
    require(x.ndim >= 2)
    kept = 1 if node["data_format"] == "NCHW" else x.ndim - 1
    allowed_shape([x.shape[kept]])
    require_any_order(x, x.size // max(x.shape[kept], 1))
    return rounded(precise(x).sum(tuple(axis for axis in range(x.ndim) if axis != kept)), x)


@KERNELS.on("UnsortedSegmentSum", exact=False)
def segment_sum(node: Node, x: Array, segments: Array, count: Array) -> Array:
    """Rows with a negative segment are dropped."""
    require(x.shape[: segments.ndim] == segments.shape and (segments < scalar(count)).all())
    require_any_order(x, segments.size)
    numbers = precise(x)
    result = np.zeros(allowed_shape([scalar(count), *x.shape[segments.ndim :]]), numbers.dtype)
    np.add.at(result, segments[segments >= 0], numbers[segments >= 0])
    return rounded(result, x)


@KERNELS.on("Softmax LogSoftmax", exact=False)
def softmax(node: Node, x: Array) -> Array:
    require(x.ndim >= 1)
    shifted = precise(x) - precise(x).max(-1, keepdims=True, initial=-math.inf)
    total = np.exp(shifted).sum(-1, keepdims=True)
    return rounded(np.exp(shifted) / total if node.name == "Softmax" else shifted - np.log(total), x)
