"""Create ops at a point in a block."""

from collections.abc import Iterable
from typing import Self

from tfopt.ir.attributes import NO_ATTRIBUTES, Attributes
from tfopt.ir.block import Block, Region
from tfopt.ir.elements import ElementsAttr
from tfopt.ir.locations import UNKNOWN_LOC, Where
from tfopt.ir.operation import Operation
from tfopt.ir.types import Type
from tfopt.ir.value import Result, Value


class Builder:
    """Puts new ops, in the order made, in front of `anchor`, or at the end of `block` if that is None.

    They get the location `where`. The anchor must stay in the block while the builder is in use.
    """

    def __init__(self, block: Block, anchor: Operation | None = None, where: Where = UNKNOWN_LOC) -> None:
        self.block = block
        self.anchor = anchor
        self.where = where

    @classmethod
    def before(cls, op: Operation, where: Where | None = None) -> Self:
        """Build in front of `op`, by default with its location."""
        assert op.block is not None
        return cls(op.block, op, where or op.where)

    @classmethod
    def after(cls, op: Operation, where: Where | None = None) -> Self:
        assert op.block is not None
        return cls(op.block, op.next, where or op.where)

    @classmethod
    def at_start(cls, block: Block, where: Where = UNKNOWN_LOC) -> Self:
        return cls(block, block.first, where)

    def at(self, where: Where) -> Self:
        """A builder at the same point, whose ops get another location."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), where=where)
        return other

    def insert(self, op: Operation) -> Operation:
        self.block.insert(op, before=self.anchor)
        return op

    def op(
        self,
        name: str,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Attributes = NO_ATTRIBUTES,
        regions: Iterable[Region] = (),
        where: Where | None = None,
    ) -> Operation:
        return self.insert(Operation(name, operands, result_types, attributes, where or self.where, regions))

    def value(
        self, name: str, operands: Iterable[Value], type: Type, attributes: Attributes = NO_ATTRIBUTES
    ) -> Result:
        """Create an op with one result, and return that."""
        return self.op(name, operands, [type], attributes).result

    def const(self, value: ElementsAttr, type: Type | None = None) -> Result:
        """Create a `tf.Const`, by default of the type of its value."""
        return self.value("tf.Const", (), type or value.type, {"value": value})
