"""The builtin attributes other than elements and locations, and TensorFlow's."""

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, Sequence, ValuesView
from typing import Any, Self

from tfopt.ir.term import Show, Term, from_bytes, identifier, listed, quote, to_bytes
from tfopt.ir.types import F32, F64, I1, I64, FloatType, IntegerType, Shape, Type, as_shape, spell_sizes


class Attribute(Term):
    __slots__ = ()


class UnitAttr(Attribute):
    __slots__ = ()

    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, show: Show) -> str:
        return "unit"


class IntegerAttr(Attribute):
    """An integer, wrapped into the range of its type. Booleans are integers of type `i1`."""

    __slots__ = __match_args__ = ("value", "type")
    value: int
    type: IntegerType

    def __new__(cls, value: int, type: IntegerType = I64) -> Self:
        return cls._intern(type.wrap(int(value)), type)

    def spell(self, show: Show) -> str:
        if self.type is I1:
            return "true" if self.value else "false"
        return f"{self.value} : {show(self.type)}"


class FloatAttr(Attribute):
    """A float, held as its bits so that NaN payloads and negative zero survive."""

    __slots__ = __match_args__ = ("bits", "type")
    bits: int
    type: FloatType

    def __new__(cls, value: float, type: FloatType = F32) -> Self:
        return cls._intern(type.format.to_bits(float(value)), type)

    @classmethod
    def from_bits(cls, bits: int, type: FloatType) -> Self:
        return cls._intern(bits, type)

    @property
    def value(self) -> float:
        return self.type.format.to_float(self.bits)

    def spell(self, show: Show) -> str:
        return f"{self.type.format.spell(self.bits)} : {show(self.type)}"


class StringAttr(Attribute):
    """A string of bytes: `data`. `value` is the same as text, with stray bytes as lone surrogates."""

    __slots__ = __match_args__ = ("value", "type")
    value: str
    type: Type | None

    def __new__(cls, value: str | bytes, type: Type | None = None) -> Self:
        return cls._intern(value if isinstance(value, str) else from_bytes(value), type)

    @property
    def data(self) -> bytes:
        return to_bytes(self.value)

    def spell(self, show: Show) -> str:
        return quote(self.value) if self.type is None else f"{quote(self.value)} : {show(self.type)}"


class TypeAttr(Attribute):
    __slots__ = __match_args__ = ("value",)
    value: Type

    def __new__(cls, value: Type) -> Self:
        return cls._intern(value)

    def spell(self, show: Show) -> str:
        return show(self.value)


class SymbolRefAttr(Attribute):
    """`@name`, or `@name::@nested`."""

    __slots__ = __match_args__ = ("name", "nested")
    name: str
    nested: tuple[str, ...]

    def __new__(cls, name: str, nested: Iterable[str] = ()) -> Self:
        return cls._intern(name, tuple(nested))

    def spell(self, show: Show) -> str:
        parts = (self.name, *self.nested)
        return "::".join(f"@{identifier(part)}" if part else "@<<INVALID EMPTY SYMBOL>>" for part in parts)


class ArrayAttr(Attribute):
    __slots__ = __match_args__ = ("items",)
    items: tuple[Attribute, ...]

    def __new__(cls, items: Iterable[Attribute] = ()) -> Self:
        return cls._intern(tuple(items))

    @classmethod
    def of_integers(cls, values: Iterable[int], type: IntegerType = I64) -> Self:
        return cls(IntegerAttr(value, type) for value in values)

    @classmethod
    def of_strings(cls, values: Iterable[str | bytes]) -> Self:
        return cls(StringAttr(value) for value in values)

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> Attribute:
        return self.items[index]

    def spell(self, show: Show) -> str:
        return f"[{', '.join([_without_default_type(item, show(item)) for item in self.items])}]"


def _without_default_type(item: Attribute, text: str) -> str:
    if isinstance(item, IntegerAttr) and item.type is I64:
        return text.removesuffix(" : i64")
    if isinstance(item, FloatAttr) and item.type is F64 and not text.startswith("0x"):
        return text.removesuffix(" : f64")
    return text


