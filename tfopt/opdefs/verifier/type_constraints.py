"""The constraints that rows put on operands and results.

A capitalised name constrains the whole type. Otherwise the type is a tensor, and the constraint lists the
kinds of element that it may have, joined by `|`. TensorFlow's kinds admit the matching ref types too.
`dialect.Name` is one of the `type_constraints` of that dialect.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from tfopt.ir import (
    CONTROL,
    I1,
    I32,
    INDEX,
    TOKEN,
    FloatType,
    FunctionType,
    IntegerType,
    TensorType,
    TfType,
    Type,
)
from tfopt.ir.types import ComplexType, MemRefType, QuantizedType
from tfopt.opdefs.type_rules import drop_ref

_Test = Callable[[Type], bool]

_SHORTHANDS = {
    "cN": "c128|c64",
    "fN": "f16|f32|f64",
    "iN": "i16|i32|i64|i8",
    "qN": "q16|q32|q8|qu16|qu8",
    "uN": "u16|u32|u64|u8",
}

_FLOATS = "f16 f32 f64 bf16 f8E4M3FN f8E5M2"
_SIGNED = "i2 i4 i8 i16 i32 i64"
_INTEGERS = f"{_SIGNED} ui2 ui4 ui8 ui16 ui32 ui64"
_COMPLEX = "complex<f32> complex<f64>"

_TF_ELEMENTS = {
    "bf16": ("bfloat16", "bf16"),
    "bool": ("bool", "i1"),
    "c64": ("64-bit complex", "complex<f32>"),
    "c128": ("128-bit complex", "complex<f64>"),
    "complex": ("complex", _COMPLEX),
    "float": ("floating-point", _FLOATS),
    "index": ("32/64-bit signed integer", "i32 i64"),
    "int": ("integer", _INTEGERS),
    "number": ("number", f"{_INTEGERS} {_FLOATS} {_COMPLEX} qint8 qint16 qint32 quint8 quint16"),
    "sint": ("signed integer", _SIGNED),
    "wide_float": ("32/64-bit float", "f32 f64"),
    **{name: (name, name) for name in ("resource", "string", "variant")},
    **{f"f{bits}": (f"{bits}-bit float", f"f{bits}") for bits in (16, 32, 64)},
    **{f"i{bits}": (f"{bits}-bit integer", f"i{bits}") for bits in (8, 16, 32, 64)},
    **{f"u{bits}": (f"{bits}-bit unsigned integer", f"ui{bits}") for bits in (8, 16, 32, 64)},
    **{f"q{bits}": (f"{bits}-bit quantized integer", f"qint{bits}") for bits in (8, 16, 32)},
    **{f"qu{bits}": (f"{bits}-bit quantized unsigned integer", f"quint{bits}") for bits in (8, 16)},
}
"""Each kind's wording in messages, and the element types that it admits."""

_BUILTIN_DTYPES = frozenset(f"i1 {_INTEGERS} {_FLOATS} {_COMPLEX}".split())

_OTHER_ELEMENTS: dict[str, tuple[str, _Test]] = {
    "any": ("any type", lambda element: True),
    "any_float": ("floating-point", lambda element: isinstance(element, FloatType | QuantizedType)),
    "bits": ("bool or integer", lambda element: isinstance(element, IntegerType)),
    "inexact": (
        "floating-point or complex",
        lambda element: isinstance(element, FloatType | ComplexType | QuantizedType),
    ),
    "dtype": ("tf.dtype", lambda element: isinstance(element, TfType) or str(element) in _BUILTIN_DTYPES),
    "plain_i1": ("1-bit signless integer", lambda element: element is I1),
    "plain_i32": ("32-bit signless integer", lambda element: element is I32),
}


def _is_signless(type: Type) -> bool:
    return isinstance(type, IntegerType) and not type.sign and type.width > 0


def _is_fixed_width(type: Type) -> bool:
    return _is_signless(type) and type is not INDEX


def _like(accepts: _Test) -> _Test:
    """Such a scalar, or a vector or tensor of them."""
    return lambda type: accepts(type.element) and not isinstance(type, MemRefType)


_WHOLE_TYPES: dict[str, tuple[str, _Test]] = {
    "Any": ("any type", lambda type: True),
    "Bitcastable": (
        "non-zero-bitwidth-signless-integer-or-float-like "
        "or memref of non-zero-bitwidth signless integer or float",
        lambda type: _is_fixed_width(type.element) or isinstance(type.element, FloatType),
    ),
    "Bool": ("1-bit signless integer", lambda type: type is I1),
    "BoolLike": ("bool-like", _like(lambda element: element is I1)),
    "Control": ("control", lambda type: type is CONTROL),
    "FixedIntLike": ("signless-fixed-width-integer-like", _like(_is_fixed_width)),
    "FloatLike": ("floating-point-like", _like(lambda element: isinstance(element, FloatType))),
    "Function": ("function type", lambda type: isinstance(type, FunctionType)),
    "Index": ("index", lambda type: type is INDEX),
    "IndexCastable": (
        "signless-non-zero-bitwidth-integer-like or memref of signless-integer",
        lambda type: _is_signless(type.element),
    ),
    "IntLike": ("signless-non-zero-bitwidth-integer-like", _like(_is_signless)),
    "Integer": ("integer", lambda type: isinstance(type, IntegerType) and type is not INDEX),
    "Ranked": (
        "ranked tensor of any type values",
        lambda type: isinstance(type, TensorType) and type.rank is not None,
    ),
    "ScalarBool": (
        "0D tensor of 1-bit signless integer values",
        lambda type: isinstance(type, TensorType) and type.shape == () and type.element is I1,
    ),
    "Token": ("token", lambda type: type is TOKEN),
}


def _element_constraint(text: str) -> tuple[str, _Test]:
    if text in _OTHER_ELEMENTS:
        return _OTHER_ELEMENTS[text]
    kinds = [
        _TF_ELEMENTS[name] for part in text.split("|") for name in _SHORTHANDS.get(part, part).split("|")
    ]
    names = {name for _, admitted in kinds for name in admitted.split()}

    def accepts(element: Type) -> bool:
        element = drop_ref(element)
        return (element.name if isinstance(element, TfType) else str(element)) in names

    return " or ".join(wording for wording, _ in kinds), accepts


@cache
def type_constraint(text: str) -> tuple[str, _Test]:
    """How messages word a constraint, and a test for it."""
    if text in _WHOLE_TYPES:
        return _WHOLE_TYPES[text]
    wording, accepts = _element_constraint(text)

    @lru_cache(maxsize=1024)
    def is_such_a_tensor(type: Type) -> bool:
        return isinstance(type, TensorType) and accepts(type.element)

    return f"tensor of {wording} values", is_such_a_tensor


def constraint_names() -> list[str]:
    return sorted([*_WHOLE_TYPES, *_OTHER_ELEMENTS, *_TF_ELEMENTS, *_SHORTHANDS])
