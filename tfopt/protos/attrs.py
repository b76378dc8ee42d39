"""AttrValues, to and from attributes."""

import re
from collections.abc import Callable, Mapping

from tfopt.ir import (
    I1,
    I64,
    UNIT,
    ArrayAttr,
    Attribute,
    Attributes,
    DenseArrayAttr,
    DictAttr,
    FloatAttr,
    FuncAttr,
    IntegerAttr,
    IntegerType,
    OpaqueAttr,
    ShapeAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    bool_attr,
)
from tfopt.ir.term import quote, to_bytes
from tfopt.protos.dtypes import dtype_named, dtype_of, element_type, set_shape, shape_of
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError
from tfopt.protos.tensors import is_constant, set_tensor, to_constant
from tfopt.protos.text import TextError, parse_text

_PLACEHOLDER = re.compile(r'#tf_type\.placeholder<"(.*)">')


# From an AttrValue


def _function(func: Message) -> Attribute:
    return FuncAttr(SymbolRefAttr(func.name) if func.name else None, to_attributes(func.attr))


_READERS: dict[str, Callable[[Message], Attribute]] = {  # in the order that the items of a mixed list take
    "i": IntegerAttr,
    "s": StringAttr,
    "f": FloatAttr,
    "b": bool_attr,
    "type": lambda dtype: TypeAttr(element_type(dtype)),
    "shape": lambda shape: ShapeAttr(shape_of(shape)),
    "tensor": to_constant,
    "func": _function,
}


def to_attribute(value: Message) -> Attribute:
    """Convert one value. Any function, in a list too, becomes a `#tf_type.func` under its own name."""
    kind = value.WhichOneof("value")
    if kind == "list":
        return ArrayAttr(
            [read(item) for name, read in _READERS.items() for item in getattr(value.list, name)]
        )
    if kind == "placeholder":
        return OpaqueAttr(f"#tf_type.placeholder<{quote(value.placeholder)}>")
    return UNIT if kind is None else _READERS[kind](getattr(value, kind))


def to_attributes(values: Mapping[str, Message]) -> DictAttr:
    return DictAttr({name: to_attribute(values[name]) for name in sorted(values)})


# To an AttrValue


def text_for_proto(text: str) -> str:
    """Check a name that is bound for a `string` field, which unlike MLIR's strings must be UTF-8."""
    if not text.isascii() and to_bytes(text).decode(errors="replace") != text:
        raise StatusError(f"The name {quote(text)} is not valid UTF-8")
    return text


def set_values(values: Mapping[str, Message], attributes: Attributes) -> None:
    """Put attributes into a map of AttrValues. `k.a` goes inside the function `k`, if there is one."""
    for name, attribute in sorted(attributes.items(), key=lambda entry: "." in entry[0]):
        outer, dot, inner = text_for_proto(name).partition(".")
        is_nested = dot and isinstance(attributes.get(outer), SymbolRefAttr | FuncAttr)
        value = values[outer].func.attr[inner] if is_nested else values[name]
        value.Clear()
        set_value(value, attribute, name)


def set_value(value: Message, attribute: Attribute, name: str) -> None:
    """Fill an empty AttrValue. `name` is for errors. A ref type loses its ref."""
    if isinstance(attribute, DenseArrayAttr) and isinstance(attribute.element, IntegerType):
        attribute = ArrayAttr.of_integers(attribute.values, attribute.element)
    if isinstance(attribute, ArrayAttr):
        value.list.SetInParent()
        for item in attribute:
            _append(value.list, item)
    elif scalar := _as_scalar(attribute):
        setattr(value, *scalar)
    elif part := _as_message(attribute):
        part[1](getattr(value, part[0]))
    elif isinstance(attribute, OpaqueAttr) and (placeholder := _PLACEHOLDER.fullmatch(attribute.text)):
        value.placeholder = placeholder[1]
    elif isinstance(attribute, OpaqueAttr) and attribute.text.startswith("affine_map"):
        raise StatusError(f"AffineMap attribute (needed for '{name}') unimplemented", "UNIMPLEMENTED")
    elif attribute is not UNIT:
        raise StatusError(f"Unhandled attribute kind for attribute '{name}'", "UNIMPLEMENTED")


def _append(items: Message, attribute: Attribute) -> None:
    if scalar := _as_scalar(attribute):
        getattr(items, scalar[0]).append(scalar[1])
    elif part := _as_message(attribute):
        part[1](getattr(items, part[0]).add())
    elif isinstance(attribute, ArrayAttr):
        numbers = [I64.wrap(item.value) for item in attribute if isinstance(item, IntegerAttr)]
        if len(numbers) != len(attribute):
            raise StatusError("Expected integer attribute elements", "UNIMPLEMENTED")
        vector = items.tensor.add(dtype=dtype_of(I64), int64_val=numbers)
        set_shape(vector.tensor_shape, (len(numbers),))
    else:
        raise StatusError("Unhandled attribute!", "UNIMPLEMENTED")


def _as_scalar(attribute: Attribute) -> tuple[str, object] | None:
    """The field and the value for an attribute that needs no message of its own."""
    match attribute:
        case IntegerAttr(number, type):
            return ("b", bool(number)) if type is I1 else ("i", I64.wrap(number))
        case FloatAttr():
            return "f", attribute.value
        case TypeAttr(type):
            return "type", dtype_of(type)
        case StringAttr(text) if text.startswith("tfdtype$"):
            if (dtype := dtype_named(text.removeprefix("tfdtype$"))) is None:
                raise StatusError(f"Could not parse TFDataType mangled proto: {text}", "FAILED_PRECONDITION")
            return "type", dtype
        case StringAttr(text) if text.startswith("tftensor$"):
            raise StatusError("Mangled string couldn't be handled!", "UNIMPLEMENTED")
        case StringAttr(text) if not text.startswith("tfshape$"):
            return "s", attribute.data
    return None


def _as_message(attribute: Attribute) -> tuple[str, Callable[[Message], None]] | None:
    """The field for an attribute that is a message, and a function that fills that message."""
    match attribute:
        case ShapeAttr(shape):
            return "shape", lambda proto: set_shape(proto, shape)
        case StringAttr(text):
            return "shape", lambda proto: _set_mangled_shape(proto, text)
        case SymbolRefAttr():
            return "func", lambda proto: _set_function(proto, attribute, {})
        case FuncAttr(symbol, attributes):
            return "func", lambda proto: _set_function(proto, symbol, attributes)
    return ("tensor", lambda proto: set_tensor(proto, attribute)) if is_constant(attribute) else None


def _set_mangled_shape(proto: Message, text: str) -> None:
    try:
        proto.SetInParent()
        proto.MergeFrom(parse_text(text.removeprefix("tfshape$"), new("TensorShapeProto")))
    except TextError as error:
        raise StatusError(
            f"Could not parse TFTensorShape mangled proto: {error}", "FAILED_PRECONDITION"
        ) from None


def _set_function(proto: Message, symbol: SymbolRefAttr | None, attributes: Attributes) -> None:
    proto.name = text_for_proto(symbol.name) if symbol else ""
    set_values(proto.attr, attributes)