class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`. `values` are integers, or the bits of floats."""

    __slots__ = __match_args__ = ("values", "element")
    values: tuple[int, ...]
    element: IntegerType | FloatType

    def __new__(cls, values: Iterable[int], element: IntegerType | FloatType) -> Self:
        return cls._intern(tuple(map(int, values)), element)

    def spell(self, show: Show) -> str:
        body = ", ".join([spell_scalar(value, self.element) for value in self.values])
        return f"array<{show(self.element)}: {body}>" if body else f"array<{show(self.element)}>"


def spell_scalar(bits: int, type: IntegerType | FloatType) -> str:
    """Spell a number without its type."""
    if isinstance(type, FloatType):
        return type.format.spell(bits & (1 << type.width) - 1)
    if type.width == 1:
        return "true" if bits & 1 else "false"
    return str(type.wrap(bits))


class DictAttr(Attribute):
    """Attributes by name, sorted by name. It reads like a `dict`; `|` and `without` give changed copies."""

    __slots__ = ("_by_name", "entries")
    __match_args__ = ("entries",)
    entries: tuple[tuple[str, Attribute], ...]
    _by_name: dict[str, Attribute]

    def __new__(cls, entries: "Attributes | Iterable[tuple[str, Attribute]]" = ()) -> "DictAttr":
        if isinstance(entries, DictAttr):
            return entries
        by_name = dict(entries)
        for name, value in by_name.items():
            if not isinstance(value, Attribute):
                by_name[name] = to_attribute(value)
        in_byte_order = None if "".join(by_name).isascii() else lambda entry: to_bytes(entry[0])
        return cls._intern(tuple(sorted(by_name.items(), key=in_byte_order)))

    def _prepare(self) -> None:
        self._by_name = dict(self.entries)

    def get(self, name: str) -> Attribute | None:
        return self._by_name.get(name)

    def keys(self) -> KeysView[str]:
        return self._by_name.keys()

    def values(self) -> ValuesView[Attribute]:
        return self._by_name.values()

    def items(self) -> ItemsView[str, Attribute]:
        return self._by_name.items()

    def without(self, *names: str) -> "DictAttr":
        if self._by_name.keys().isdisjoint(names):
            return self
        return DictAttr._intern(tuple([entry for entry in self.entries if entry[0] not in names]))

    def only(self, *names: str) -> "DictAttr":
        return DictAttr._intern(tuple([entry for entry in self.entries if entry[0] in names]))

    def __or__(self, other: "Attributes") -> "DictAttr":
        if not isinstance(other, DictAttr):
            return DictAttr({**self._by_name, **other}) if other else self
        if self.entries and other.entries:
            return DictAttr(self._by_name | other._by_name)
        return self if self.entries else other

    def with_entry(self, name: str, value: Attribute) -> "DictAttr":
        """Like `|` for one entry, and quicker if the name is there already."""
        entries = self._by_name | {name: value}
        return DictAttr._intern(tuple(entries.items())) if name in self._by_name else DictAttr(entries)

    def __getitem__(self, name: str) -> Attribute:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self.entries)

    def spell(self, show: Show) -> str:
        entries = [
            identifier(name) if value is UNIT else f"{identifier(name)} = {show(value)}"
            for name, value in self.entries
        ]
        return f"{{{', '.join(entries)}}}"


Attributes = DictAttr | Mapping[str, Attribute]


class ShapeAttr(Attribute):
    """`#tf_type.shape<1x?>`."""

    __slots__ = __match_args__ = ("shape",)
    shape: Shape

    def __new__(cls, shape: Iterable[int | None] | None) -> Self:
        return cls._intern(as_shape(shape))

    def spell(self, show: Show) -> str:
        return f"#tf_type.shape<{'x'.join(spell_sizes(self.shape))}>"


class FuncAttr(Attribute):
    """`#tf_type.func<@f, {...}>`: a function with attributes to instantiate it. The symbol may be absent."""

    __slots__ = __match_args__ = ("symbol", "attributes")
    symbol: SymbolRefAttr | None
    attributes: DictAttr

    def __new__(cls, symbol: SymbolRefAttr | None, attributes: Attributes) -> Self:
        return cls._intern(symbol, DictAttr(attributes))

    def spell(self, show: Show) -> str:
        return f"#tf_type.func<{listed([self.symbol or StringAttr(''), self.attributes], show)}>"


