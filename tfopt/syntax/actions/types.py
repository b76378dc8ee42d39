"""Builtin types, TensorFlow's, and those of other dialects."""

import re

from tfopt.errors import suggestion
from tfopt.ir import (
    CONTROL,
    INDEX,
    NONE,
    TOKEN,
    Attribute,
    ComplexType,
    Diagnostic,
    FloatType,
    FunctionType,
    IntegerAttr,
    IntegerType,
    OpaqueAttr,
    OpaqueType,
    Shape,
    ShapedType,
    TensorType,
    TfType,
    TupleType,
    Type,
)
from tfopt.ir.floats import FORMATS
from tfopt.ir.locations import Source
from tfopt.ir.term import Term, from_bytes, to_bytes
from tfopt.ir.types import MemRefType, VectorType
from tfopt.opdefs import find_dialect
from tfopt.syntax.actions.words import to_count
from tfopt.syntax.parser import Parser

_MAX_INTEGER_WIDTH = (1 << 24) - 1

_TF_VALUE_TYPES = ("string", "qint8", "qint16", "qint32", "quint8", "quint16")
_TF_REFERENCED = (
    *(*_TF_VALUE_TYPES, "resource", "variant", "bool", "half", "bfloat16", "f32", "f64"),
    *("complex64", "complex128", "float4e2m1fn", "float8e4m3fn", "float8e5m2"),
    *("float8e4m3fnuz", "float8e4m3b11fnuz", "float8e5m2fnuz", "float8e8m0fnu"),
    *(f"{sign}int{width}" for sign in ("", "u") for width in (2, 4, 8, 16, 32, 64)),
)
_TF_TYPES = frozenset([*_TF_VALUE_TYPES, "control", "tensor", *(f"{name}ref" for name in _TF_REFERENCED)])
_EXECUTOR_TYPES = {"control": CONTROL, "token": TOKEN}


def scalar_type(parser: Parser, word: str) -> Type:
    if word in FORMATS:
        return FloatType(word)
    if word in ("index", "none", "token"):
        return INDEX if word == "index" else OpaqueType(word)
    if word[0] == "f":
        raise parser.error(f"unknown float type '{word}'{suggestion(word, FORMATS)}")
    sign, _, digits = word.partition("i")
    width = to_count(parser, digits, "integer width")
    if width > _MAX_INTEGER_WIDTH:
        raise parser.error(f"integer bitwidth is limited to {_MAX_INTEGER_WIDTH} bits")
    return IntegerType(width, sign)


def to_shape(parser: Parser, sizes: list[str]) -> Shape:
    sizes = [size.strip() for size in sizes]
    if sizes == ["*"]:
        return None
    if not all(size == "?" or size.isdigit() for size in sizes):
        raise parser.error("invalid dimension: expected an integer or '?'")
    return tuple([None if size == "?" else to_count(parser, size, "dimension") for size in sizes])


def _sizes(dimensions: str | None) -> list[str]:
    return dimensions.split("x")[:-1] if dimensions else []


def tensor_type(parser: Parser, dimensions: str | None, element: Type, encoding: Attribute | None) -> Type:
    shape = to_shape(parser, _sizes(dimensions))
    if isinstance(element, TensorType | MemRefType | FunctionType | TupleType) or element is NONE:
        raise parser.error(f"invalid tensor element type: '{element}'")
    if shape is None and encoding is not None:
        raise parser.error("cannot apply encoding to unranked tensor")
    return TensorType(shape, element, encoding)


def vector_type(parser: Parser, dimensions: str | None, element: Type) -> Type:
    sizes = [size.strip() for size in _sizes(dimensions)]
    shape = to_shape(parser, [size.strip("[]") for size in sizes])
    if shape is None or not all(shape):
        raise parser.error("vector types must have positive constant sizes")
    if isinstance(element, ShapedType | FunctionType | TupleType | ComplexType) or element is NONE:
        raise parser.error(f"invalid vector element type: '{element}'")
    return VectorType(filter(None, shape), element, [axis for axis, size in enumerate(sizes) if "[" in size])


def memref_type(parser: Parser, dimensions: str | None, element: Type, *extras: Attribute) -> Type:
    shape = to_shape(parser, _sizes(dimensions))
    if isinstance(element, TensorType | FunctionType | TupleType) or element is NONE:
        raise parser.error("invalid memref element type")
    layout = None
    if (
        extras
        and isinstance(extras[0], OpaqueAttr)
        and extras[0].text.startswith(("affine_map<", "strided<"))
    ):
        layout = extras[0]
        extras = extras[1:]
        if shape is None:
            raise parser.error("cannot have affine map for unranked memref type")
        axes = ", ".join(f"d{axis}" for axis in range(len(shape)))
        if layout.text == f"affine_map<({axes}) -> ({axes})>":
            layout = None
    if len(extras) > 1:
        raise parser.error("expected a memref to end with at most a layout and a memory space")
    is_default_space = not extras or (isinstance(extras[0], IntegerAttr) and extras[0].value == 0)
    return MemRefType(shape, element, layout, None if is_default_space else extras[0])


