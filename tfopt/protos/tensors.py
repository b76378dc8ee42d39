"""TensorProtos, to and from constants. Numbers move as bytes, so every bit survives."""

import math
import re
import struct
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import TypeGuard

from tfopt.ir import (
    I1,
    STRING,
    Attribute,
    ComplexType,
    DenseAttr,
    DenseResourceAttr,
    DenseStringAttr,
    ElementsAttr,
    FloatType,
    IntegerType,
    OpaqueAttr,
    TensorType,
    TfType,
    Type,
)
from tfopt.ir.elements import byte_width
from tfopt.opdefs.type_rules import storage_bytes
from tfopt.protos import wire
from tfopt.protos.dtypes import dtype_of, element_type, set_shape, shape_of, without_ref
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError
from tfopt.protos.text import TextError, parse_text, to_one_line

MAX_PADDED_BYTES = 2 << 30
"""How large a tensor may grow by repeating its last value. A splat never grows."""

_LARGEST_SPELLED_SPLAT = 1024
"""TensorFlow writes out every element of a complex splat. We do so up to this many bytes."""

_LARGEST_WITH_A_RUN = 4096
_MANGLED_PREFIX = "tftensor$"
_EMBEDDED = re.compile(r'#tf_type<tensor_proto : "0x([0-9A-Fa-f]*+)">')
_FLOAT_FIELDS = {"f32": "float_val", "f64": "double_val", "f16": "half_val", "bf16": "half_val"}
_INTEGER_FIELDS = {"i1": "bool_val", "i64": "int64_val", "ui32": "uint32_val", "ui64": "uint64_val"}
_RAW_FIELDS = ("float_val", "double_val", "scomplex_val", "dcomplex_val")
"""Fields whose packed encoding is the little-endian data itself."""
_PLAIN_FIELDS = ("float_val", "double_val", "half_val", "int_val", "int64_val", "bool_val")
_HANDLE_FIELDS = {"variant": "variant_val", "resource": "resource_handle_val"}
_UNSIGNED_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


def _field_of(element: Type) -> str:
    """The field that lists values of a numeric type."""
    if isinstance(element, ComplexType):
        return "scomplex_val" if byte_width(element) == 8 else "dcomplex_val"
    if isinstance(element, FloatType):
        return _FLOAT_FIELDS.get(element.name, "float8_val")
    return _INTEGER_FIELDS.get(str(element), "int_val")


def _malformed(reason: str) -> StatusError:
    return StatusError(f"Failed to parse input_tensor. {reason}")


# From a TensorProto


def tensor_type(tensor: Message) -> TensorType:
    shape = shape_of(tensor.tensor_shape)
    if shape is None or None in shape or math.prod(size or 1 for size in shape) >= 1 << 63:
        raise _malformed("Its shape is not fully known, or is too large.")
    return TensorType(shape, element_type(without_ref(tensor.dtype)))


def to_constant(tensor: Message) -> Attribute:
    """A dense constant, or a `tensor_proto` attribute for the dtypes that MLIR cannot hold."""
    type = tensor_type(tensor)
    element = type.element
    if element is STRING:
        return DenseStringAttr(type, _strings(tensor, type.size or 0))
    if isinstance(element, TfType):
        return embed(_with_content_only(tensor, type))
    return DenseAttr(type, _numbers(tensor, element, type.size or 0))


def embed(tensor: Message) -> OpaqueAttr:
    """A `tensor_proto` attribute that holds the message as it is."""
    digits = (_MANGLED_PREFIX + to_one_line(tensor)).encode().hex().upper()
    return OpaqueAttr(f'#tf_type<tensor_proto : "0x{digits}">', tensor_type(tensor))


def _with_content_only(tensor: Message, type: TensorType) -> Message:
    element = type.element
    count = type.size or 0
    plain = new("TensorProto", dtype=without_ref(tensor.dtype))
    set_shape(plain.tensor_shape, type.shape)
    if isinstance(element, TfType) and element.name in _HANDLE_FIELDS:
        handles = [each.SerializeToString() for each in getattr(tensor, _HANDLE_FIELDS[element.name])]
        plain.tensor_content = tensor.tensor_content or _join_strings(_padded(handles, count))
        return plain
    if isinstance(element, TfType):
        element = IntegerType(8 * (storage_bytes(element) or 0))
    plain.tensor_content = _repeat_last(_numbers(tensor, element, count), byte_width(element), count)
    return plain


