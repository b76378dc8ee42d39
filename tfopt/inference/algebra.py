"""Arithmetic on sizes and shapes that may be unknown. None is absorbed; a contradiction is a `Refusal`."""

import math
from collections.abc import Iterable
from itertools import zip_longest

from tfopt.ir import Shape
from tfopt.ir.types import spell_sizes
from tfopt.opdefs import Refusal, require

Size = int | None
Sizes = tuple[Size, ...]
"""A shape of known rank."""

SCALAR: Sizes = ()
MAX_RANK = 254
MAX_SIZE = (1 << 63) - 1


def spell(shape: Shape) -> str:
    return "?" if shape is None else f"[{','.join(spell_sizes(shape))}]"


# Sizes


def same_size(*sizes: Size) -> Size:
    """The one size that all of these are."""
    known = None
    for size in sizes:
        if known is None:
            known = size
        elif size is not None and size != known:
            raise Refusal(f"Dimensions must be equal, but are {known} and {size}")
    return known


def add(a: Size, b: Size) -> Size:
    return None if a is None or b is None else a + b


def subtract(a: Size, b: Size) -> Size:
    if a is None or b is None:
        return None
    require(a >= b, f"Negative dimension size caused by subtracting {b} from {a}")
    return a - b


def multiply(a: Size, b: Size) -> Size:
    if a == 0 or b == 0:
        return 0
    return None if a is None or b is None else a * b


def divide(a: Size, b: Size) -> Size:
    """`a / b`, which must leave no remainder."""
    if a is None or b is None:
        return None
    require(b > 0, f"Divisor must be positive but is {b}")
    require(a % b == 0, f"Dimension size must be evenly divisible by {b} but is {a}")
    return a // b


def axis_in(axis: int, rank: int) -> int:
    """An axis that may count from the end, counted from the start."""
    require(-rank <= axis < rank, f"Expected an axis in the range [{-rank}, {rank}), but got {axis}")
    return axis % rank


# Shapes


def unknown(rank: int | None) -> Shape:
    """A shape of which at most the rank is known."""
    if rank is None:
        return None
    require(rank <= MAX_RANK, f"Too many dimensions: {rank}")
    return (None,) * rank


def rank_of(shape: Shape) -> int | None:
    return None if shape is None else len(shape)


def is_static(shape: Shape) -> bool:
    return shape is not None and None not in shape


def with_rank(shape: Shape, rank: int) -> Sizes:
    if shape is None:
        return unknown(rank) or ()
    require(len(shape) == rank, f"Shape must be rank {rank} but is rank {len(shape)}")
    return shape


def at_least(shape: Shape, rank: int) -> Shape:
    if shape is not None:
        require(len(shape) >= rank, f"Shape must be at least rank {rank} but is rank {len(shape)}")
    return shape


def at_most(shape: Shape, rank: int) -> Shape:
    if shape is not None:
        require(len(shape) <= rank, f"Shape must be at most rank {rank} but is rank {len(shape)}")
    return shape


def scalars(*shapes: Shape) -> None:
    """Check that each may be a scalar."""
    for shape in shapes:
        with_rank(shape, 0)


def length(vector: Shape) -> Size:
    return with_rank(vector, 1)[0]


def size_at(shape: Shape, axis: int) -> Size:
    return None if shape is None else shape[axis_in(axis, len(shape))]


def count(shape: Shape) -> Size:
    """The number of elements."""
    if shape is None:
        return None
    if 0 in shape:
        return 0
    return None if None in shape else math.prod(filter(None, shape))


def same_shape(*shapes: Shape) -> Shape:
    """The one shape that all of these are."""
    known = None
    for shape in shapes:
        if known is None:
            known = shape
        elif shape is not None and shape != known:
            require(
                len(known) == len(shape), f"Shapes must be equal rank, but are {len(known)} and {len(shape)}"
            )
            for axis, (a, b) in enumerate(zip(known, shape, strict=True)):
                if a is not None and b is not None and a != b:
                    raise Refusal(
                        f"Dimension {axis} in both shapes must be equal, but are {a} and {b}. "
                        f"Shapes are {spell(known)} and {spell(shape)}."
                    )
            known = tuple(map(same_size, known, shape))
    return known


def either_shape(a: Shape, b: Shape) -> Shape:
    """What is true of a tensor that has one shape or the other."""
    if a is None or b is None or len(a) != len(b):
        return None
    return tuple(x if x == y else None for x, y in zip(a, b, strict=True))


def broadcast(a: Shape, b: Shape) -> Shape:
    if a is None or b is None:
        return None
    pairs = zip_longest(reversed(a), reversed(b), fillvalue=1)
    return tuple([_broadcast_size(x, y) for x, y in pairs][::-1])


def _broadcast_size(a: Size, b: Size) -> Size:
    if a == 1 or b == 1:
        return b if a == 1 else a
    if a is None or b is None:
        return a or b or None
    return same_size(a, b)


def part(shape: Shape, start: int | None, stop: int | None = None) -> Shape:
    """`shape[start:stop]`"""
    return None if shape is None else shape[start:stop]


def join(*shapes: Shape) -> Shape:
    """The sizes of each shape in turn."""
    joined: Sizes = ()
    for shape in shapes:
        if shape is None:
            return None
        joined += shape
    return joined


def replace(shape: Shape, axis: int, *sizes: Size) -> Shape:
    """The shape with `sizes`, which may be none, in place of one axis."""
    if shape is None:
        return None
    axis = axis_in(axis, len(shape))
    return (*shape[:axis], *sizes, *shape[axis + 1 :])


def insert(shape: Shape, axis: int, size: Size) -> Shape:
    """The shape with a new axis, whose number is one of the result's."""
    if shape is None:
        return None
    axis = axis_in(axis, len(shape) + 1)
    return (*shape[:axis], size, *shape[axis:])


def from_numbers(numbers: Iterable[int]) -> Sizes:
    """The shape that a shape tensor spells, with -1 for an unknown size."""
    sizes = tuple(numbers)
    for size in sizes:
        require(size >= -1, f"Invalid value in tensor used for shape: {size}")
    return tuple(None if size == -1 else size for size in sizes)
