"""Pieces that several families of rules are made of."""

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest

from tfopt.ir import (
    I32,
    NO_ATTRIBUTES,
    STRING,
    Attribute,
    Attributes,
    DenseAttr,
    DenseStringAttr,
    ElementsAttr,
    Operation,
    TensorType,
    Type,
    Value,
)
from tfopt.ir.elements import byte_width, scalar_of
from tfopt.opdefs import attr_or_default
from tfopt.opdefs.type_rules import broadcast_shapes
from tfopt.rewrite.rewriter import Rewriter


def carried(op: Operation, *names: str, **renamed: str) -> dict[str, Attribute]:
    """Attributes for the op that replaces `op`, with defaults written out. `renamed` maps new to old."""
    sources = {name: name for name in names} | renamed
    return {new: value for new, old in sources.items() if (value := attr_or_default(op, old)) is not None}


def scalar(value: int | float, element: Type = I32) -> DenseAttr:
    return DenseAttr.of(TensorType((), element), [value])


def vector(values: Sequence[int], element: Type) -> DenseAttr:
    return DenseAttr.of(TensorType([len(values)], element), values)


def zero(element: Type) -> ElementsAttr | None:
    """A scalar zero or empty string, if the type has one."""
    type = TensorType((), element)
    if element is STRING:
        return DenseStringAttr(type, [b""])
    return DenseAttr(type, bytes(byte_width(element))) if scalar_of(element) else None


def dense_constant(value: Value, op_name: str = "tf.Const") -> DenseAttr | None:
    """The numbers of a constant, if it is made by this kind of op."""
    op = value.defined_by(op_name)
    return op.attr("value", DenseAttr) if op else None


def broadcasting(
    rewriter: Rewriter, name: str, left: Value, right: Value, attributes: Attributes = NO_ATTRIBUTES
) -> Value:
    """Create a binary op whose result has the shape that its operands broadcast to."""
    type = TensorType(broadcast_shapes(left.type.shape, right.type.shape), left.type.element)
    return rewriter.create(name, left, right, type=type, attributes=attributes)


def never_widens(other: Type, type: Type) -> bool:
    """Whether a value of `type` is sure to keep its shape when it is broadcast with one of `other`."""
    if other.shape is None or len(other.shape) > (type.rank or 0):
        return False
    pairs = zip_longest(reversed(other.shape), reversed(type.shape or ()), fillvalue=1)
    return all(size == 1 or (own != 1 and own is not None) for size, own in pairs)


def without(values: Iterable[Value], indices: Collection[int]) -> list[Value]:
    return [value for index, value in enumerate(values) if index not in indices]


def drop_results(
    op: Operation, rewriter: Rewriter, replacements: dict[int, Value], operands: Sequence[Value]
) -> list[Value]:
    """Move the regions of `op` to a copy of it that lacks some results, and return what replaces each.

    `replacements` has a value for each result to drop. The caller edits the terminators.
    """
    types = [result.type for result in without(op.results, replacements)]
    copy = rewriter.before(op).op(op.name, operands, types, op.attributes, op.regions)
    kept = iter(copy.results)
    return [replacements.get(index) or next(kept) for index in range(len(op.results))]
