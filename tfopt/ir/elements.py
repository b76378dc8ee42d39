"""Constant tensors: dense, sparse, and held in a resource blob."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from tfopt.ir.attributes import Attribute, spell_scalar
from tfopt.ir.large_data import LARGE, LargeData
from tfopt.ir.term import Show, from_bytes, identifier, quote
from tfopt.ir.types import ComplexType, FloatType, IntegerType, Type

_MOST_IN_DECIMAL = 100


def scalar_of(element: Type) -> IntegerType | FloatType | None:
    """The type of the numbers that make up `element`, or None if it is not numeric."""
    scalar = element.part if isinstance(element, ComplexType) else element
    return scalar if isinstance(scalar, IntegerType | FloatType) else None


def byte_width(element: Type) -> int:
    """How many bytes one numeric element takes in a `DenseAttr`."""
    scalar = scalar_of(element)
    if scalar is None:
        raise TypeError(f"{element} is not numeric")
    return max((scalar.width + 7) // 8, 1) * (1 if scalar is element else 2)


class ElementsAttr(Attribute):
    """A constant of a statically shaped type."""

    __slots__ = ("type",)
    type: Type

    @property
    def shape(self) -> tuple[int, ...]:
        return self.type.static_shape or ()

    @property
    def size(self) -> int:
        return self.type.size or 0

    @property
    def is_splat(self) -> bool:
        """Whether one stored element stands for all."""
        return False


class DenseAttr(ElementsAttr):
    """Numbers. `data` has them little-endian, in row-major order, each in whole bytes.

    If all are equal, `data` holds just one, however the attribute was made.
    """

    __slots__ = ("_held", "_is_splat", "_splat_value")
    __match_args__ = ("type", "data")
    _stored_as = ("type", "_held")
    _held: bytes | LargeData

    def __new__(cls, type: Type, data: bytes) -> Self:
        width = byte_width(type.element)
        size = type.size
        if size is None or len(data) not in (width, width * size):
            raise ValueError(f"{len(data)} bytes do not fill {type}")
        first = data[:width]
        if data.endswith(first) and data.startswith(memoryview(data)[width:]):
            data = first
        return cls._intern(type, LargeData(data) if len(data) > LARGE else data)

    @classmethod
    def from_large_hex(cls, type: Type, text: str, start: int, end: int) -> Self | None:
        """One that leaves its data in `text[start:end]`. None unless that is plainly all of its elements."""
        width = byte_width(type.element)
        if end - start != 2 * width * (type.size or 0) or end - start <= 2 * LARGE:
            return None
        first = text[start : start + 2 * width]
        if text.startswith(first * (LARGE // width), start) and text.count(first, start, end) == type.size:
            return None  # a splat
        large = LargeData.spelled(text, start, end)
        return None if large is None else cls._intern(type, large)

    def _prepare(self) -> None:
        stored = len(self._held) if isinstance(self._held, bytes) else self._held.size
        self._is_splat = stored == byte_width(self.type.element)
        self._splat_value: Any = None

    @property
    def data(self) -> bytes:
        held = self._held
        return held if isinstance(held, bytes) else held.data

    @property
    def is_large(self) -> bool:
        """Whether it is better spelled in pieces."""
        return isinstance(self._held, LargeData)

    @classmethod
    def of(cls, type: Type, values: Iterable[int | float | complex]) -> Self:
        """Make one from Python numbers: all the elements, or one for a splat."""
        scalar = scalar_of(type.element)
        parts: Iterable[Any] = values
        if scalar is not type.element:
            parts = [part for value in values for part in (value.real, value.imag)]
        if isinstance(scalar, FloatType):
            return cls.from_bits(type, [scalar.format.to_bits(float(part)) for part in parts])
        return cls.from_bits(type, map(int, parts))

    @classmethod
    def from_bits(cls, type: Type, numbers: Iterable[int]) -> Self:
        scalar = scalar_of(type.element)
        assert scalar is not None
        width = byte_width(scalar)
        mask = (1 << scalar.width) - 1
        return cls(type, b"".join([(number & mask).to_bytes(width, "little") for number in numbers]))

    @property
    def is_splat(self) -> bool:
        return self._is_splat

    def values(self) -> list[Any]:
        """Every element as a Python number, with a splat expanded. Meant for small constants."""
        return self._stored_values() * (self.size if self.is_splat else 1)

    def splat_value(self) -> Any:
        """The one value of a splat, else None."""
        if self._splat_value is None and self._is_splat:
            self._splat_value = self._stored_values()[0]
        return self._splat_value

    def _stored_values(self) -> list[Any]:
        scalar, bits = self._stored_bits()
        convert = scalar.format.to_float if isinstance(scalar, FloatType) else scalar.wrap
        parts = list(map(convert, bits))
        return parts if scalar is self.type.element else list(map(complex, parts[::2], parts[1::2]))

    def _stored_bits(self) -> tuple[IntegerType | FloatType, list[int]]:
        scalar = scalar_of(self.type.element)
        assert scalar is not None
        width = byte_width(scalar)
        data = self.data
        return scalar, [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]

    def spell_literal(self, hex_above: int | None = None) -> str:
        """In hex if it has more than `hex_above` elements, by default MLIR's number; with -1, never."""
        return "".join(self.literal_pieces(hex_above))

    def literal_pieces(self, hex_above: int | None = None) -> Iterator[str]:
        """`spell_literal`, without ever holding all the hex of a large constant."""
        limit = _MOST_IN_DECIMAL if hex_above is None else hex_above
        if not 0 <= limit < self.size or self.is_splat:
            yield self._spell_numbers()
        elif isinstance(self._held, bytes):
            yield f'"0x{self._held.hex().upper()}"'
        else:
            yield '"0x'
            yield from self._held.digits()
            yield '"'

    def _spell_numbers(self) -> str:
        scalar, bits = self._stored_bits()
        words = [spell_scalar(number, scalar) for number in bits]
        if scalar is not self.type.element:
            words = [f"({real},{imaginary})" for real, imaginary in zip(words[::2], words[1::2], strict=True)]
        return _nest(words, self.shape)

    def spell(self, show: Show) -> str:
        return f"dense<{self.spell_literal()}> : {show(self.type)}"


