"""The builtin types, and TensorFlow's."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from tfopt.ir.floats import FORMATS, FloatFormat
from tfopt.ir.term import Show, Term, listed

if TYPE_CHECKING:
    from tfopt.ir.attributes import Attribute

Shape = tuple[int | None, ...] | None
"""Sizes, with None for an unknown size; or None for an unknown rank."""


class Type(Term):
    """Any type answers the questions of a tensor type, so that callers need not test for one first."""

    __slots__ = ()

    @property
    def shape(self) -> Shape:
        return None

    @property
    def element(self) -> "Type":
        """The element type of a shaped type. Any other type is its own element."""
        return self

    @property
    def subtypes(self) -> tuple["Type", ...]:
        """What a resource or variant, or a tensor of them, is known to hold."""
        element = self.element
        return element.held if isinstance(element, TfType) else ()

    @property
    def rank(self) -> int | None:
        return None if self.shape is None else len(self.shape)

    @property
    def static_shape(self) -> tuple[int, ...] | None:
        """The shape, if all of it is known."""
        shape = self.shape
        return None if shape is None or None in shape else shape  # type: ignore[return-value]

    @property
    def size(self) -> int | None:
        """The number of elements, if the shape is static."""
        shape = self.static_shape
        return None if shape is None else math.prod(shape)

    def is_tf(self, name: str) -> bool:
        """Whether the element type is `!tf_type.<name>`, whatever its subtypes."""
        element = self.element
        return isinstance(element, TfType) and element.name == name


class IntegerType(Type):
    """`i32` is signless, `si32` has the sign "s", and `ui32` the sign "u"."""

    __slots__ = __match_args__ = ("width", "sign")
    width: int
    sign: str

    def __new__(cls, width: int, sign: str = "") -> Self:
        return cls._intern(width, sign)

    def wrap(self, value: int) -> int:
        """Reduce `value` to this type's range. Signless types count as signed, except `i1`."""
        value &= (1 << self.width) - 1
        if self.sign != "u" and self is not I1 and self.width and value >> self.width - 1:
            return value - (1 << self.width)
        return value

    def spell(self, show: Show) -> str:
        return f"{self.sign}i{self.width}"


class IndexType(IntegerType):
    __slots__ = ()

    def __new__(cls) -> Self:
        return cls._intern(64, "")

    def spell(self, show: Show) -> str:
        return "index"


class FloatType(Type):
    __slots__ = __match_args__ = ("name",)
    name: str

    def __new__(cls, name: str) -> Self:
        return cls._intern(name)

    @property
    def format(self) -> FloatFormat:
        return FORMATS[self.name]

    @property
    def width(self) -> int:
        return self.format.width

    def spell(self, show: Show) -> str:
        return self.name


class ComplexType(Type):
    __slots__ = __match_args__ = ("part",)
    part: Type

    def __new__(cls, part: Type) -> Self:
        return cls._intern(part)

    def spell(self, show: Show) -> str:
        return f"complex<{show(self.part)}>"


class TupleType(Type):
    __slots__ = __match_args__ = ("types",)
    types: tuple[Type, ...]

    def __new__(cls, types: Iterable[Type]) -> Self:
        return cls._intern(tuple(types))

    def spell(self, show: Show) -> str:
        return f"tuple<{listed(self.types, show)}>"


class FunctionType(Type):
    __slots__ = __match_args__ = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return cls._intern(tuple(inputs), tuple(results))

    def spell(self, show: Show) -> str:
        return f"({listed(self.inputs, show)}) -> {spell_results(self.results, show)}"


