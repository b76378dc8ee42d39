"""When two types agree, and what they have in common. A `Shape` has None for what is unknown."""

from functools import lru_cache
from itertools import zip_longest

from tfopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    I1,
    ComplexType,
    FloatType,
    IntegerType,
    Shape,
    ShapedType,
    TensorType,
    TfType,
    Type,
)
from tfopt.ir.elements import byte_width, scalar_of

_PLAIN_OF_REF: dict[str, Type] = {
    "bfloat16ref": BF16,
    "halfref": F16,
    "f32ref": F32,
    "f64ref": F64,
    "boolref": I1,
    "complex64ref": ComplexType(F32),
    "complex128ref": ComplexType(F64),
    **{f"int{width}ref": IntegerType(width) for width in (2, 4, 8, 16, 32, 64)},
    **{f"uint{width}ref": IntegerType(width, "u") for width in (2, 4, 8, 16, 32, 64)},
    **{f"{name}ref": TfType(name) for name in ("string", "resource", "variant")},
    **{f"{name}ref": TfType(name) for name in ("qint8", "qint16", "qint32", "quint8", "quint16")},
    "float8e4m3fnref": FloatType("f8E4M3FN"),
    "float8e5m2ref": FloatType("f8E5M2"),
    "float8e4m3fnuzref": FloatType("f8E4M3FNUZ"),
    "float8e4m3b11fnuzref": FloatType("f8E4M3B11FNUZ"),
    "float8e5m2fnuzref": FloatType("f8E5M2FNUZ"),
}
_QUANTIZED_BYTES = {"qint8": 1, "quint8": 1, "qint16": 2, "quint16": 2, "qint32": 4}
_REF_OF_PLAIN = {plain: name for name, plain in _PLAIN_OF_REF.items()}


# Element types. Each function takes an element type, or a tensor of one.


def with_element(type: Type, element: Type) -> Type:
    if not isinstance(type, ShapedType):
        return element
    if element is type.element:
        return type
    return TensorType(type.shape, element, type.encoding if isinstance(type, TensorType) else None)


@lru_cache(maxsize=4096)
def is_ref(type: Type) -> bool:
    element = type.element
    return isinstance(element, TfType) and element.name in _PLAIN_OF_REF


def drop_ref(type: Type) -> Type:
    """`tensor<2x!tf_type.f32ref>` gives `tensor<2xf32>`. Other types are unchanged."""
    element = type.element
    if not isinstance(element, TfType):
        return type
    return with_element(type, _PLAIN_OF_REF.get(element.name, element))


def as_ref(type: Type) -> Type:
    """The reverse of `drop_ref`. Subtypes are lost, and a type that has no ref form is unchanged."""
    name = _REF_OF_PLAIN.get(drop_subtypes(type.element))
    return type if name is None else with_element(type, TfType(name))


def drop_subtypes(type: Type) -> Type:
    element = type.element
    return with_element(type, TfType(element.name)) if isinstance(element, TfType) and element.held else type


def drop_ref_and_subtypes(type: Type) -> Type:
    return drop_subtypes(drop_ref(type))


def is_resource(type: Type) -> bool:
    return type.is_tf("resource")


def is_variant(type: Type) -> bool:
    return type.is_tf("variant")


def is_ref_or_resource(type: Type) -> bool:
    """Whether a value of this type may stand for a variable."""
    return is_ref(type) or is_resource(type)


def is_handle(type: Type) -> bool:
    """Whether the element type is one that can have subtypes."""
    return type.is_tf("resource") or type.is_tf("variant")


def storage_bytes(type: Type) -> int | None:
    """How many bytes an element takes, if it is a number, quantized or not."""
    element = drop_ref(type.element)
    if isinstance(element, TfType):
        return _QUANTIZED_BYTES.get(element.name)
    return byte_width(element) if scalar_of(element) else None


# Shapes


def may_have_rank(type: Type, *ranks: int) -> bool:
    return type.rank is None or type.rank in ranks


