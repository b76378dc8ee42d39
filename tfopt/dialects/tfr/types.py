"""`!tfr.tensor`, `!tfr.tensor_list` and `!tfr.attr`, and the constraints that the rows put on them."""

from collections.abc import Callable, Iterable
from typing import Self

from tfopt.ir import F32, I64, INDEX, OpaqueType, TensorType, Type
from tfopt.ir.term import Show
from tfopt.ir.types import QuantizedType, VectorType
from tfopt.opdefs.verifier.type_constraints import type_constraint


class KeyedType(Type):
    """A tensor or a list of tensors. `keys` name the attributes that give its element types and length."""

    __slots__ = __match_args__ = ("name", "keys")
    name: str
    keys: tuple[str, ...]

    def __new__(cls, name: str, keys: Iterable[str] = ()) -> Self:
        return cls._intern(name, tuple(keys))

    def spell(self, show: Show) -> str:
        keys = ", ".join(self.keys)
        return f"!tfr.{self.name}" + (f"<[{keys}]>" if len(self.keys) > 1 else keys and f"<{keys}>")


TENSOR, TENSOR_LIST = KeyedType("tensor"), KeyedType("tensor_list")
ATTR = OpaqueType("!tfr.attr")


def without_keys(type: Type) -> Type:
    return KeyedType(type.name) if isinstance(type, KeyedType) else type


def keys_of(type: Type) -> tuple[str, ...]:
    return type.keys if isinstance(type, KeyedType) else ()


def is_tensor(type: Type) -> bool:
    return without_keys(type) is TENSOR


def is_list(type: Type) -> bool:
    return without_keys(type) is TENSOR_LIST


def is_quantized(type: Type) -> bool:
    element = type.element
    return isinstance(element, QuantizedType) or (
        isinstance(element, OpaqueType) and element.text.startswith("!quant.")
    )


def is_element(type: Type) -> bool:
    """Whether TensorFlow has tensors of it."""
    return type.element is type and type_constraint("dtype")[1](TensorType(None, type))


def _is_attribute(type: Type) -> bool:
    element = type.element if isinstance(type, VectorType) else type
    return type is ATTR or element is INDEX or is_element(element)


def _is_single(type: Type) -> bool:
    if isinstance(type, TensorType):
        return is_element(type.element) or is_quantized(type)
    return is_tensor(type)


def _is_keyed(type: Type) -> bool:
    return isinstance(type, KeyedType)


CONSTRAINTS: dict[str, tuple[str, Callable[[Type], bool]]] = {
    "Attr": ("TFR TFRAttr type", lambda type: type is ATTR),
    "Attribute": ("all attribute related types", _is_attribute),
    "CallOperand": ("allowed tfr.call operand types", lambda type: _is_keyed(type) or _is_attribute(type)),
    "CallResult": ("allowed tfr.call result types", _is_keyed),
    "F32": ("32-bit float", lambda type: type is F32),
    "I64": ("64-bit signless integer", lambda type: type is I64),
    "Item": (
        "single tfr.tensor or tensor element type",
        lambda type: is_tensor(type) or type is ATTR or is_element(type),
    ),
    "Items": ("tfr.tensor_list or tfr.attr type", lambda type: is_list(type) or type is ATTR),
    "List": ("TFR TFRTensorList type", is_list),
    "Shape": ("shape", lambda type: type is OpaqueType("!shape.shape")),
    "Single": ("single tensor or tfr.tensor type", _is_single),
    "Tensor": ("TFR TFRTensor type", is_tensor),
    "Tensors": ("all tensor related types", _is_keyed),
}
