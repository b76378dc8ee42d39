"""HLO values of static shape that behave like numpy's arrays, so that a long formula stays readable.

    where((x > 0) & (x < 6), gradient, 0).reshape(-1, 4)[:, ::2].sum(1)

Each operator builds its ops at once, and broadcasts as numpy does. `x.sine()` is any op by its name.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial, partialmethod

import numpy as np

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.ir import I32, IntegerType, TensorType, Type, Value
from tfopt.ir.arrays import Array, from_array, numpy_dtype
from tfopt.opdefs import Refusal
from tfopt.passes.legalize.operands import limits, static_shape


class Traced:
    def __init__(self, hlo: HloBuilder, value: Value) -> None:
        self.hlo = hlo
        self.value = value
        self.shape = static_shape(value)
        self.rank = len(self.shape)
        self.element = value.type.element

    def __getattr__(self, name: str) -> Callable[..., "Traced"]:
        return partial(self.apply, name)

    def new(self, value: Value) -> "Traced":
        """Another value, for the same builder."""
        return Traced(self.hlo, value)

    # Constants

    def full(self, number: complex, shape: Sequence[int] = (), element: Type | None = None) -> "Traced":
        return self.new(self.hlo.splat(number, TensorType(shape, element or self.element)))

    def constant(self, numbers: Array | Sequence[float], element: Type | None = None) -> "Traced":
        element = element or self.element
        return self.new(self.hlo.constant(from_array(np.asarray(numbers, numpy_dtype(element)), element)))

    def iota(self, shape: Sequence[int], axis: int, element: Type = I32) -> "Traced":
        return self.new(self.hlo.iota(shape, element, axis % len(shape)))

    # Elementwise ops

    def apply(self, name: str, *others: "Traced | complex") -> "Traced":
        """`name` may be a direction of comparison, such as `"LT"`."""
        operands = _aligned(self, *others)
        build = self.hlo.compare if name.isupper() else self.hlo.value
        return self.new(build(name, *operands))

    def _reflected(self, name: str, other: complex) -> "Traced":
        return self.full(other, self.shape).apply(name, self)

    __add__ = __radd__ = partialmethod(apply, "add")
    __mul__ = __rmul__ = partialmethod(apply, "multiply")
    __sub__ = partialmethod(apply, "subtract")
    __rsub__ = partialmethod(_reflected, "subtract")
    __truediv__ = partialmethod(apply, "divide")
    __rtruediv__ = partialmethod(_reflected, "divide")
    __neg__ = partialmethod(apply, "negate")
    __abs__ = partialmethod(apply, "abs")
    __and__ = partialmethod(apply, "and")
    __or__ = partialmethod(apply, "or")
    __xor__ = partialmethod(apply, "xor")
    __invert__ = partialmethod(apply, "not")
    __lshift__ = partialmethod(apply, "shift_left")
    __rshift__ = partialmethod(apply, "shift_right_logical")
    __lt__ = partialmethod(apply, "LT")
    __le__ = partialmethod(apply, "LE")
    __gt__ = partialmethod(apply, "GT")
    __ge__ = partialmethod(apply, "GE")
    equals = partialmethod(apply, "EQ")
    differs = partialmethod(apply, "NE")

    def clip(self, low: "Traced | float", high: "Traced | float") -> "Traced":
        return self.maximum(low).minimum(high)

    def astype(self, element: Type) -> "Traced":
        return self if element is self.element else self.new(self.hlo.convert(self.value, element))

    def bitcast(self, element: Type) -> "Traced":
        """To a type of the same width."""
        return self.new(self.hlo.bitcast_convert(self.value, type=TensorType(self.shape, element)))

    # Moving data

    def reshape(self, *sizes: int) -> "Traced":
        """One size may be -1."""
        rest = math.prod(size for size in sizes if size != -1)
        shape = tuple(math.prod(self.shape) // max(rest, 1) if size == -1 else size for size in sizes)
        return self if shape == self.shape else self.new(self.hlo.reshape(self.value, shape))

    def expand(self, axis: int) -> "Traced":
        axis %= self.rank + 1
        return self.reshape(*self.shape[:axis], 1, *self.shape[axis:])

    def broadcast(self, shape: Sequence[int], axes: Sequence[int] | None = None) -> "Traced":
        """`axes` has the result's axis for each of this one's. By default they are the last ones."""
        if axes is None and tuple(shape) == self.shape:
            return self
        return self.new(self.hlo.broadcast_in_dim(self.value, shape, axes))

    def transpose(self, *order: int) -> "Traced":
        if order == tuple(range(self.rank)):
            return self
        return self.new(self.hlo.transpose(self.value, permutation=order))

    def move_axis(self, source: int, target: int) -> "Traced":
        order = list(range(self.rank))
        order.insert(target % self.rank, order.pop(source))
        return self.transpose(*order)

    def flip(self, *axes: int) -> "Traced":
        return self.new(self.hlo.reverse(self.value, dimensions=axes)) if axes else self

    def __getitem__(self, index: int | slice | tuple[int | slice, ...]) -> "Traced":
        items = index if isinstance(index, tuple) else (index,)
        items += (slice(None),) * (self.rank - len(items))
        picked = [range(size)[item] for size, item in zip(self.shape, items, strict=True)]
        spans = [range(each, each + 1) if isinstance(each, int) else each for each in picked]
        shape = [len(each) for each in picked if isinstance(each, range)]
        if not all(spans):
            return self.full(0, shape)
        part = self
        if tuple(map(len, spans)) != self.shape:
            starts, limits = [min(s[0], s[-1]) for s in spans], [max(s[0], s[-1]) + 1 for s in spans]
            strides = [abs(each.step) for each in spans]
            part = self.new(
                self.hlo.slice(self.value, start_indices=starts, limit_indices=limits, strides=strides)
            )
        return part.flip(*(axis for axis, each in enumerate(spans) if each.step < 0)).reshape(*shape)

    def along(self, axis: int, item: int | slice) -> "Traced":
        return self[(*[slice(None)] * (axis % self.rank), item)]

    def pad(
        self, edges: Sequence[tuple[int, int]], fill: "Traced | float" = 0, gaps: Sequence[int] | None = None
    ) -> "Traced":
        """`edges` has the amounts before and after each axis, and `gaps` those between its elements."""
        if not any(map(any, edges)) and not any(gaps or ()):
            return self
        padded = self.hlo.pad(
            self.value,
            (fill if isinstance(fill, Traced) else self.full(fill)).value,
            edge_padding_low=[low for low, _ in edges],
            edge_padding_high=[high for _, high in edges],
            interior_padding=gaps or [0] * self.rank,
        )
        return self.new(padded)

    def pad_axis(self, axis: int, low: int, high: int) -> "Traced":
        return self.pad([(low, high) if each == axis % self.rank else (0, 0) for each in range(self.rank)])

    def take(self, indices: "Traced", axis: int, batch_rank: int = 0) -> "Traced":
        """The first `batch_rank` axes of both are paired. An index out of range is clamped."""
        outer, inner = self.shape[:axis], self.shape[axis + 1 :]
        shape = (*outer, *indices.shape[batch_rank:], *inner)
        if 0 in shape or not self.shape[axis]:
            return self.full(0, shape)
        indexed = [*range(batch_rank), axis]
        indices = indices.astype(I32) if _is_narrow(indices.element) else indices
        columns = [indices.iota(indices.shape, each, indices.element) for each in range(batch_rank)]
        gathered = self.hlo.gather(
            self.value,
            stack([*columns, indices], -1).value,
            dimension_numbers={
                "offset_dims": [*range(batch_rank, axis), *range(len(shape) - len(inner), len(shape))],
                "collapsed_slice_dims": indexed,
                "start_index_map": indexed,
                "index_vector_dim": indices.rank,
            },
            slice_sizes=[1 if each in indexed else size for each, size in enumerate(self.shape)],
        )
        return self.new(gathered)

    # Reductions and products

    def reduce(self, name: str, initial: float, *axes: int) -> "Traced":
        if not axes:
            return self
        return self.new(self.hlo.reduce(self.value, initial, sorted(each % self.rank for each in axes), name))

    def sum(self, *axes: int) -> "Traced":
        return self.reduce("add", 0, *axes)

    def max(self, *axes: int) -> "Traced":
        return self.reduce("maximum", limits(self.element)[0], *axes)

    def __matmul__(self, matrix: "Traced") -> "Traced":
        return self.new(self.hlo.dot_general(self.value, matrix.value, ([self.rank - 1], [0])))


def _is_narrow(element: Type) -> bool:
    return isinstance(element, IntegerType) and element.width < 32


def _aligned(*operands: Traced | complex, shape: Sequence[int] = ()) -> list[Value]:
    """In one shape. A number gets the element type of the first that is none."""
    traced = [each for each in operands if isinstance(each, Traced)]
    try:
        shape = np.broadcast_shapes(shape, *(each.shape for each in traced))
    except ValueError:
        raise Refusal("has operands that do not broadcast") from None
    return [
        (each.broadcast(shape) if isinstance(each, Traced) else traced[0].full(each, shape)).value
        for each in operands
    ]


def where(condition: Traced, if_true: Traced | complex, if_false: Traced | complex) -> Traced:
    first, second = _aligned(if_true, if_false, shape=condition.shape)
    spread = condition.broadcast(first.type.static_shape or ())
    return condition.new(condition.hlo.select(spread.value, first, second))


def concatenate(parts: Sequence[Traced], axis: int) -> Traced:
    first = parts[0]
    if len(parts) == 1:
        return first
    return first.new(first.hlo.concatenate(*(each.value for each in parts), dimension=axis % first.rank))


def stack(parts: Sequence[Traced], axis: int) -> Traced:
    return concatenate([each.expand(axis) for each in parts], axis)