def is_rank_below(type: Type, rank: int) -> bool:
    return type.rank is not None and type.rank < rank


def differ(a: int | None, b: int | None) -> bool:
    """Whether two sizes or ranks are both known, and not the same."""
    return a is not None and b is not None and a != b


def shapes_compatible(a: Shape, b: Shape) -> bool:
    """Whether nothing known of one contradicts the other."""
    if a is None or b is None or a == b:
        return True
    return len(a) == len(b) and all(x is None or y is None or x == y for x, y in zip(a, b, strict=True))


def merge_shapes(a: Shape, b: Shape) -> Shape:
    """`a`, completed from `b`. Where they conflict, `a` wins."""
    if a is None:
        return b
    if b is None or len(a) != len(b):
        return a
    return tuple([y if x is None else x for x, y in zip(a, b, strict=True)])


def can_broadcast(a: Shape, b: Shape) -> bool:
    pairs = zip(reversed(a or ()), reversed(b or ()), strict=False)
    return all(x == y or x in (None, 1) or y in (None, 1) for x, y in pairs)


def broadcast_shapes(a: Shape, b: Shape) -> Shape:
    """The shape that two broadcast to, given that they can. It is unranked if either is."""
    if a is None or b is None:
        return None
    pairs = zip_longest(reversed(a), reversed(b), fillvalue=1)
    return tuple([y if x == 1 or (x is None and y not in (0, 1)) else x for x, y in pairs][::-1])


# Whole types


def common_type(a: Type, b: Type, ignore_ref: bool = False) -> Type | None:
    """The most specific type that both can be cast to, or None if they conflict.

    Variants agree whatever their subtypes. With `ignore_ref`, `a` may be a ref to what `b` is.
    """
    if a is b:
        return a
    if not isinstance(a, TensorType) or not isinstance(b, TensorType):
        return None
    element = common_element(a.element, b.element, ignore_ref)
    if element is None or not shapes_compatible(a.shape, b.shape):
        return None
    return TensorType(merge_shapes(a.shape, b.shape), element)


def common_element(a: Type, b: Type, ignore_ref: bool = False) -> Type | None:
    """`common_type`, for element types."""
    if ignore_ref and a is not b:
        a = drop_ref(a)
    if a is b:
        return a
    if not isinstance(a, TfType) or not isinstance(b, TfType) or a.name != b.name:
        return None
    if not a.held or not b.held:
        return a if a.held else b
    if a.name == "variant":
        return a
    held = [common_type(x, y) for x, y in zip(a.held, b.held, strict=False)]
    if len(a.held) != len(b.held) or None in held:
        return None
    return TfType(a.name, filter(None, held))


def cast_compatible(*types: Type) -> bool:
    """Whether one value could have all these types at run time."""
    common: Type | None = types[0] if types else None
    for type in types[1:]:
        common = common_type(common, type) if common else None
    return common is not None or not types


def broadcast_compatible(a: Type, b: Type) -> bool:
    """Whether two shaped types broadcast, refs aside. Resources and variants need only agree in subtypes."""
    if not isinstance(a, ShapedType) or not isinstance(b, ShapedType):
        return False
    x, y = drop_ref(a.element), drop_ref(b.element)
    if x is not y:
        if not is_handle(x) or not is_handle(y):
            return False
        if x.subtypes and y.subtypes:
            pairs = zip_longest(x.subtypes, y.subtypes)
            if not all(p and q and broadcast_compatible(p, q) for p, q in pairs):
                return False
    return can_broadcast(a.shape, b.shape)


def can_flow(operand: Type, output: Type) -> bool:
    """Whether an executor op may pass a value of one type on as the other."""
    if not isinstance(operand, TensorType) or not isinstance(output, TensorType):
        return False
    same_element = drop_ref_and_subtypes(operand.element) is drop_ref_and_subtypes(output.element)
    return same_element and can_broadcast(operand.shape, output.shape)