def _numbers(tensor: Message, element: Type, count: int) -> bytes:
    """The data of all `count` elements, or of one that stands for them all."""
    width = byte_width(element)
    if not count:
        return b""
    if content := tensor.tensor_content:
        if len(content) != width * count:
            raise _malformed(
                f"Its content has {len(content):,} bytes, but its shape needs {width * count:,}."
            )
        return _in_range(content, element)
    data = _listed_numbers(tensor, _field_of(element), width)
    data = data[: min(len(data) // width, count) * width] or bytes(width)
    data = _in_range(data, element)
    return data if data == data[:width] * (len(data) // width) else _repeat_last(data, width, count)


def _is_narrow(element: Type) -> TypeGuard[IntegerType]:
    return isinstance(element, IntegerType) and element.width < 8


def _in_range(data: bytes, element: Type) -> bytes:
    """Clear the bits that an integer of less than a byte does not have."""
    if not _is_narrow(element):
        return data
    return data.translate(
        bytes(bool(byte) if element is I1 else byte % (1 << element.width) for byte in range(256))
    )


def _listed_numbers(tensor: Message, field: str, width: int) -> bytes:
    values = getattr(tensor, field)
    if isinstance(values, bytes) or not values:
        return bytes(values)
    if field not in _RAW_FIELDS:
        mask = (1 << 8 * width) - 1
        return struct.pack(f"<{len(values)}{_UNSIGNED_CODES[width]}", *[value & mask for value in values])
    alone = new("TensorProto")
    alone.CopyFrom(tensor)
    alone.DiscardUnknownFields()
    for other, _ in alone.ListFields():
        if other.name != field:
            alone.ClearField(other.name)
    size = len(values) * (4 if field in ("float_val", "scomplex_val") else 8)
    return bytes(alone.SerializeToString()[-size:])


def _repeat_last(data: bytes, width: int, count: int) -> bytes:
    _check_padding(width * count)
    return data + data[-width:] * (count - len(data) // width)


def _check_padding(size: int) -> None:
    if size > MAX_PADDED_BYTES:
        raise _malformed(f"Filled out, it would pass the limit of {MAX_PADDED_BYTES:,} bytes.")


def _padded(items: list[bytes], count: int) -> list[bytes]:
    last = items[-1] if items else b""
    _check_padding((count - len(items)) * (len(last) + 8))
    return items[:count] + [last] * (count - len(items))


def _strings(tensor: Message, count: int) -> list[bytes]:
    if not count:
        return []
    if tensor.tensor_content:
        return split_strings(tensor.tensor_content, count)
    strings = list(tensor.string_val)[:count] or [b""]
    return strings[:1] if len(set(strings)) == 1 else _padded(strings, count)


def split_strings(data: bytes, count: int, gap: int = 0) -> list[bytes]:
    """Decode `count` varint lengths, then `gap` bytes that are skipped, then the strings."""
    lengths, at = [], 0
    try:
        for _ in range(count):
            length, at = wire.read_varint(data, at)
            lengths.append(length)
    except (IndexError, ValueError):
        raise _malformed("The lengths of its strings are damaged.") from None
    at += gap
    if at + sum(lengths) != len(data):
        raise _malformed("Its strings do not fill its content.")
    strings = []
    for length in lengths:
        strings.append(data[at : at + length])
        at += length
    return strings


def _join_strings(strings: Sequence[bytes]) -> bytes:
    return b"".join([*(wire.varint(len(string)) for string in strings), *strings])


# To a TensorProto


def is_constant(attribute: Attribute) -> bool:
    """Whether `set_tensor` is the one to convert this attribute."""
    is_embedded = isinstance(attribute, OpaqueAttr) and attribute.text.startswith("#tf_type<tensor_proto")
    return is_embedded or isinstance(attribute, ElementsAttr)


def set_tensor(tensor: Message, constant: Attribute) -> None:
    """Fill an empty TensorProto, choosing among its fields as TensorFlow's exporter does."""
    if isinstance(constant, OpaqueAttr):
        _set_embedded(tensor, constant)
        return
    if isinstance(constant, DenseResourceAttr) and constant.blob.data is not None:
        try:
            constant = DenseAttr(constant.type, constant.blob.data[4:])
        except (ValueError, TypeError) as error:
            raise StatusError(f"The resource of {constant} is unusable: {error}") from None
    if not isinstance(constant, DenseAttr | DenseStringAttr):
        raise StatusError("Unsupported elements attr: only dense constants can be exported", "UNIMPLEMENTED")
    tensor.dtype = dtype_of(constant.type)
    set_shape(tensor.tensor_shape, constant.shape)
    if not constant.size:
        return
    if isinstance(constant, DenseStringAttr):
        strings = constant.strings
        listed = _count_to_list(len(strings), lambda start: strings[start:-1] == strings[start + 1 :])
        tensor.string_val.extend(strings[:listed])
    else:
        _set_numbers(tensor, constant)


def _set_embedded(tensor: Message, constant: OpaqueAttr) -> None:
    digits = _EMBEDDED.fullmatch(constant.text)
    text = bytes.fromhex(digits[1]).decode(errors="replace") if digits and len(digits[1]) % 2 == 0 else ""
    if not text.startswith(_MANGLED_PREFIX):
        raise StatusError(
            f"A tensor_proto attribute must start with '{_MANGLED_PREFIX}'", "FAILED_PRECONDITION"
        )
    try:
        tensor.CopyFrom(parse_text(text.removeprefix(_MANGLED_PREFIX), new("TensorProto")))
    except TextError as error:
        raise StatusError(f"Could not parse TFTensor mangled proto: {error}", "FAILED_PRECONDITION") from None


def _count_to_list(count: int, is_constant_from: Callable[[int], bool]) -> int:
    """How many elements to write. Readers repeat the last, so a run that is most of a large tensor is cut."""
    start = count // 16
    if count <= _LARGEST_WITH_A_RUN or not is_constant_from(start):
        return count
    return bisect_left(range(start), True, key=is_constant_from) + 1


def _set_numbers(tensor: Message, constant: DenseAttr) -> None:
    element, data = constant.type.element, constant.data
    field, width = _field_of(element), byte_width(element)
    count = len(data) // width
    listed = _count_to_list(
        count, lambda at: data.startswith(memoryview(data)[(at + 1) * width :], at * width)
    )
    if listed < count:
        data = data[: listed * width]
    elif isinstance(element, ComplexType):
        if width * constant.size <= _LARGEST_SPELLED_SPLAT:
            data = _repeat_last(data, width, constant.size)
    elif constant.is_splat:
        if not any(data):  # by its bits, as leaving out -0.0 would change it
            return
    elif field not in ("half_val", "float8_val") and not _is_narrow(element):
        tensor.tensor_content = data
        return
    if field in _RAW_FIELDS or field == "float8_val":
        tensor.MergeFromString(wire.sized_field(tensor.DESCRIPTOR.fields_by_name[field].number, data))
        return
    numbers = struct.unpack(f"<{len(data) // width}{_UNSIGNED_CODES[width]}", data)
    if element is I1:
        tensor.bool_val.extend(map(bool, numbers))
    else:
        getattr(tensor, field).extend(
            map(element.wrap, numbers) if isinstance(element, IntegerType) else numbers
        )


def spell_out(tensor: Message, most_bytes: int) -> None:
    """Write a splat of numbers as TensorFlow's Python does, since not every reader fills in what is left out.

    One of up to `most_bytes` gets all its elements. A larger one lists its value, even if that is zero.
    """
    type = tensor_type(tensor)
    element, count = type.element, type.size or 0
    if not count or isinstance(element, TfType) or _field_of(element) not in _PLAIN_FIELDS:
        return
    if _is_narrow(element) and element is not I1:
        return
    values, width = getattr(tensor, _field_of(element)), byte_width(element)
    if len(values) > 1 or (not values and tensor.tensor_content):
        return
    if count > 1 and count * width <= most_bytes and element is not I1:
        tensor.tensor_content = _repeat_last(_numbers(tensor, element, count), width, count)
        del values[:]
    elif not values:
        values.append(False if element is I1 else 0)
