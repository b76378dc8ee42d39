"""Attributes other than constants, affine maps and locations."""

import re

from tfopt.errors import Error
from tfopt.ir import (
    F64,
    I1,
    I64,
    INDEX,
    NONE,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictAttr,
    FloatAttr,
    FloatType,
    FuncAttr,
    IntegerAttr,
    IntegerType,
    OpaqueAttr,
    ShapeAttr,
    StringAttr,
    SymbolRefAttr,
    Type,
    TypeAttr,
    bool_attr,
    report,
)
from tfopt.ir.attributes import DistinctAttr
from tfopt.ir.term import Term
from tfopt.opdefs import find_dialect
from tfopt.opdefs.structures import read_defined
from tfopt.syntax.actions.types import (
    is_short_form,
    parse_short_form,
    refuse_old_spelling,
    spell_opaque,
    to_shape,
)
from tfopt.syntax.actions.words import Number, to_bits, to_count, to_float_bits, to_integer
from tfopt.syntax.parser import Parser

_Entry = tuple[str, Attribute, int]


def number_attribute(parser: Parser, literal: Number, type: Type | None) -> Attribute:
    type = type or (F64 if literal.is_float else I64)
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(to_float_bits(parser, literal, type), type)
    if not isinstance(type, IntegerType):
        kind = "floating point value" if literal.is_float else "integer literal"
        raise parser.error(f"{kind} not valid for specified type '{type}'")
    return IntegerAttr(to_integer(parser, literal, type), type)


def boolean_attribute(parser: Parser, literal: Number) -> Attribute:
    return bool_attr(literal.text == "true")


def string_attribute(parser: Parser, text: str, type: Type | None) -> Attribute:
    return StringAttr(text, None if type is NONE else type)


def type_attribute(parser: Parser, type: Type) -> Attribute:
    return TypeAttr(type)


def unit_attribute(parser: Parser) -> Attribute:
    return UNIT


def array_attribute(parser: Parser, *items: Attribute) -> Attribute:
    return ArrayAttr(items)


def symbol_attribute(parser: Parser, name: str, *nested: str) -> Attribute:
    return SymbolRefAttr(name, nested)


def dense_array_attribute(parser: Parser, type: Type, *literals: Number) -> Attribute:
    if not isinstance(type, IntegerType | FloatType) or type is INDEX:
        raise parser.error(f"expected integer or float type, got: '{type}'")
    if type is not I1 and type.width % 8:
        raise parser.error("element type bitwidth must be a multiple of 8")
    values = [to_bits(parser, literal, type) for literal in literals]
    return DenseArrayAttr(map(type.wrap, values) if isinstance(type, IntegerType) else values, type)


def distinct_attribute(parser: Parser, digits: str, value: Attribute | None) -> Attribute:
    value = UNIT if value is None else value
    found = parser.distinct.setdefault(to_count(parser, digits, "distinct ID", bits=64), DistinctAttr(value))
    if found.value is not value:
        raise parser.error(f"referenced attribute does not match previous definition: {found.value}")
    return found


def strided_attribute(
    parser: Parser, strides: list[Number | str] | None, offset: Number | str | None
) -> Attribute:
    def spell(stride: Number | str) -> str:
        return stride if isinstance(stride, str) else str(to_integer(parser, stride, INDEX))

    suffix = "" if offset is None or spell(offset) == "0" else f", offset: {spell(offset)}"
    return OpaqueAttr(f"strided<[{', '.join(map(spell, strides or ()))}]{suffix}>")


def shape_attribute(parser: Parser, sizes: str | None) -> Attribute:
    return ShapeAttr(to_shape(parser, sizes.split("x") if sizes else []))


def instantiated_symbol(parser: Parser, attribute: Attribute) -> SymbolRefAttr | None:
    if isinstance(attribute, SymbolRefAttr):
        return attribute if attribute.name else None
    if isinstance(attribute, StringAttr):
        if attribute.value:
            raise parser.error("expected empty string or symbol while parsing tf.func attribute")
        return None
    raise parser.error("expected symbol while parsing tf.func attribute")


def empty_instantiation(parser: Parser) -> None:
    report(parser.error("expected attribute value"))
    instantiated_symbol(parser, UNIT)


def instantiation(parser: Parser, attribute: Attribute) -> DictAttr:
    if not isinstance(attribute, DictAttr):
        raise parser.error("expected Dictionary attribute while parsing tf.func attribute")
    return attribute


def instantiation_attribute(parser: Parser, symbol: SymbolRefAttr | None, attributes: DictAttr) -> Attribute:
    return FuncAttr(symbol, attributes)


def dialect_attribute(parser: Parser, word: str, body: str | None, type: Type | None) -> Term:
    dialect, dot, _ = word[1:].partition(".")
    if not dot and not body:
        if type is not None:
            raise parser.error(f"expected no type after the alias '{word}'")
        return parser.aliases.use(word)
    refuse_old_spelling(parser, word, body)
    parser.check_dialect(dialect, f"attribute '{word}' created with unregistered dialect")
    if (own := parser.read_in_dialect("attribute", word)) is not None:
        return own
    if body and type is None and (owner := find_dialect(dialect)) and owner.attributes:
        try:
            if defined := read_defined(dialect, owner.attributes, word, body):
                return defined
        except Error as error:
            raise parser.error(str(error)) from None
    if word == "#tf_type" and body and type is None and is_short_form(body):
        return parse_short_form(parser, "attribute", word, body)
    if dialect == "tf_type" and body:
        body = re.sub(r'"(?:[^"\\]|\\.)*"|\s*([=,:])\s*|\s+', _respace, body)
    return OpaqueAttr(spell_opaque(word, body), None if type is NONE else type)


def _respace(match: re.Match[str]) -> str:
    """Space the parameters of TensorFlow's simpler attributes as TensorFlow does, leaving strings alone."""
    if match[1]:
        return ", " if match[1] == "," else f" {match[1]} "
    return " " if match[0].isspace() else match[0]


def entry(parser: Parser, name: str, value: Attribute | None) -> _Entry:
    if not name:
        raise parser.error("expected valid attribute name")
    return name, UNIT if value is None else value, parser.start


def dictionary(parser: Parser, *entries: _Entry) -> DictAttr:
    by_name: dict[str, Attribute] = {}
    for name, value, offset in entries:
        if name in by_name:
            raise parser.error(f"duplicate key '{name}' in dictionary attribute", offset)
        by_name[name] = value
    return DictAttr(by_name)
