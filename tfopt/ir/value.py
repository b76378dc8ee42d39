"""SSA values, and their uses."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tfopt.ir.attributes import Attribute, FloatAttr, IntegerAttr
from tfopt.ir.elements import DenseAttr
from tfopt.ir.locations import Location, Where, resolve
from tfopt.ir.types import Type

if TYPE_CHECKING:
    from tfopt.ir.block import Block
    from tfopt.ir.operation import Operation

Use = tuple["Operation", int]
"""An op, and the index of one of its operands."""


_MOST_USES_TO_SEARCH = 8


class _ManyUses(OrderedDict[Use, None]):
    """Stands in for a long list of uses, and removes one in constant time.

    A plain dict would step over all its removed entries each time that it is asked for the first.
    """

    __slots__ = ("_by_name",)

    def __init__(self, uses: list[Use]) -> None:
        super().__init__(dict.fromkeys(uses))
        self._by_name: Counter[str] | None = None

    def append(self, use: Use) -> None:
        self[use] = None
        if self._by_name is not None:
            self._by_name[use[0].name] += 1

    def remove(self, use: Use) -> None:
        del self[use]
        if self._by_name is not None:
            self._by_name[use[0].name] -= 1

    def count_named(self, name: str) -> int:
        """The number of uses by ops of this name. Counting starts with the first question."""
        if self._by_name is None:
            self._by_name = Counter(user.name for user, _ in self)
        return self._by_name[name]


class Value:
    """The result of an op or the argument of a block. `op` is the defining op, or None for an argument."""

    __slots__ = ("_type", "_uses", "index", "op")

    def __init__(self, type: Type, op: "Operation | None" = None, index: int = 0) -> None:
        self._type = type
        self._uses: list[Use] | _ManyUses = []
        self.op = op
        self.index = index

    @property
    def type(self) -> Type:
        return self._type

    @type.setter
    def type(self, type: Type) -> None:
        if type is not self._type:
            self._type = type
            if self.op is not None:
                self.op._signature = None
            for user, _ in self._uses:
                user._signature = None

    @property
    def block(self) -> "Block | None":
        """The block that the value is defined in."""
        return self.op.block if self.op else None

    @property
    def location(self) -> Location:
        assert self.op is not None
        return self.op.location

    def defined_by(self, *names: str) -> "Operation | None":
        """The defining op, if it has one of these names."""
        op = self.op
        return op if op is not None and op.name in names else None

    def uses(self) -> list[Use]:
        """A snapshot of the uses in MLIR's order, which is newest first."""
        return list(reversed(self._uses))

    def users(self) -> list["Operation"]:
        """The ops of `uses`, each once."""
        return list({user: None for user, _ in reversed(self._uses)})

    def has_uses(self) -> bool:
        return bool(self._uses)

    def has_one_use(self) -> bool:
        return len(self._uses) == 1

    def is_only_used_by(self, name: str) -> bool:
        """Whether all users are ops of this name. It is quick enough for each of them to ask."""
        if len(self._uses) > _MOST_USES_TO_SEARCH:
            return self._many_uses().count_named(name) == len(self._uses)
        return all(user.name == name for user, _ in self._uses)

    def replace_uses(self, new: "Value", only: Callable[["Operation"], bool] | None = None) -> None:
        """Point the uses at `new`: all of them, or those whose op `only` accepts."""
        if new is self:
            return
        if only is not None:
            for user, index in self.uses():
                if only(user):
                    user.set_operand(index, new)
            return
        for use in reversed(self._uses):
            user, index = use
            user.operands[index] = new  # type: ignore[index]
            new._uses.append(use)
            if new._type is not self._type:
                user._signature = None
        self._uses = []

    def _drop_use(self, use: Use) -> None:
        if len(self._uses) > _MOST_USES_TO_SEARCH:
            self._many_uses()
        self._uses.remove(use)

    def _many_uses(self) -> _ManyUses:
        if isinstance(self._uses, list):
            self._uses = _ManyUses(self._uses)
        return self._uses

    def __repr__(self) -> str:
        return f"<{f'result of {self.op.name}' if self.op else 'argument'} #{self.index} : {self._type}>"


class Result(Value):
    """The result of an op. The pattern `Result(name, operands)` matches on that op."""

    __slots__ = ()
    __match_args__ = ("op_name", "op_operands")
    op: "Operation"

    @property
    def op_name(self) -> str:
        return self.op.name

    @property
    def op_operands(self) -> Sequence[Value]:
        return self.op.operands

    # What the patterns `Constant` and `Splat` capture, once they have seen that the op is a constant.

    @property
    def _value_attribute(self) -> Attribute | None:
        return self.op.attr("value")

    @property
    def _splat_number(self) -> object:
        value = self._value_attribute
        if isinstance(value, DenseAttr):
            return value.splat_value()
        return value.value if isinstance(value, IntegerAttr | FloatAttr) else None


class Argument(Value):
    """The argument of a block."""

    __slots__ = ("block", "where")
    block: "Block"

    def __init__(self, type: Type, block: "Block", index: int, where: Where) -> None:
        Value.__init__(self, type, None, index)
        self.block = block
        self.where = where

    @property
    def location(self) -> Location:
        return resolve(self.where)
