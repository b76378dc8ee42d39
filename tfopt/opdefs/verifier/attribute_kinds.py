"""The kinds of attribute that rows name.

`KIND>=N` adds a least value or length; `one_of(A|B)` lists strings. `struct(dialect.mnemonic)`,
`enum(...)` and `enums(...)` name an attribute that a dialect defines, and the last is an array of them.
"""

from collections.abc import Callable
from functools import cache

from tfopt.ir import (
    F32,
    I1,
    I32,
    I64,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseAttr,
    DictAttr,
    ElementsAttr,
    EnumAttr,
    FloatAttr,
    FunctionType,
    IntegerAttr,
    IntegerType,
    OpaqueAttr,
    ShapeAttr,
    ShapedType,
    StringAttr,
    StructAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
)

_Test = Callable[[Attribute], bool]


def _is(kind: type[Attribute]) -> _Test:
    return lambda value: isinstance(value, kind)


def _number(type: Type) -> _Test:
    return lambda value: isinstance(value, IntegerAttr | FloatAttr) and value.type is type


def _below(limit: int, type: Type) -> _Test:
    return lambda value: isinstance(value, IntegerAttr) and value.type is type and 0 <= value.value < limit


def _array_of(accepts: _Test) -> _Test:
    return lambda value: isinstance(value, ArrayAttr) and all(map(accepts, value))


def _dense_array_of(element: Type) -> _Test:
    return lambda value: isinstance(value, DenseArrayAttr) and value.element is element


def _one_of(*choices: str) -> _Test:
    return lambda value: isinstance(value, StringAttr) and value.value in choices


def _spelled(prefix: str) -> _Test:
    return lambda value: isinstance(value, OpaqueAttr) and value.text.startswith(prefix)


def _defined_as(name: str) -> _Test:
    return lambda value: (
        isinstance(value, StructAttr | EnumAttr) and f"{value.dialect}.{value.mnemonic}" == name
    )


def _is_elements(value: Attribute) -> bool:
    """TensorFlow's `tensor_proto`, which we keep as text, counts too."""
    return isinstance(value, ElementsAttr) or (
        isinstance(value, OpaqueAttr) and isinstance(value.type, ShapedType)
    )


def _is_typed(value: Attribute) -> bool:
    return isinstance(value, StringAttr) or getattr(value, "type", None) is not None


def _cases(count: int) -> tuple[str, _Test]:
    return f"allowed 64-bit signless integer cases: {', '.join(map(str, range(count)))}", _below(count, I64)


_KINDS: dict[str, tuple[str, _Test]] = {
    "any": ("any attribute", _is(Attribute)),
    "array": ("array attribute", _is(ArrayAttr)),
    "bool": ("bool attribute", _number(I1)),
    "bool_elements": (
        "constant boolean vector/tensor attribute",
        lambda value: isinstance(value, DenseAttr) and value.type.element is I1,
    ),
    "dense_bools": ("i1 dense array attribute", _dense_array_of(I1)),
    "dense_int32s": ("i32 dense array attribute", _dense_array_of(I32)),
    "dense_ints": ("i64 dense array attribute", _dense_array_of(I64)),
    "dict": ("dictionary of named attribute values", _is(DictAttr)),
    "dicts": ("Array of dictionary attributes", _array_of(_is(DictAttr))),
    "elements": ("constant vector/tensor attribute", _is_elements),
    "fastmath": ("Floating point fast math flags", _spelled("#arith.fastmath<")),
    "flat_symbol": (
        "flat symbol reference attribute",
        lambda value: isinstance(value, SymbolRefAttr) and not value.nested,
    ),
    "float": ("32-bit float attribute", _number(F32)),
    "float_predicate": _cases(16),
    "floats": ("32-bit float array attribute", _array_of(_number(F32))),
    "function_type": (
        "type attribute of function type",
        lambda value: isinstance(value, TypeAttr) and isinstance(value.value, FunctionType),
    ),
    "int": ("64-bit signless integer attribute", _number(I64)),
    "int32": ("32-bit signless integer attribute", _number(I32)),
    "int32s": ("32-bit integer array attribute", _array_of(_number(I32))),
    "int_elements": (
        "integer elements attribute",
        lambda value: isinstance(value, DenseAttr) and isinstance(value.type.element, IntegerType),
    ),
    "int_pairs": (
        "64-bit signless integer elements attribute of shape [N, 2]",
        lambda value: isinstance(value, DenseAttr) and value.type.element is I64 and value.shape[1:] == (2,),
    ),
    "int_predicate": _cases(10),
    "ints": ("64-bit integer array attribute", _array_of(_number(I64))),
    "layout": ("'NHWC' or 'NCHW' convnet data format", _one_of("NHWC", "NCHW")),
    "overflow": ("Integer overflow arith flags", _spelled("#arith.overflow<")),
    "rounding": ("Floating point rounding mode", _below(5, I32)),
    "shape": ("TensorFlow shape attribute", _is(ShapeAttr)),
    "shapes": ("tensorflow shape attribute array", _array_of(_is(ShapeAttr))),
    "string": ("string attribute", _is(StringAttr)),
    "strings": ("string array attribute", _array_of(_is(StringAttr))),
    "symbol": ("symbol reference attribute", _is(SymbolRefAttr)),
    "symbols": ("symbol ref array attribute", _array_of(_is(SymbolRefAttr))),
    "tf_symbols": ("tensorflow symbol ref array attribute", _array_of(_is(SymbolRefAttr))),
    "type": ("any type attribute", _is(TypeAttr)),
    "typed": ("TypedAttr instance", _is_typed),
    "types": ("type array attribute", _array_of(_is(TypeAttr))),
    "unit": ("unit attribute", lambda value: value is UNIT),
}


def _magnitude(value: Attribute) -> int:
    if isinstance(value, IntegerAttr):
        return value.value
    return len(value) if isinstance(value, ArrayAttr) else 0


@cache
def attribute_kind(text: str) -> tuple[str, _Test]:
    """How messages word a kind, and a test for it."""
    if text.startswith("one_of("):
        choices = text.removeprefix("one_of(").removesuffix(")").split("|")
        return f"string attribute whose value is {', or '.join(choices)}", _one_of(*choices)
    if text.startswith(("struct(", "enum(", "enums(")):
        form, _, defined = text.removesuffix(")").partition("(")
        if form == "enums":
            return f"array of #{defined} attributes", _array_of(_defined_as(defined))
        return f"#{defined} attribute", _defined_as(defined)
    name, _, least = text.partition(">=")
    wording, accepts = _KINDS[name]
    if not least:
        return wording, accepts
    bound = f"with at least {least} elements" if "array" in wording else f"whose minimum value is {least}"
    return f"{wording} {bound}", lambda value: accepts(value) and _magnitude(value) >= int(least)


def kind_names() -> list[str]:
    return sorted(_KINDS)
