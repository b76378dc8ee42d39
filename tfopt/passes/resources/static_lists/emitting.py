"""What the rules of this pass build with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from tfopt.ir import (
    I32,
    NO_ATTRIBUTES,
    TRUE,
    Attributes,
    Builder,
    DenseAttr,
    Operation,
    TensorType,
    Type,
    Value,
)
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.type_rules import is_variant

SCALAR, SINGLE, VECTOR = (TensorType(shape, I32) for shape in ((), [1], [None]))


class Unconvertible(Exception):
    """A variant would remain."""


@dataclass
class Context:
    default_to_single_batch: bool
    enable_dynamic_update_slice: bool
    symbols: SymbolTables = field(default_factory=SymbolTables)
    next_suffix: int = 0


def has_variant(op: Operation) -> bool:
    return any(is_variant(value.type) for value in (*op.operands, *op.results))


def unranked(type: Type) -> Type:
    return TensorType(None, type.element)


def with_leading(size: int | None, type: Type) -> Type:
    return type if type.shape is None else TensorType([size, *type.shape], type.element)


def subtype(handle: Type) -> Type:
    if not handle.subtypes:
        raise Unconvertible
    return handle.subtypes[0]


class ListEmitter:
    def __init__(self, builder: Builder, context: Context) -> None:
        self.builder = builder
        self.context = context

    def make(self, name: str, *operands: Value, type: Type, attributes: Attributes = NO_ATTRIBUTES) -> Value:
        result = self.builder.value(f"tf.{name}", operands, type, attributes)
        if has_variant(result.op):
            raise Unconvertible
        return result

    def constant(self, type: Type, values: Iterable[int]) -> Value:
        return self.builder.value("arith.constant", (), type, {"value": DenseAttr.of(type, values)})

    def scalar(self, number: int) -> Value:
        return self.constant(SCALAR, [number])

    def single(self, number: int) -> Value:
        return self.constant(SINGLE, [number])

    def as_single(self, scalar: Value, zero: Value) -> Value:
        return self.make("ExpandDims", scalar, zero, type=SINGLE)

    def gather(self, tensor: Value, index: Value, type: Type) -> Value:
        return self.make("Gather", tensor, index, type=type, attributes={"validate_indices": TRUE})

    def length(self, rows: Value, type: Type) -> Value:
        shape = self.make("Shape", rows, type=TensorType([rows.type.rank], I32))
        return self.gather(shape, self.scalar(0), type)

    def repeated(self, number: int, count: Value) -> Value:
        return self.make("Fill", count, self.scalar(number), type=VECTOR)

    def span(self, rows: Value, bounds: Sequence[Value], rank: Value, type: Type) -> Value:
        """The rows from a start, as many as a count says. `rank` is that of one row."""
        start, count = bounds
        zeros = self.repeated(0, rank)
        axis = self.scalar(0)
        begin = self.make("Concat", axis, self.as_single(start, axis), zeros, type=VECTOR)
        size = self.make("Concat", axis, self.as_single(count, axis), self.repeated(-1, rank), type=VECTOR)
        return self.make("Slice", rows, begin, size, type=type)


ListLowering = Callable[[Operation, ListEmitter], list[Value] | None]
"""Sees lowered operands. Returns the replacements of the results, or None if it edits in place."""
