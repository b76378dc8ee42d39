"""Read a message from a file in binary or text form, or say what is wrong with the file."""

import re
from typing import Any

from google.protobuf.message import DecodeError

from tfopt import files
from tfopt.protos import wire
from tfopt.protos.formats import CONTROL_BYTE, InputFile
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError
from tfopt.protos.text import TextError, parse_text

MAX_BINARY_BYTES = (2 << 30) - 1


class UnreadableProto(StatusError):
    """A file does not hold the message that it should. The text names the file and the cause."""


def read_message(path: str, message: Message) -> Message:
    """Fill an empty message from a file, or from stdin for `-`, and return it."""
    return parse_message(InputFile.read(path), message)


def parse_message(file: InputFile, message: Message) -> Message:
    kind = message.DESCRIPTOR.name
    if file.foreign_format:
        raise UnreadableProto(f"'{file.name}' is not a {kind}: it is {file.foreign_format}")
    if kind == "GraphDef" and file.is_saved_model:
        raise UnreadableProto(f"'{file.name}' is not a {kind}: it is the main file of a SavedModel")
    data = file.contents()
    if not file.is_text:
        return _parse_binary(data, message, file.name)
    try:
        return _parse_text(file, message)
    except UnreadableProto:
        if _decodes(data, message) and message.ListFields() and re.search(CONTROL_BYTE, data):
            return message  # binary after all, and it starts with long names
        raise


def _parse_text(file: InputFile, message: Message) -> Message:
    kind, name, data = message.DESCRIPTOR.name, file.name, file.contents()
    try:
        return parse_text(files.decode(data if b"\n" in data else data.replace(b"\r", b"\n"), name), message)
    except TextError as error:
        if file.is_mlir:
            raise UnreadableProto(f"'{name}' is not a {kind}: it is MLIR text") from None
        place = f"{name}:{error.line}:{error.column}" if error.line else name
        is_cut_short = error.line >= data.rstrip().count(b"\n") + 1 and data.count(b"{") > data.count(b"}")
        hint = " (the file seems to be truncated)" if is_cut_short else ""
        raise UnreadableProto(f"{place}: not a valid text {kind}: {error}{hint}") from None
    except files.NotUtf8 as error:
        raise UnreadableProto(str(error)) from None


def _decodes(data: bytes, message: Message) -> bool:
    try:
        message.ParseFromString(data)
    except (DecodeError, UnicodeDecodeError):
        return False
    return True


def _parse_binary(data: bytes, message: Message, name: str) -> Message:
    kind = message.DESCRIPTOR.name
    if len(data) > MAX_BINARY_BYTES:
        raise UnreadableProto(f"'{name}' is larger than protobuf's limit of {MAX_BINARY_BYTES:,} bytes")
    if not _decodes(data, message):
        raise UnreadableProto(f"'{name}' is {_damage(data, message.DESCRIPTOR)}")
    if not message.ListFields() and not _starts_with_known_field(data, message.DESCRIPTOR):
        raise UnreadableProto(f"'{name}' is not a {kind}: it is a protocol buffer of another kind")
    return message


def _starts_with_known_field(data: bytes, descriptor: Any) -> bool:
    field = descriptor.fields_by_number.get(data[0] >> 3)
    is_sized = field is not None and field.cpp_type in (field.CPPTYPE_MESSAGE, field.CPPTYPE_STRING)
    return field is not None and data[0] & 7 == (wire.SIZED if is_sized else wire.VARINT)


def _damage(data: bytes, descriptor: Any) -> str:
    """Why a binary message does not decode, going by its outermost fields."""
    kind, at = descriptor.name, 0
    if not _starts_with_known_field(data, descriptor):
        return f"corrupt, or not a {kind}: it does not start like a binary one, and is not UTF-8 text"
    try:
        while at < len(data):
            start = at
            at = wire.skip_field(data, at)
    except IndexError:
        return f"truncated: the {kind} stops after {len(data):,} bytes, in the middle of a field"
    except ValueError:
        return f"corrupt: the {kind} has no valid field at byte {start:,}"
    if at > len(data):
        return f"truncated: it has {len(data):,} bytes, but the {kind} needs at least {at:,}"
    return f"corrupt: a part of the {kind} cannot be decoded"
