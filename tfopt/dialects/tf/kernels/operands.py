"""Reading operands, with the checks that kernels share. numpy must never be the one to refuse."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from tfopt.inference.algebra import axis_in, broadcast
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import Refusal


def require_rank(array: Array, name: str, rank: int) -> None:
    if array.ndim != rank:
        raise Refusal(f"requires {name} to have rank {rank}, but got shape {list(array.shape)}")


def require_least_rank(array: Array, name: str, rank: int) -> None:
    if array.ndim < rank:
        raise Refusal(f"requires {name} to have at least rank {rank}, but got shape {list(array.shape)}")


def require_shape(array: Array, name: str, *shapes: tuple[int, ...]) -> None:
    """That it has one of these."""
    if array.shape not in shapes:
        wanted = " or ".join(str(list(shape)) for shape in dict.fromkeys(shapes))
        raise Refusal(f"requires {name} to have shape {wanted}, but got {list(array.shape)}")


def read_scalar(array: Array, name: str) -> Any:
    require_rank(array, name, 0)
    return array.item()


def read_only_element(array: Array, name: str) -> Any:
    """Of a tensor of any rank."""
    if array.size != 1:
        raise Refusal(f"requires {name} to have one element, but got shape {list(array.shape)}")
    return array.item()


def read_vector(array: Array, name: str, length: int | None = None) -> list[Any]:
    require_rank(array, name, 1)
    if length is not None:
        require_shape(array, name, (length,))
    return list(array.tolist())


def distinct_axes(numbers: Iterable[int], rank: int) -> tuple[int, ...]:
    axes = tuple(axis_in(axis, rank) for axis in numbers)
    if len(set(axes)) < len(axes):
        raise Refusal(f"requires distinct axes, but got {list(axes)}")
    return axes


def common_shape(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    """The shape that all of these broadcast to."""
    if len(distinct := set(shapes) - {()}) == 1:
        return distinct.pop()
    common: Any = ()
    try:
        for shape in shapes:
            common = broadcast(common, shape)
    except Refusal:
        listed = " and ".join(str(list(shape)) for shape in shapes)
        raise Refusal(f"requires shapes that broadcast, but got {listed}") from None
    return tuple(common)


def broadcast_shape(*arrays: Array) -> tuple[int, ...]:
    """Likewise for a result that is about to be built, of the elements of the last."""
    return allowed_shape(common_shape(*(array.shape for array in arrays)), arrays[-1])


def blank(like: Array) -> Array:
    """Zero, or the empty string."""
    return np.array(b"" if like.dtype == object else 0, like.dtype)


def require_indices(indices: Array, limits: Any) -> None:
    """numpy would count a negative index from the end."""
    is_bad = (indices < 0) | (indices >= limits)
    if is_bad.any():
        limit = np.broadcast_to(limits, indices.shape)[is_bad][0]
        raise Refusal(f"has the index {indices[is_bad][0]}, which is not in [0, {limit})")


def as_rows(x: Array, cut: int = -1) -> Array:
    """A matrix with a row for each place on the axes before `cut`. Unlike a size of -1, it may be empty."""
    return x.reshape(math.prod(x.shape[:cut]), math.prod(x.shape[cut:]))
