"""What verifiers, shape rules, folds and kernels see of an op, and how they say that it is wrong."""

from collections.abc import Sequence
from typing import TypeVar

from tfopt.errors import Error
from tfopt.ir import (
    UNIT,
    ArrayAttr,
    Attribute,
    DenseAttr,
    Diagnostic,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Result,
    Shape,
    ShapeAttr,
    StringAttr,
    Type,
    TypeAttr,
    Value,
)
from tfopt.opdefs.derived import derived_attributes
from tfopt.opdefs.dialect import lookup
from tfopt.opdefs.groups import divide, named_groups
from tfopt.opdefs.queries import attr_or_default, constant_of
from tfopt.opdefs.rows import OPERAND_SEGMENTS

_Kind = TypeVar("_Kind", bound=Attribute)

Operand = int | str
"""An operand's position, or its name in the op's row."""

MOST_NUMBERS = 1 << 20
"""A larger constant is no shape, axis or permutation, and is not read as numbers."""


class Refusal(Error):
    """An op's operands or attributes do not fit together. The engine that catches this adds the location."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Refusal(message)


class OpView:
    """An op's types, its attributes as Python values, and the values of its operands where they are known.

    An attribute is the op's own, or else one derived from its types, or else the default in its row. Reading
    one that is absent or of another kind is a `Refusal`.

    `known` has a value or None for each operand; by default, those of constant ops. Read them only through
    the view: the engines reuse an answer for every op that looks the same from here.
    """

    __slots__ = ("_known", "has_read_operands", "name", "operands", "operation", "results")

    def __init__(self, op: Operation, known: Sequence[Attribute | None] | None = None) -> None:
        self.operation = op
        self.name = op.name
        self.operands = op.operands
        self.results = op.results
        self.has_read_operands = False
        self._known = known

    # Operands and results

    def __getitem__(self, name: str) -> Value:
        """The operand or result that the row calls so."""
        (value,) = self.group(name)
        return value

    def group(self, name: str) -> Sequence[Value]:
        """Likewise for a variadic one."""
        return named_groups(self.operation)[name]

    @property
    def result(self) -> Result:
        return self.operation.result

    @property
    def operand_types(self) -> tuple[Type, ...]:
        return self.operation.operand_types

    @property
    def result_types(self) -> tuple[Type, ...]:
        return self.operation.result_types

    def position(self, operand: Operand) -> int:
        if isinstance(operand, int):
            return operand if operand >= 0 else operand + len(self.operands)
        info = lookup(self.name)
        groups = info.operands if info else []
        positions = divide(range(len(self.operands)), groups, self.operation.attr(OPERAND_SEGMENTS))
        return positions[[group.name for group in groups].index(operand)][0]

    def element(self, operand: Operand) -> Type:
        return self.operands[self.position(operand)].type.element

    def error(self, message: str) -> Diagnostic:
        """An error to raise, for a message that does not start with the op's name as a `Refusal`'s does."""
        return self.operation.error(message)

    # The values of operands

    def constant(self, operand: Operand) -> Attribute | None:
        self.has_read_operands = True
        position = self.position(operand)
        return constant_of(self.operands[position]) if self._known is None else self._known[position]

    def constants(self) -> list[Attribute | None]:
        if self.operands:
            self.has_read_operands = True
        return list(map(constant_of, self.operands) if self._known is None else self._known)

    def dense(self, operand: Operand) -> DenseAttr | None:
        """The value, if it is a tensor of numbers and small enough to read."""
        value = self.constant(operand)
        return value if isinstance(value, DenseAttr) and value.size <= MOST_NUMBERS else None

    def numbers(self, operand: Operand) -> list[int] | None:
        """The elements of an integer operand, in row-major order."""
        return integers_of(self.constant(operand))

    def number(self, operand: Operand) -> int | None:
        """The only element of an integer operand."""
        numbers = self.numbers(operand)
        return numbers[0] if numbers is not None and len(numbers) == 1 else None

    # Attributes

    def has(self, name: str) -> bool:
        """Whether the op itself has the attribute."""
        return self.operation.has_attr(name)

    def find(self, name: str) -> Attribute | None:
        found = attr_or_default(self.operation, name)
        return derived_attributes(self.operation).get(name) if found is None else found

    def attr(self, name: str, kind: type[_Kind]) -> _Kind:
        found = self.find(name)
        if not isinstance(found, kind):
            raise Refusal(f"No attr named '{name}' in NodeDef")
        return found

    def items(self, name: str, kind: type[_Kind]) -> list[_Kind]:
        array = self.attr(name, ArrayAttr)
        items = [item for item in array if isinstance(item, kind)]
        require(len(items) == len(array), f"Attr '{name}' has an item of the wrong type")
        return items

    def flag(self, name: str) -> bool:
        return self.find(name) is UNIT or bool(self.integer(name))

    def integer(self, name: str) -> int:
        return self.attr(name, IntegerAttr).value

    def integers(self, name: str, count: int | None = None) -> list[int]:
        values = [item.value for item in self.items(name, IntegerAttr)]
        require(
            count in (None, len(values)), f"Attr '{name}' must have {count} values, but has {len(values)}"
        )
        return values

    def real(self, name: str) -> float:
        return self.attr(name, FloatAttr).value

    def string(self, name: str, default: str | None = None) -> str:
        """`default` is for a function of several ops, not all of which have the attribute."""
        if default is not None and self.find(name) is None:
            return default
        return self.attr(name, StringAttr).value

    def dtype(self, name: str) -> Type:
        return self.attr(name, TypeAttr).value

    def shape(self, name: str) -> Shape:
        return self.attr(name, ShapeAttr).shape

    def shapes(self, name: str) -> list[Shape]:
        return [item.shape for item in self.items(name, ShapeAttr)]


def integers_of(constant: Attribute | None) -> list[int] | None:
    """The elements of an integer constant that is small enough to be a shape, a permutation or the like."""
    if isinstance(constant, DenseAttr) and isinstance(constant.type.element, IntegerType):
        return constant.values() if constant.size <= MOST_NUMBERS else None
    return None


def constant_integers(value: Value) -> list[int] | None:
    """Likewise for the result of a constant op."""
    return integers_of(constant_of(value))


def constant_integer(value: Value) -> int | None:
    """The element of an integer constant that has just one, whatever its rank."""
    numbers = constant_integers(value)
    return numbers[0] if numbers is not None and len(numbers) == 1 else None