class DistinctAttr(Attribute):
    """`distinct[0]<...>`: unequal to every other. `identity` is any object that is unique to it."""

    __slots__ = __match_args__ = ("identity", "value")
    identity: object
    value: Attribute

    def __new__(cls, value: Attribute) -> Self:
        return cls._intern(object(), value)

    def spell(self, show: Show, number: int = 0) -> str:
        return f"distinct[{number}]<{'' if self.value is UNIT else show(self.value)}>"


class StructAttr(Attribute):
    """`#dialect.mnemonic<key = 1, ...>`, whose fields are integers or tuples of them: `attribute["key"]`.

    The dialect's `Structure` makes it, and spells its `body`.
    """

    __slots__ = __match_args__ = ("dialect", "mnemonic", "fields", "body")
    dialect: str
    mnemonic: str
    fields: tuple[tuple[str, int | tuple[int, ...]], ...]
    body: str

    def __new__(cls, dialect: str, mnemonic: str, fields: Mapping[str, Any], body: str) -> Self:
        return cls._intern(dialect, mnemonic, tuple(fields.items()), body)

    def __getitem__(self, key: str) -> Any:
        return dict(self.fields)[key]

    def spell(self, show: Show) -> str:
        return f"#{self.dialect}.{self.mnemonic}<{self.body}>"


class EnumAttr(Attribute):
    """`#dialect<mnemonic VALUE>`, or if it `is_dotted`, `#dialect.mnemonic<VALUE>`."""

    __slots__ = __match_args__ = ("dialect", "mnemonic", "value", "is_dotted")
    dialect: str
    mnemonic: str
    value: str
    is_dotted: bool

    def __new__(cls, dialect: str, mnemonic: str, value: str, is_dotted: bool = False) -> Self:
        return cls._intern(dialect, mnemonic, value, is_dotted)

    def spell(self, show: Show) -> str:
        if self.is_dotted:
            return f"#{self.dialect}.{self.mnemonic}<{self.value}>"
        return f"#{self.dialect}<{self.mnemonic} {self.value}>"


class OpaqueAttr(Attribute):
    """An attribute that is nothing but its text: an affine map, a layout, or another dialect's."""

    __slots__ = __match_args__ = ("text", "type")
    text: str
    type: Type | None

    def __new__(cls, text: str, type: Type | None = None) -> Self:
        return cls._intern(text, type)

    def spell(self, show: Show) -> str:
        return self.text if self.type is None else f"{self.text} : {show(self.type)}"


UNIT = UnitAttr()
TRUE, FALSE = IntegerAttr(1, I1), IntegerAttr(0, I1)
NO_ATTRIBUTES = DictAttr()


def bool_attr(value: bool) -> IntegerAttr:
    return TRUE if value else FALSE


AttributeOrPlain = (
    Attribute | Type | bool | int | float | str | bytes | Sequence[object] | Mapping[str, object]
)


def to_attribute(value: object) -> Attribute:
    """The attribute for a Python value, typed as TensorFlow's are: an int is an `i64`, and a float an `f32`.

    It also takes a bool, a string, bytes, a type, a numpy scalar, and lists, tuples and dicts of all these.
    """
    match value:
        case Attribute():
            return value
        case bool():
            return bool_attr(value)
        case int():
            if I64.wrap(value) != value:
                raise OverflowError(f"{value} does not fit an i64; make an IntegerAttr of a wider type")
            return IntegerAttr(value)
        case float():
            return FloatAttr(value)
        case str() | bytes():
            return StringAttr(value)
        case Type():
            return TypeAttr(value)
        case list() | tuple() | range():
            return ArrayAttr(map(to_attribute, value))
        case dict() if all(isinstance(key, str) for key in value):
            return DictAttr(value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return to_attribute(value.item())
    hint = "; tfopt.ir.arrays.from_array makes one of an array" if hasattr(value, "dtype") else ""
    raise TypeError(f"a value of type '{type(value).__name__}' cannot be an attribute{hint}")
