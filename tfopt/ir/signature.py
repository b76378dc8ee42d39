"""What many ops have in common, so that it is parsed, checked and printed once for all of them."""

from typing import Self

from tfopt.ir.attributes import Attribute, DictAttr
from tfopt.ir.term import Interned
from tfopt.ir.types import Type


class Signature(Interned):
    """All there is to an op but its operands' identities, its regions, its successors and its location."""

    __slots__ = __match_args__ = ("name", "attributes", "operand_types", "result_types", "properties")
    name: str
    attributes: DictAttr
    operand_types: tuple[Type, ...]
    result_types: tuple[Type, ...]
    properties: Attribute | None

    def __new__(
        cls,
        name: str,
        attributes: DictAttr,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
        properties: Attribute | None = None,
    ) -> Self:
        return cls._intern(name, attributes, operand_types, result_types, properties)
