"""The builder that lowerings get: `HloBuilder`, with `tf` ops and with helpers for sizes that may be unknown.

Its helpers build nothing where there is nothing to do, and static ops where all sizes are known.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.dialects.tf import TF
from tfopt.ir import I32, INDEX, Builder, IntegerAttr, Operation, TensorType, Type, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import require
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.passes.legalize.operands import rank, ranked_shape
from tfopt.rewrite.op_builder import OpBuilder, OperandLike

Extent = int | Value
"""A size: a number, or an `i32` scalar that holds it when the program runs."""

DEFAULT_PRECISION = ("DEFAULT", "DEFAULT")


class TargetBuilder(HloBuilder):
    """Makes `mhlo` or `stablehlo` ops, as in `hlo.add(x, 1)`, and infers their types.

    `hlo.tf` and `hlo.chlo` make ops of those dialects, which are lowered in turn.
    """

    symbols: SymbolTables

    @property
    def tf(self) -> OpBuilder:
        return OpBuilder(TF, self.builder)

    @property
    def is_portable(self) -> bool:
        """Whether the ops are meant for XLA and IREE, rather than to look like TensorFlow's."""
        return self.dialect is STABLEHLO

    def op(self, name: str, /, *operands: OperandLike, **named: Any) -> Operation:
        op = super().op(name, *operands, **named)
        require(self.accepts(name, *op.operands), f"has element types that '{op.name}' does not take")
        return op

    def cast(self, x: Value, type: Type) -> Value:
        return tensor_cast(self.builder, x, type)

    def to(self, x: Value, element: Type) -> Value:
        return x if x.type.element is element else self.convert(x, element)

    def index(self, number: int) -> Value:
        return self.builder.value("arith.constant", (), INDEX, {"value": IntegerAttr(number, INDEX)})

    # Sizes

    def extent(self, x: Value, axis: int) -> Extent:
        size = ranked_shape(x)[axis]
        return self.value("get_dimension_size", x, dimension=axis % rank(x)) if size is None else size

    def extents(self, x: Value) -> list[Extent]:
        return [self.extent(x, axis) for axis in range(rank(x))]

    def as_scalar(self, extent: Extent, element: Type = I32) -> Value:
        return self.to(extent, element) if isinstance(extent, Value) else self.scalar(extent, element)

    def as_vector(self, extents: Sequence[Extent], element: Type = I32) -> Value:
        if (numbers := _numbers(extents)) is not None:
            return self.vector(numbers, element)
        return self.joined([self.reshape(self.as_scalar(each, element), [1]) for each in extents], 0)

    def product(self, extents: Sequence[Extent]) -> Extent:
        total: Extent = 1
        for each in extents:
            if isinstance(total, int) and isinstance(each, int):
                total *= each
            else:
                total = each if total == 1 else self.value("multiply", total, each)
        return total

    def items_of(self, vector: Value, count: int) -> list[Value]:
        """The scalars of a vector."""
        vector = self.cast(vector, TensorType([count], vector.type.element))
        types = [TensorType((), vector.type.element)] * count
        return list(self.tf.op("Unpack", vector, types=types).results) if count else []

    # Moving data

    def reshaped(self, x: Value, extents: Sequence[Extent]) -> Value:
        if (shape := _numbers(extents)) is not None:
            return x if x.type.shape == shape else self.reshape(x, shape)
        return self.value("dynamic_reshape", x, self.as_vector(extents), type=_type(extents, x.type.element))

    def expanded(self, x: Value, extents: Sequence[Extent], axes: Sequence[int] | None = None) -> Value:
        """A broadcast. `axes` has the result's axis for each of x's, by default the last ones."""
        if (shape := _numbers(extents)) is not None and x.type.size is not None:
            return x if x.type.shape == shape and axes is None else self.broadcast_in_dim(x, shape, axes)
        return self.dynamic_broadcast_in_dim(
            x, self.as_vector(extents), _type(extents, I32).shape or (), axes
        )

    def repeated(self, x: Value, leading: Sequence[Extent]) -> Value:
        """x with new leading axes. TensorFlow uses `broadcast`, which StableHLO has deprecated."""
        if self.is_portable or (sizes := _numbers(leading)) is None:
            return self.expanded(x, [*leading, *self.extents(x)])
        return self.value("broadcast", x, broadcast_sizes=sizes)

    def full(self, number: complex, extents: Sequence[Extent], element: Type) -> Value:
        return self.expanded(self.scalar(number, element), extents)

    def counting(self, extents: Sequence[Extent], element: Type, axis: int) -> Value:
        """An iota."""
        if (shape := _numbers(extents)) is not None:
            return self.iota(shape, element, axis)
        sizes = self.as_vector(extents)
        return self.value("dynamic_iota", sizes, type=_type(extents, element), iota_dimension=axis)

    def permuted(self, x: Value, order: Sequence[int]) -> Value:
        return x if list(order) == list(range(rank(x))) else self.value("transpose", x, permutation=order)

    def reversed(self, x: Value, axes: Sequence[int]) -> Value:
        return self.value("reverse", x, dimensions=axes) if axes else x

    def joined(self, parts: Sequence[Value], axis: int) -> Value:
        return parts[0] if len(parts) == 1 else self.value("concatenate", *parts, dimension=axis)

    def sliced(self, x: Value, parts: Mapping[int, range]) -> Value:
        """The elements at these ascending positions on some axes, and all on the others."""
        shape = ranked_shape(x)
        parts = {axis: part for axis, part in parts.items() if shape[axis] != len(part)}
        if not parts:
            return x
        starts, ends, strides = [0] * len(shape), self.extents(x), [1] * len(shape)
        sizes = list(shape)
        for axis, part in parts.items():
            starts[axis], ends[axis], strides[axis] = (
                (part[0], part[-1] + 1, part.step) if part else (0, 0, 1)
            )
            sizes[axis] = len(part)
        if (known := _numbers(ends)) is not None:
            return self.value("slice", x, start_indices=starts, limit_indices=known, strides=strides)
        bounds = [self.as_vector(each) for each in (starts, ends, strides)]
        return self.value("real_dynamic_slice", x, *bounds, type=TensorType(sizes, x.type.element))

    def padded(
        self,
        x: Value,
        filler: Value | float,
        margins: Sequence[tuple[int, int]],
        interior: Sequence[int] | None = None,
    ) -> Value:
        """`margins` has the amounts before and after each axis. A negative one cuts."""
        if not any(map(any, margins)) and not any(interior or ()):
            return x
        return self.value(
            "pad",
            x,
            filler,
            edge_padding_low=[low for low, _ in margins],
            edge_padding_high=[high for _, high in margins],
            interior_padding=interior or [0] * len(margins),
        )


def tensor_cast(builder: Builder, x: Value, type: Type) -> Value:
    if x.type is type:
        return x
    fits = x.type.element is type.element and shapes_compatible(x.type.shape, type.shape)
    require(fits, f"has a value of type '{x.type}' where '{type}' is declared")
    return builder.value("tensor.cast", [x], type)


def _numbers(extents: Sequence[Extent]) -> tuple[int, ...] | None:
    numbers = tuple(each for each in extents if isinstance(each, int))
    return numbers if len(numbers) == len(extents) else None


def _type(extents: Sequence[Extent], element: Type) -> TensorType:
    return TensorType([each if isinstance(each, int) else None for each in extents], element)