def spell_results(types: Sequence[Type], show: Show) -> str:
    """Spell what follows an arrow."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return show(types[0])
    return f"({listed(types, show)})"


def spell_sizes(shape: Shape) -> list[str]:
    return ["*"] if shape is None else ["?" if size is None else str(size) for size in shape]


def as_shape(sizes: Iterable[int | None] | None) -> Shape:
    return None if sizes is None else tuple([None if size is None else int(size) for size in sizes])


class ShapedType(Type):
    __slots__ = ("element", "shape")
    shape: Shape
    element: Type

    def _spell(self, show: Show, keyword: str, *extras: "Attribute | None") -> str:
        body = "x".join([*spell_sizes(self.shape), show(self.element)])
        return f"{keyword}<{', '.join([body, *(show(extra) for extra in extras if extra is not None)])}>"


class TensorType(ShapedType):
    __slots__ = ("encoding",)
    __match_args__ = ("shape", "element", "encoding")
    encoding: "Attribute | None"

    def __new__(
        cls, shape: Iterable[int | None] | None, element: Type, encoding: "Attribute | None" = None
    ) -> Self:
        return cls._intern(as_shape(shape), element, encoding)

    def spell(self, show: Show) -> str:
        return self._spell(show, "tensor", self.encoding)


class VectorType(ShapedType):
    __slots__ = ("scalable",)
    __match_args__ = ("shape", "element", "scalable")
    scalable: frozenset[int]

    def __new__(cls, shape: Iterable[int], element: Type, scalable: Iterable[int] = ()) -> Self:
        return cls._intern(tuple(shape), element, frozenset(scalable))

    def spell(self, show: Show) -> str:
        sizes = [f"[{n}]" if axis in self.scalable else n for axis, n in enumerate(spell_sizes(self.shape))]
        return f"vector<{'x'.join([*sizes, show(self.element)])}>"


class MemRefType(ShapedType):
    __slots__ = ("layout", "space")
    __match_args__ = ("shape", "element", "layout", "space")
    layout: "Attribute | None"
    space: "Attribute | None"

    def __new__(
        cls, shape: Shape, element: Type, layout: "Attribute | None" = None, space: "Attribute | None" = None
    ) -> Self:
        return cls._intern(shape, element, layout, space)

    def spell(self, show: Show) -> str:
        text = self._spell(show, "memref", self.layout, self.space)
        return f"{text.removesuffix(' : i64>')}>" if text.endswith(" : i64>") else text


class TfType(Type):
    """An element type of TensorFlow's: `string`, `qint8`, `f32ref`, `resource<...>`, `variant<...>`."""

    __slots__ = __match_args__ = ("name", "held")
    name: str
    held: tuple[Type, ...]

    def __new__(cls, name: str, subtypes: Iterable[Type] = ()) -> Self:
        return cls._intern(name, tuple(subtypes))

    def spell(self, show: Show) -> str:
        return f"!tf_type.{self.name}<{listed(self.held, show)}>" if self.held else f"!tf_type.{self.name}"


class QuantizedType(Type):
    """`!quant.uniform`, per tensor (one scale, no axis) or per axis. `storage` is spelled as `i8` or `u8`."""

    __slots__ = __match_args__ = ("storage", "bounds", "expressed", "scales", "zero_points", "axis")
    storage: str
    bounds: tuple[int, int]
    expressed: Type
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int | None

    def __new__(
        cls,
        storage: str,
        bounds: tuple[int, int],
        expressed: Type,
        scales: Iterable[float],
        zero_points: Iterable[int],
        axis: int | None = None,
    ) -> Self:
        parameters = tuple(map(float, scales)), tuple(map(int, zero_points))
        return cls._intern(storage, bounds, expressed, *parameters, axis)

    def spell(self, show: Show) -> str:
        head = f"!quant.uniform<{spell_storage(self.storage, self.bounds)}:{show(self.expressed)}"
        pairs = ",".join(map(spell_scale, self.scales, self.zero_points))
        return f"{head}, {pairs}>" if self.axis is None else f"{head}:{self.axis}, {{{pairs}}}>"


def natural_bounds(storage: str) -> tuple[int, int]:
    """The range of a quantized type's storage."""
    if storage in FORMATS:
        largest = int(FORMATS[storage].to_float(FORMATS[storage].largest))
        return -largest, largest
    width = int(storage.lstrip("siu"))
    return (0, (1 << width) - 1) if storage[0] == "u" else (-1 << width - 1, (1 << width - 1) - 1)


def spell_storage(storage: str, bounds: tuple[int, int]) -> str:
    return storage if bounds == natural_bounds(storage) else f"{storage}<{bounds[0]}:{bounds[1]}>"


def spell_scale(scale: float, zero_point: int = 0) -> str:
    text = F64.format.spell(F64.format.to_bits(scale))
    return f"{text}:{zero_point}" if zero_point else text


class OpaqueType(Type):
    """A type that is nothing but its text: a keyword, or another dialect's type as it was written."""

    __slots__ = __match_args__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        return cls._intern(text)

    def spell(self, show: Show) -> str:
        return self.text


I1, I8, I16, I32, I64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
INDEX = IndexType()
BF16, F16, F32, F64 = (FloatType(name) for name in ("bf16", "f16", "f32", "f64"))
NONE = OpaqueType("none")
STRING, RESOURCE, VARIANT = (TfType(name) for name in ("string", "resource", "variant"))
CONTROL = OpaqueType("!tf_executor.control")
TOKEN = OpaqueType("!tf_executor.token")
