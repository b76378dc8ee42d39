"""Dense, sparse and resource constants."""

from binascii import unhexlify
from typing import NamedTuple

from tfopt.ir import (
    I64,
    Attribute,
    ComplexType,
    DenseAttr,
    DenseResourceAttr,
    DenseStringAttr,
    FloatType,
    IntegerType,
    ShapedType,
    SparseAttr,
    TensorType,
    Type,
)
from tfopt.ir.elements import Blob, byte_width, scalar_of
from tfopt.ir.term import to_bytes
from tfopt.syntax.actions.words import Number, to_bits, unquote
from tfopt.syntax.parser import Parser

MAX_ELEMENT_WIDTH = 4096


class _Complex(NamedTuple):
    real: Number
    offset: int
    imaginary: Number


class _String(NamedTuple):
    text: str
    offset: int
    end: int

    @property
    def token(self) -> str:
        return self.text[self.offset : self.end]


_Item = Number | _Complex | _String


class _List(NamedTuple):
    items: list[_Item]
    shape: tuple[int, ...]


_Literal = _Item | _List


def elements_string(parser: Parser, token: str) -> _Literal:
    return _String(parser.text, parser.start, parser.end)


def elements_hex(parser: Parser, token: str) -> _Literal:
    if parser.text.find("\n", parser.start, parser.end) >= 0:
        raise parser.error("expected '\"' to close this string before the end of the line")
    return _String(parser.text, parser.start, parser.end)


def elements_complex(parser: Parser, real: Number, imaginary: Number) -> _Literal:
    return _Complex(real, parser.start, imaginary)


def elements_list(parser: Parser, *rows: _Literal) -> _Literal:
    shapes = {row.shape if isinstance(row, _List) else () for row in rows}
    if len(shapes) > 1:
        raise parser.error("tensor literal is invalid; ranks are not consistent between elements")
    items = [item for row in rows for item in (row.items if isinstance(row, _List) else [row])]
    return _List(items, (len(rows), *(shapes.pop() if shapes else ())))


def _static_shape(parser: Parser, type: Type) -> tuple[int, ...]:
    if not isinstance(type, ShapedType):
        raise parser.error("elements literal must be a shaped type")
    if type.static_shape is None:
        raise parser.error("elements literal type must have static shape")
    return type.static_shape


def elements_dense(parser: Parser, literal: _Literal | None, type: Type) -> DenseAttr | DenseStringAttr:
    shape = _static_shape(parser, type)
    scalar = scalar_of(type.element)
    if literal is None and type.size:
        raise parser.error(f"parsed zero elements, but type ('{type}') expected at least 1")
    if isinstance(literal, _List) and literal.shape != shape:
        found = list(literal.shape)
        wanted = list(shape)
        raise parser.error(f"inferred shape of elements literal ({found}) does not match type ({wanted})")
    items = _items_of(literal)
    if scalar is None:
        return DenseStringAttr(type, [_to_string(parser, item) for item in items])
    if scalar.width > MAX_ELEMENT_WIDTH:
        raise parser.error(f"elements are wider than the limit of {MAX_ELEMENT_WIDTH} bits")
    if isinstance(literal, _String):
        return _from_hex(parser, literal, type, scalar)
    parts = [part for item in items for part in _to_numbers(parser, item, type.element)]
    return DenseAttr.from_bits(type, [to_bits(parser, part, scalar) for part in parts])


def _to_string(parser: Parser, item: _Item) -> bytes:
    if not isinstance(item, _String):
        raise parser.error("expected string token, as the element type is not numeric", item.offset)
    return to_bytes(unquote(parser, item.token, item.offset))


def _to_numbers(parser: Parser, item: _Item, element: Type) -> tuple[Number, ...]:
    if isinstance(item, _String) or isinstance(item, _Complex) != isinstance(element, ComplexType):
        raise parser.error(f"expected an element of type '{element}'", item.offset)
    return (item.real, item.imaginary) if isinstance(item, _Complex) else (item,)


def _hex_bytes(parser: Parser, literal: _String) -> bytes:
    try:
        if literal.text.startswith('"0x', literal.offset):
            return unhexlify(literal.text[literal.offset + 3 : literal.end - 1])
    except ValueError:
        pass
    raise parser.error("expected string containing hex digits starting with `0x`", literal.offset)


def _from_hex(parser: Parser, literal: _String, type: Type, scalar: IntegerType | FloatType) -> DenseAttr:
    if scalar.width % 8 == 0 and literal.text.startswith('"0x', literal.offset):
        digits = literal.offset + 3, literal.end - 1
        if (large := DenseAttr.from_large_hex(type, parser.text, *digits)) is not None:
            return large
    data = _hex_bytes(parser, literal)
    size = type.size or 0
    width = byte_width(type.element)
    if type.element is scalar and scalar.width == 1 and len(data) != size:
        data = _unpack_booleans(data, size)
    if len(data) not in (width, width * size):
        raise parser.error(f"elements hex data size is invalid for provided type: '{type}'")
    return DenseAttr(type, data)


def _unpack_booleans(data: bytes, size: int) -> bytes:
    """Older versions of MLIR write eight booleans to a byte."""
    if data in (b"\x00", b"\xff"):
        return bytes([data[0] & 1])
    if len(data) != (size + 7) // 8:
        return data
    digits = f"{int.from_bytes(data, 'little'):0{size}b}"[::-1][:size]
    return digits.encode().translate(bytes.maketrans(b"01", b"\x00\x01"))


def _items_of(literal: _Literal | None) -> list[_Item]:
    if isinstance(literal, _List):
        return literal.items
    return [] if literal is None else [literal]


def elements_sparse(
    parser: Parser, indices: _Literal | None, values: _Literal | None, type: Type
) -> Attribute:
    shape = _static_shape(parser, type)
    count = indices.shape[0] if isinstance(indices, _List) else len(_items_of(indices))
    index_shape = indices.shape if isinstance(indices, _List) else (count, len(shape))
    value_shape = values.shape if isinstance(values, _List) else (count,)
    has_flat_indices = len(index_shape) == len(shape) == 1
    if value_shape != (count,) or not (has_flat_indices or index_shape == (count, len(shape))):
        message = f"inferred shape of indices literal ({list(index_shape)}); of values ({list(value_shape)})"
        raise parser.error(f"expected shape ({list(shape)}); {message}")
    positions = elements_dense(parser, indices, TensorType(index_shape, I64))
    assert isinstance(positions, DenseAttr)
    for at, index in enumerate(positions.values()):
        if not 0 <= index < shape[at % len(shape)]:
            raise parser.error(f"sparse index #{at // len(shape)} is not contained within the value shape")
    return SparseAttr(type, positions, elements_dense(parser, values, TensorType(value_shape, type.element)))


def elements_resource(parser: Parser, name: str, type: Type) -> Attribute:
    if not isinstance(type, ShapedType):
        raise parser.error("`dense_resource` expected a shaped type")
    return DenseResourceAttr(type, parser.blobs.setdefault(name, Blob(name)))


def fill_blob(parser: Parser, name: str, token: str, offset: int) -> None:
    data = _hex_bytes(parser, _String(parser.text, offset, offset + len(token)))
    if len(data) < 4 or int.from_bytes(data[:4], "little").bit_count() > 1:
        raise parser.error(f"expected the blob '{name}' to start with four bytes of alignment", offset)
    parser.blobs.setdefault(name, Blob(name)).data = data
