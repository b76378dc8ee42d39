"""What rewrite rules for `tf` ops share: carrying attributes over, small constants, and broadcasting."""

from collections.abc import Sequence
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
