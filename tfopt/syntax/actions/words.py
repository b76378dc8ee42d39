"""Strings, symbols and numbers."""

import re
from typing import NamedTuple

from tfopt.ir import FloatType, IndexType, IntegerType
from tfopt.ir.term import from_bytes
from tfopt.syntax.parser import Parser

MAX_NUMBER_LENGTH = 2000

_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\", '"': '"'}


class Number(NamedTuple):
    """A literal whose type comes later: an integer, a float, `true` or `false`."""

    text: str
    offset: int

    @property
    def is_boolean(self) -> bool:
        return self.text in ("true", "false")

    @property
    def is_float(self) -> bool:
        return "." in self.text

    @property
    def is_hex(self) -> bool:
        return "x" in self.text


def number(parser: Parser, *words: str) -> Number:
    return Number(_checked(parser, "".join(words)), parser.start)


def boolean(parser: Parser, word: str) -> Number:
    return Number(word, parser.start)


def _checked(parser: Parser, text: str) -> str:
    if len(text) > MAX_NUMBER_LENGTH:
        raise parser.error(f"number is longer than the limit of {MAX_NUMBER_LENGTH} characters")
    return text


def to_count(parser: Parser, text: str, what: str, bits: int = 63) -> int:
    """Read digits that must fit in so many bits."""
    value = int(_checked(parser, text), 16 if "x" in text else 10)
    if value >> bits:
        raise parser.error(f"invalid {what}: {text} is too large")
    return value


def to_integer(parser: Parser, literal: Number, type: IntegerType, where: str = "attribute") -> int:
    """Read a literal as a value of `type`. A signless type takes both the signed and the unsigned range."""
    if literal.is_boolean:
        if type.width != 1:
            raise parser.error("expected i1 type for 'true' or 'false' values", literal.offset)
        return int(literal.text == "true")
    if literal.is_float:
        raise parser.error(f"floating point value not valid for specified type '{type}'", literal.offset)
    value = int(literal.text, 16 if literal.is_hex else 10)
    if literal.text[0] == "-" and type.sign == "u":
        raise parser.error("negative integer literal not valid for unsigned integer type", literal.offset)
    needs_sign_bit = value < 0 or type.sign == "s" or isinstance(type, IndexType)
    if value and (~value if value < 0 else value).bit_length() + needs_sign_bit > type.width:
        raise parser.error(f"integer constant out of range for {where}", literal.offset)
    return value


def to_float_bits(parser: Parser, literal: Number, type: FloatType) -> int:
    """Read a literal as the bits of a float. A decimal one is rounded to a double first, as in MLIR."""
    if literal.is_float:
        return type.format.to_bits(float(literal.text))
    if literal.is_boolean:
        raise parser.error("expected i1 type for 'true' or 'false' values", literal.offset)
    if not literal.is_hex:
        error = parser.error("unexpected decimal integer literal for a floating point value", literal.offset)
        raise error.note((parser.source, literal.offset), "add a trailing dot to make the literal a float")
    if literal.text[0] == "-":
        raise parser.error("hexadecimal float literal should not have a leading minus", literal.offset)
    bits = int(literal.text, 16)
    if bits >> type.width:
        raise parser.error("hexadecimal float constant out of range for type", literal.offset)
    return bits


def to_bits(parser: Parser, literal: Number, type: IntegerType | FloatType) -> int:
    """Read one element of an array or a constant."""
    if isinstance(type, FloatType):
        return to_float_bits(parser, literal, type)
    return to_integer(parser, literal, type, "type")


def string(parser: Parser, token: str) -> str:
    return unquote(parser, token, parser.start)


def unquote(parser: Parser, token: str, offset: int) -> str:
    def unescape(match: re.Match[str]) -> str:
        if not match[1]:
            raise parser.error("unknown escape in string literal", offset + 1 + match.start())
        return _ESCAPES.get(match[1]) or chr(int(match[1], 16))

    text = token[1:-1]
    if "\\" in text:
        text = re.sub(r'\\([0-9a-fA-F]{2}|[nt\\"]|)', unescape, text)
    return text if text.isascii() else from_bytes(text.encode("latin-1"))


def symbol(parser: Parser, token: str) -> str:
    return unquote(parser, token[1:], parser.start + 1) if token[1] == '"' else token[1:]
