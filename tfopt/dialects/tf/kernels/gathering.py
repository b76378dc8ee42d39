"""Reading and writing elements by their indices."""

import math

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.numbers import (
    is_integer,
    precise,
    quotient,
    require_any_order,
    rounded,
    widened,
)
from tfopt.dialects.tf.kernels.operands import (
    blank,
    read_scalar,
    read_vector,
    require_indices,
    require_least_rank,
    require_shape,
)
from tfopt.inference.algebra import axis_in
from tfopt.interpreter.kernels import inexact
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, require


@TF.kernel("Gather GatherV2")
def gather(x: Array, indices: Array, along: Array | None = None, *, batch_dims: int = 0) -> Array:
    """The first `batch_dims` axes of both operands pair up."""
    axis = axis_in(0 if along is None else read_scalar(along, "the axis"), x.ndim)
    require_least_rank(indices, "the indices", abs(batch_dims))
    batch = batch_dims + indices.ndim * (batch_dims < 0)
    require(batch <= axis, f"requires batch_dims to be at most the axis {axis}, but got {batch}")
    require_shape(indices, "the indices", x.shape[:batch] + indices.shape[batch:])
    shape = allowed_shape(x.shape[:axis] + indices.shape[batch:] + x.shape[axis + 1 :], x)
    if not math.prod(shape):
        return np.empty(shape, x.dtype)
    require_indices(indices, x.shape[axis])
    if not batch:
        return x.take(indices, axis)
    count = math.prod(x.shape[:batch])
    rows = x.reshape(count, math.prod(x.shape[batch:axis]), x.shape[axis], -1)
    return np.take_along_axis(rows, indices.reshape(count, 1, -1, 1), 2).reshape(shape)


def _addressed(
    indices: Array, shape: tuple[int, ...], bad_indices_policy: str
) -> tuple[tuple[Array, ...], tuple[int, ...]]:
    """The last axis of `indices` as an index into that shape, and the shape of what it selects."""
    require_least_rank(indices, "the indices", 1)
    depth = indices.shape[-1]
    require(depth <= len(shape), f"cannot index shape {list(shape)} with {depth} numbers")
    require_supported(depth, "indices of no numbers")
    limits = np.array(shape[:depth])
    is_ignoring = bad_indices_policy == "IGNORE" and ((indices < 0) | (indices >= limits)).any()
    require_supported(not is_ignoring, "indices that are to be ignored")
    require_indices(indices, limits)
    return tuple(indices[..., axis] for axis in range(depth)), indices.shape[:-1] + shape[depth:]


def _updated(
    indices: Array, updates: Array, shape: tuple[int, ...], bad_indices_policy: str
) -> tuple[Array, ...]:
    """Likewise, the index of the places that `updates` goes to."""
    if indices.ndim == 1:
        require_certain(lambda: False, "indices of rank 1")
        indices = indices[:, None]
    index, selected = _addressed(indices, shape, bad_indices_policy)
    require_shape(updates, "the updates", selected)
    return index


@TF.kernel("GatherNd")
def gather_nd(x: Array, indices: Array, *, bad_indices_policy: str) -> Array:
    index, shape = _addressed(indices, x.shape, bad_indices_policy)
    allowed_shape(shape, x)
    require(x.size > 0 or 0 in indices.shape[:-1], "cannot gather from an empty tensor")
    return x[index]


@TF.kernel("ScatterNd")
@inexact
def scatter_nd(indices: Array, updates: Array, sizes: Array, *, bad_indices_policy: str) -> Array:
    shape = allowed_shape(read_vector(sizes, "the shape"))
    index = _updated(indices, updates, shape, bad_indices_policy)
    require_supported(updates.dtype != object, "strings")
    require_any_order(updates, math.prod(indices.shape[:-1]))
    result = np.zeros(shape, precise(updates).dtype)
    np.add.at(result, index, precise(updates))
    return rounded(result, updates)


@TF.kernel("TensorScatterUpdate")
def scatter_update(x: Array, indices: Array, updates: Array, *, bad_indices_policy: str) -> Array:
    """Of several updates of one place any may win, so those do not fold."""
    index = _updated(indices, updates, x.shape, bad_indices_policy)
    places = indices.reshape(-1, len(index))
    require_certain(lambda: len(np.unique(places, axis=0)) == len(places), "several updates of one place")
    result = x.copy()
    result[index] = updates
    return result


@TF.kernel("DynamicStitch ParallelDynamicStitch")
def dynamic_stitch(*operands: Array) -> Array:
    """A row that no index names is undefined, so that does not fold."""
    indices = operands[: len(operands) // 2]
    data = operands[len(indices) :]
    row = data[0].shape[indices[0].ndim :]
    for where, each in zip(indices, data, strict=True):
        require_shape(each, "the data", where.shape + row)
    allowed_shape([sum(each.size for each in data)], data[0])
    rows = np.concatenate([each.reshape(where.size, *row) for where, each in zip(indices, data, strict=True)])
    places, latest = np.unique(np.concatenate([where.ravel() for where in indices])[::-1], return_index=True)
    count = int(places.max(initial=-1)) + 1
    require_indices(places, count)
    require_certain(lambda: places.size == count, "a row that no index names")
    result = np.full(allowed_shape([count, *row], rows), blank(rows))
    result[places] = rows[::-1][latest]
    return result


@TF.kernel("Where")
def where(condition: Array) -> Array:
    require_least_rank(condition, "the condition", 1)
    require_certain(lambda: condition.dtype != np.float16, "an f16 condition")
    allowed_shape([int(np.count_nonzero(condition)), condition.ndim])
    return np.argwhere(widened(condition))


_COMBINERS: dict[str, np.ufunc] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": np.divide,
    "Max": np.maximum,
    "Min": np.minimum,
}


def scatter_combined(x: Array, indices: Array, updates: Array, how: str) -> Array:
    """A copy of `x` with the updates applied one by one. `how` is Update, or a key of `_COMBINERS`."""
    index = _updated(indices, updates, x.shape, "")
    require_any_order(updates, math.prod(indices.shape[:-1]))
    result = np.array(widened(x))
    if how == "Update":
        result[index] = updates
    elif how == "Div" and is_integer(x):
        for *place, update in zip(*index, updates, strict=True):
            result[tuple(place)] = quotient(result[(*place, ...)], update)
    else:
        require_supported(x.dtype != object and (x.dtype != bool or how != "Sub"), "no numbers")
        _COMBINERS[how].at(result, index, widened(updates))
    return rounded(result, x)


@TF.kernel("TensorScatterAdd TensorScatterSub TensorScatterMax TensorScatterMin")
@inexact
def tensor_scatter(op: OpView, x: Array, indices: Array, updates: Array, *, bad_indices_policy: str) -> Array:
    _updated(indices, updates, x.shape, bad_indices_policy)
    require_certain(lambda: not (x != x).any() and not (updates != updates).any(), "NaN")
    return scatter_combined(x, indices, updates, op.name.removeprefix("tf.TensorScatter"))


@TF.kernel("DynamicPartition")
def dynamic_partition(x: Array, partitions: Array, *, num_partitions: int) -> list[Array]:
    require_shape(partitions, "the partitions", x.shape[: partitions.ndim])
    require_indices(partitions, num_partitions)
    return [x[partitions == number] for number in range(num_partitions)]
