"""Protobuf's text form. We write it ourselves, as the Python runtime spells floats unlike the C++ one."""

import math
import re
import struct
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from tfopt.errors import Error
from tfopt.protos.schema import Message, pool

_ESCAPES = [chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}" for byte in range(256)]
for _character, _letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True):
    _ESCAPES[ord(_character)] = f"\\{_letter}"

_RESPELLED = {r"\\": r"\\", r"\?": "?", r"\X": r"\x"}
_LONGEST_MESSAGE = 200


class TextError(Error):
    """A text proto is malformed at `line` and `column`, which count from 1, or are 0 if unknown."""

    def __init__(self, message: str, line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


def parse_text(text: str, message: Message) -> Message:
    """Fill an empty message, and return it."""
    from google.protobuf import text_format

    try:
        return text_format.Parse(_with_python_escapes(text), message, descriptor_pool=pool())
    except text_format.ParseError as error:
        reason = re.sub(r"^(\d+:\d+ : )?('.*': )?", "", str(error), flags=re.S)[:_LONGEST_MESSAGE]
        if unknown := re.fullmatch(r"Type (\S+) not found in descriptor pool", reason):
            reason = f"an Any field spells out a {unknown[1]}, which tfopt can read only in binary form"
        raise TextError(reason, error.GetLine() or 0, error.GetColumn() or 0) from None
    except RecursionError:
        raise TextError("messages are nested too deeply") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise TextError(str(error)[:_LONGEST_MESSAGE]) from None


def _with_python_escapes(text: str) -> str:
    """Respell the two escapes that the C++ runtime knows and the Python one does not."""
    if "\\?" not in text and "\\X" not in text:
        return text
    return re.sub(r"\\[\\?X]", lambda escape: _RESPELLED[escape[0]], text)


def to_text(message: Message) -> str:
    """The usual form, one field a line. Unknown fields have no text: see `has_unknown_fields`."""
    return "".join(text_lines(message))


def to_one_line(message: Message) -> str:
    return " ".join([line.strip() for line in text_lines(message)])


def has_unknown_fields(message: Message) -> bool:
    """Whether the message, at any depth, holds fields that the schema lacks."""
    known = type(message)()
    known.CopyFrom(message)
    known.DiscardUnknownFields()
    return bool(known.ByteSize() != message.ByteSize())


def text_lines(message: Message, indent: str = "") -> Iterator[str]:
    for field, value in message.ListFields():
        if field.message_type and field.message_type.GetOptions().map_entry:
            yield from _map_lines(field, value, indent)
        else:
            for item in value if _is_repeated(field) else [value]:
                yield from _field_lines(field, item, indent)


def _is_repeated(field: Any) -> bool:
    return bool(field.is_repeated if hasattr(field, "is_repeated") else field.label == field.LABEL_REPEATED)


def _map_lines(field: Any, entries: Any, indent: str) -> Iterator[str]:
    key_field, value_field = field.message_type.fields
    for key in sorted(entries):
        yield f"{indent}{field.name} {{\n"
        yield from _field_lines(key_field, key, indent + "  ")
        yield from _field_lines(value_field, entries[key], indent + "  ")
        yield f"{indent}}}\n"


def _field_lines(field: Any, value: Any, indent: str) -> Iterator[str]:
    if field.message_type:
        yield f"{indent}{field.name} {{\n"
        yield from text_lines(value, indent + "  ")
        yield f"{indent}}}\n"
    else:
        yield f"{indent}{field.name}: {_speller(field)(value)}\n"


@cache
def _speller(field: Any) -> Callable[[Any], str]:
    match field.type:
        case FieldDescriptor.TYPE_STRING | FieldDescriptor.TYPE_BYTES:
            return _spell_string
        case FieldDescriptor.TYPE_FLOAT:
            return _spell_float
        case FieldDescriptor.TYPE_DOUBLE:
            return _spell_double
        case FieldDescriptor.TYPE_BOOL:
            return lambda value: "true" if value else "false"
        case FieldDescriptor.TYPE_ENUM:
            names = {value.number: value.name for value in field.enum_type.values}
            return lambda number: names.get(number, str(number))
    return str


def _spell_string(value: str | bytes) -> str:
    data = value.encode() if isinstance(value, str) else value
    return f'"{data.decode("latin-1").translate(_ESCAPES)}"'


def _spell_float(value: float) -> str:
    short = f"{value:.6g}"
    is_exact = not math.isfinite(value) or struct.unpack("f", struct.pack("f", float(short)))[0] == value
    return short if is_exact else f"{value:.9g}"


def _spell_double(value: float) -> str:
    short = f"{value:.15g}"
    return short if float(short) == value else f"{value:.17g}"