def complex_type(parser: Parser, part: Type) -> Type:
    if not isinstance(part, IntegerType | FloatType) or part is INDEX:
        raise parser.error("invalid element type for complex")
    return ComplexType(part)


def tuple_type(parser: Parser, types: list[Type] | None) -> Type:
    return TupleType(types or ())


def function_type(parser: Parser, inputs: list[Type], results: list[Type]) -> Type:
    return FunctionType(inputs, results)


def holder_type(parser: Parser, word: str, subtypes: list[Type] | None) -> Type:
    name = word.removeprefix("!tf_type.")
    for subtype in subtypes or ():
        if not isinstance(subtype, TensorType):
            raise parser.error(f"invalid {name} type: its subtype '{subtype}' is not a tensor type")
    return TfType(name, subtypes or ())


def dialect_body(parser: Parser, *_: str) -> str:
    return from_bytes(parser.text[parser.start : parser.end].replace("\r\n", "\n").encode("latin-1"))


def dialect_type(parser: Parser, word: str, body: str | None) -> Term:
    dialect, dot, name = word[1:].partition(".")
    if not dot and not body:
        return parser.aliases.use(word)
    if dialect not in ("tf_type", "tf_executor", "quant"):
        refuse_old_spelling(parser, word, body)
        parser.check_dialect(dialect, f"type '{word}' created with unregistered dialect")
        own = parser.read_in_dialect("type", word)
        return OpaqueType(spell_opaque(word, body)) if own is None else own
    if body and not dot and is_short_form(body):
        return parse_short_form(parser, "type", word, body)
    name += body or ""
    if dialect == "tf_type" and name in _TF_TYPES:
        return TfType(name)
    if dialect == "tf_executor" and name in _EXECUTOR_TYPES:
        return _EXECUTOR_TYPES[name]
    if dialect == "tf_type":
        known = sorted([*_TF_TYPES, "resource", "variant"])
        raise parser.error(f"unknown type in TF graph dialect: {name}{suggestion(name, known)}")
    raise parser.error(f"unknown {'quantized' if dialect == 'quant' else dialect} type: {name}")


def refuse_old_spelling(parser: Parser, word: str, body: str | None) -> None:
    """Name the new spelling of a type or an attribute that has moved to another dialect."""
    prefix, dot, name = word[1:].partition(".")
    if (dialect := find_dialect(prefix)) and dialect.types_moved_to:
        kind = "types" if word[0] == "!" else "attributes"
        written = name + (body or "") if dot else (body or "")[1:-1]
        meant = f"{word[0]}{dialect.types_moved_to}.{written}"
        message = f"{prefix} dialect has no {kind}, potentially meant {meant}"
        raise parser.error(message, parser.start + len(f"!{prefix}."))


def spell_opaque(word: str, body: str | None) -> str:
    """MLIR writes `!dialect<name>` as `!dialect.name`, wherever that can be read back."""
    if body and "." not in word and re.fullmatch(r"<[A-Za-z][\w.]*(<.*>)?>", body, re.ASCII | re.DOTALL):
        inner = body[1:-1]
        if _is_one_group(inner):
            return f"{word}.{inner}"
    return word + (body or "")


def _is_one_group(text: str) -> bool:
    """Whether the first `<` is closed only at the end, unlike in `a<b>, c<d>`."""
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]|\\.)*"|->|[<>]', text):
        depth += {"<": 1, ">": -1}.get(token[0], 0)
        if not depth:
            return token.end() == len(text)
    return True


def is_short_form(body: str) -> bool:
    """Whether `!dialect<body>` is another spelling of `!dialect.body`."""
    return body.count("<") < 20 and re.fullmatch(r"<\s*[A-Za-z]\w*(<.*>)?\s*>", body) is not None


def parse_short_form(parser: Parser, symbol: str, dialect: str, body: str) -> Term:
    source = Source(parser.source.name, to_bytes(f"{dialect}.{body[1:-1].strip()}"))
    try:
        term: Term = Parser(source, parser.allow_unregistered_dialects).run(symbol, 0, len(source.text))
    except Diagnostic as error:
        raise parser.error(error.message) from None
    return term
