"""Reading and changing the attributes of an op."""

from typing import TypeVar, overload

from tfopt.ir.attributes import (
    UNIT,
    ArrayAttr,
    Attribute,
    AttributeOrPlain,
    Attributes,
    DenseArrayAttr,
    DictAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    to_attribute,
)
from tfopt.ir.signature import Signature
from tfopt.ir.types import IntegerType

_Kind = TypeVar("_Kind", bound=Attribute)
_Default = TypeVar("_Default")


class Attributed:
    """The attribute half of `Operation`. Inherent and other attributes share one dictionary.

    A typed getter treats an attribute of another kind as absent.
    """

    __slots__ = ("_attributes", "_signature")
    _attributes: DictAttr
    _signature: Signature | None

    @property
    def attributes(self) -> DictAttr:
        return self._attributes

    @attributes.setter
    def attributes(self, attributes: Attributes) -> None:
        self._attributes = DictAttr(attributes)
        self._signature = None

    def has_attr(self, name: str) -> bool:
        return name in self._attributes._by_name

    @overload
    def attr(self, name: str) -> Attribute | None: ...
    @overload
    def attr(self, name: str, kind: type[_Kind]) -> _Kind | None: ...
    def attr(self, name: str, kind: type[Attribute] = Attribute) -> Attribute | None:
        """The attribute, or None. Mind that an empty array or dictionary is false too."""
        found = self._attributes._by_name.get(name)
        return found if isinstance(found, kind) else None

    def set_attr(self, name: str, value: AttributeOrPlain) -> None:
        """Set an attribute, or a Python value as `to_attribute` converts it."""
        if self._attributes.get(name) is not (attribute := to_attribute(value)):
            self.attributes = self._attributes.with_entry(name, attribute)

    def remove_attr(self, *names: str) -> None:
        self.attributes = self._attributes.without(*names)

    def flag(self, name: str, default: bool = False) -> bool:
        """A boolean attribute, or the presence of a unit one."""
        found = self._attributes._by_name.get(name)
        return bool(found.value) if isinstance(found, IntegerAttr) else found is UNIT or default

    @overload
    def string(self, name: str) -> str | None: ...
    @overload
    def string(self, name: str, default: _Default) -> str | _Default: ...
    def string(self, name: str, default: object = None) -> object:
        found = self._attributes._by_name.get(name)
        return found.value if isinstance(found, StringAttr) else default

    @overload
    def integer(self, name: str) -> int | None: ...
    @overload
    def integer(self, name: str, default: _Default) -> int | _Default: ...
    def integer(self, name: str, default: object = None) -> object:
        found = self.attr(name, IntegerAttr)
        return default if found is None else found.value

    def real(self, name: str, default: float) -> float:
        found = self.attr(name, FloatAttr)
        return default if found is None else found.value

    def symbol(self, name: str) -> str | None:
        """The name in a symbol reference that is not nested."""
        found = self.attr(name, SymbolRefAttr)
        return None if found is None or found.nested else found.name

    def integers(self, name: str) -> list[int] | None:
        """An array of integers, of either spelling."""
        found = self.attr(name)
        if isinstance(found, DenseArrayAttr) and isinstance(found.element, IntegerType):
            return list(found.values)
        items = self.items(name, IntegerAttr)
        return None if items is None else [item.value for item in items]

    def strings(self, name: str) -> list[str] | None:
        items = self.items(name, StringAttr)
        return None if items is None else [item.value for item in items]

    def items(self, name: str, kind: type[_Kind]) -> list[_Kind] | None:
        """The items of an array, if all are of one kind."""
        array = self.attr(name, ArrayAttr)
        if array is None:
            return None
        items = [item for item in array if isinstance(item, kind)]
        return items if len(items) == len(array) else None
