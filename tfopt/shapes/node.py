"""What a shape rule sees of an op."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from tfopt.ir import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    ElementsAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Shape,
    ShapeAttr,
    StringAttr,
    TensorType,
    Type,
    TypeAttr,
)
from tfopt.opdefs.by_op import ByOp
from tfopt.opdefs.derived import derived_attributes
from tfopt.shapes.algebra import ShapeError, Size, at_most, from_numbers, length, require, unknown
from tfopt.shapes.facts import Facts

_Kind = TypeVar("_Kind", bound=Attribute)

_MOST_NUMBERS = 1 << 20

Known = ElementsAttr | tuple[Size, ...]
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


Outcome = Shape | Handle
Rule = Callable[..., Outcome | list[Any]]
"""Takes a `Node` and the shape of each operand. Gives an `Outcome`, or a list with one for each result."""


RuleTable = ByOp[Rule]


class Node:
    """An op's attributes, and the values of its operands as far as they are known.

    Reading an absent attribute is a `ShapeError`: as in TensorFlow, defaults are not filled in.
    `wanted` collects the operands whose values were asked for, with True for those read as shapes.
    """

    def __init__(self, op: Operation, facts: Facts, known: Mapping[int, Known]) -> None:
        self._op = op
        self._facts = facts
        self._known = known
        self.name = op.name
        self.producer = facts.producer
        self.result_count = len(op.results)
        self.wanted: dict[int, bool] = {}

    # Attributes

    def has(self, name: str) -> bool:
        return self._op.has_attr(name)

    def needs(self, name: str) -> None:
        self.attr(name, Attribute)

    def attr(self, name: str, kind: type[_Kind]) -> _Kind:
        found = self._op.attr(name)
        if found is None:
            found = derived_attributes(self._op).get(name)
        if not isinstance(found, kind):
            raise ShapeError(f"No attr named '{name}' in NodeDef")
        return found

    def items(self, name: str, kind: type[_Kind]) -> list[_Kind]:
        array = self.attr(name, ArrayAttr)
        items = [item for item in array if isinstance(item, kind)]
        require(len(items) == len(array), f"Attr '{name}' has an item of the wrong type")
        return items

    def flag(self, name: str) -> bool:
        return bool(self.integer(name))

    def integer(self, name: str) -> int:
        return self.attr(name, IntegerAttr).value

    def integers(self, name: str, count: int | None = None) -> list[int]:
        values = [item.value for item in self.items(name, IntegerAttr)]
        require(
            count in (None, len(values)), f"Attr '{name}' must have {count} values, but has {len(values)}"
        )
        return values

    def string(self, name: str, default: str | None = None) -> str:
        return default if default is not None and not self.has(name) else self.attr(name, StringAttr).value

    def dtype(self, name: str) -> Type:
        return self.attr(name, TypeAttr).value

    def shape(self, name: str) -> Shape:
        return self.attr(name, ShapeAttr).shape

    def shapes(self, name: str) -> list[Shape]:
        return [item.shape for item in self.items(name, ShapeAttr)]

    # Operands, by position

    def element(self, index: int) -> Type:
        return self._op.operands[index].type.element

    def held(self, index: int) -> tuple[Type, ...]:
        """What a resource or a variant is known to hold."""
        return self._facts.held(self._op.operands[index])

    def constant(self, index: int) -> DenseAttr | None:
        self.wanted.setdefault(index, False)
        known = self._known.get(index)
        return known if isinstance(known, DenseAttr) and known.size <= _MOST_NUMBERS else None

    def numbers(self, index: int) -> list[int] | None:
        """The elements of an integer operand, in row-major order."""
        constant = self.constant(index)
        if constant is None:
            return None
        require(isinstance(constant.type.element, IntegerType), f"Input {index} must be int32 or int64")
        return constant.values()

    def number(self, index: int) -> int | None:
        """The only element of an integer operand."""
        numbers = self.numbers(index)
        if numbers is None:
            return None
        require(len(numbers) == 1, f"Input {index} must have a single value, but has {len(numbers)}")
        return numbers[0]

    def scalar(self, index: int) -> int | None:
        """Like `number`, for an operand that must have rank 0."""
        constant = self.constant(index)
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
        rank = length(self._facts.shape(self._op.operands[index]))
        self.wanted[index] = True
        known = self._known.get(index)
        if isinstance(known, tuple):
            return known
        if not isinstance(known, DenseAttr):
            return unknown(rank)
        require(len(known.shape) == 1, f"Input tensor must be rank 1, but was rank {len(known.shape)}")
        return from_numbers(self.numbers(index) or ())

    def as_any_shape(self, index: int) -> Shape:
        """Like `as_shape`, but a scalar -1 stands for an unknown rank."""
        shape = at_most(self._facts.shape(self._op.operands[index]), 1)
        constant = self.constant(index)
        if constant is not None and not constant.shape:
            require(
                self.number(index) == -1,
                "Input tensor must be rank 1, or if its rank 0 it must have value -1",
            )
            return None
        return None if shape == () else self.as_shape(index)