class DenseStringAttr(ElementsAttr):
    """Strings, in row-major order. If all are equal, `strings` holds just one."""

    __slots__ = ("strings",)
    __match_args__ = ("type", "strings")
    strings: tuple[bytes, ...]

    def __new__(cls, type: Type, strings: Iterable[bytes]) -> Self:
        strings = tuple(strings)
        if type.size is None or len(strings) not in (1, type.size):
            raise ValueError(f"{len(strings)} strings do not fill {type}")
        return cls._intern(type, strings[:1] if len(set(strings)) == 1 else strings)

    @property
    def is_splat(self) -> bool:
        return len(self.strings) == 1

    def values(self) -> list[bytes]:
        return list(self.strings) * (self.size if self.is_splat else 1)

    def spell_literal(self) -> str:
        return _nest([quote(from_bytes(string)) for string in self.strings], self.shape)

    def spell(self, show: Show) -> str:
        return f"dense<{self.spell_literal()}> : {show(self.type)}"


def _nest(words: list[str], shape: Sequence[int]) -> str:
    """Bracket elements by shape. A lone word is a splat, and stands bare."""
    if len(words) > 1:
        for size in reversed(shape):
            words = [f"[{', '.join(words[at : at + size])}]" for at in range(0, len(words), size)]
    return "".join(words)


class SparseAttr(ElementsAttr):
    __slots__ = ("indices", "stored")
    __match_args__ = ("type", "indices", "stored")
    indices: DenseAttr
    stored: DenseAttr | DenseStringAttr

    def __new__(cls, type: Type, indices: DenseAttr, stored: DenseAttr | DenseStringAttr) -> Self:
        return cls._intern(type, indices, stored)

    def spell(self, show: Show, hex_above: int | None = None) -> str:
        stored = self.stored
        values = stored.spell_literal(hex_above) if isinstance(stored, DenseAttr) else stored.spell_literal()
        body = f"{self.indices.spell_literal(hex_above=-1)}, {values}"
        return f"sparse<{body if self.indices.size else ''}> : {show(self.type)}"


class Blob:
    """A named entry of a file's resource section: four bytes of alignment, then the data, if it is given."""

    __slots__ = ("data", "name")

    def __init__(self, name: str) -> None:
        self.name = name
        self.data: bytes | None = None


class DenseResourceAttr(ElementsAttr):
    __slots__ = ("blob",)
    __match_args__ = ("type", "blob")
    blob: Blob

    def __new__(cls, type: Type, blob: Blob) -> Self:
        return cls._intern(type, blob)

    def spell(self, show: Show) -> str:
        return f"dense_resource<{identifier(self.blob.name)}> : {show(self.type)}"
