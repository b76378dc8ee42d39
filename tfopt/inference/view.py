"""What a shape rule takes and gives."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tfopt.inference.algebra import Size, at_most, from_numbers, length, unknown
from tfopt.ir import Attribute, DenseAttr, ElementsAttr, IntegerType, Operation, Shape, TensorType, Type
from tfopt.opdefs import OpView, require
from tfopt.opdefs.derived import derived_attributes
from tfopt.opdefs.view import Operand

if TYPE_CHECKING:
    from tfopt.inference.facts import Facts

Supplied = ElementsAttr | tuple[Size, ...]
"""All of an operand's value, or some of the sizes that it spells."""


class Handle:
    """A result that is a resource or a variant: its own shape, and the types of what it holds."""

    __slots__ = ("held", "shape")

    def __init__(self, shape: Shape, *held: Type) -> None:
        self.shape = shape
        self.held = held

    @classmethod
    def of(cls, shape: Shape, element: Type) -> "Handle":
        """A scalar handle to one tensor."""
        return cls((), TensorType(shape, element))


Inferred = Shape | Handle


class ShapeView(OpView):
    """An `OpView` that also knows what handles hold, and the sizes in a vector that is only partly known.

    As in TensorFlow, the defaults of attributes are not filled in, and an ill-formed constant is refused.
    `wanted` collects the operands whose values were asked for, with True for those read as shapes.
    """

    __slots__ = ("_facts", "_supplied", "producer", "wanted")

    def __init__(self, op: Operation, facts: "Facts", supplied: Mapping[int, Supplied]) -> None:
        super().__init__(op)
        self._facts = facts
        self._supplied = supplied
        self.producer = facts.producer
        self.wanted: dict[int, bool] = {}

    def find(self, name: str) -> Attribute | None:
        found = self.operation.attr(name)
        return derived_attributes(self.operation).get(name) if found is None else found

    def needs(self, name: str) -> None:
        self.attr(name, Attribute)

    def held(self, index: int) -> tuple[Type, ...]:
        """What a resource or a variant is known to hold."""
        return self._facts.held(self.operands[index])

    def constant(self, operand: Operand) -> Attribute | None:
        position = self.position(operand)
        self.wanted.setdefault(position, False)
        supplied = self._supplied.get(position)
        return None if isinstance(supplied, tuple) else supplied

    def numbers(self, operand: Operand) -> list[int] | None:
        constant = self.dense(operand)
        if constant is None:
            return None
        require(isinstance(constant.type.element, IntegerType), f"Input {operand} must be int32 or int64")
        return constant.values()

    def number(self, operand: Operand) -> int | None:
        numbers = self.numbers(operand)
        if numbers is None:
            return None
        require(len(numbers) == 1, f"Input {operand} must have a single value, but has {len(numbers)}")
        return numbers[0]

    def scalar(self, index: int) -> int | None:
        """Like `number`, for an operand that must have rank 0."""
        constant = self.dense(index)
        if constant is not None:
            require(not constant.shape, f"Input must be scalar but has rank {len(constant.shape)}")
        return self.number(index)

    def size(self, index: int) -> Size:
        """A scalar operand that is the size of an axis."""
        size = self.scalar(index)
        require(
            (size or 0) >= 0,
            f"Dimension size, given by scalar input {index}, must be non-negative but is {size}",
        )
        return size

    def as_shape(self, index: int) -> Shape:
        """The shape that a vector operand spells."""
        rank = length(self._facts.shape(self.operands[index]))
        self.wanted[index] = True
        known = self._supplied.get(index)
        if isinstance(known, tuple):
            return known
        if not isinstance(known, DenseAttr):
            return unknown(rank)
        require(len(known.shape) == 1, f"Input tensor must be rank 1, but was rank {len(known.shape)}")
        return from_numbers(self.numbers(index) or ())

    def as_any_shape(self, index: int) -> Shape:
        """Like `as_shape`, but a scalar -1 stands for an unknown rank."""
        shape = at_most(self._facts.shape(self.operands[index]), 1)
        constant = self.dense(index)
        if constant is not None and not constant.shape:
            require(
                self.number(index) == -1,
                "Input tensor must be rank 1, or if its rank 0 it must have value -1",
            )
            return None
        return None if shape == () else self.as_shape(index)
