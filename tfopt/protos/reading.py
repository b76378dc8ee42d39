"""Read a message from a file in binary or text form, or say what is wrong with the file."""

import codecs
import re
from typing import Any

from google.protobuf.message import DecodeError

from tfopt import files
from tfopt.protos import wire
from tfopt.protos.schema import Message
from tfopt.protos.status import StatusError
from tfopt.protos.text import TextError, parse_text

MAX_BINARY_BYTES = (2 << 30) - 1
CHUNKED = "a protocol buffer in chunks (.cpb), as of a model over 2 GB, which tfopt cannot read"

_SNIFFED_BYTES = 4096
_CONTROL_BYTE = re.compile(rb"[\0-\x08\x0e-\x1f]")
_MLIR = re.compile(rb"\s*(//|module\b|func\.func\b|\"builtin\.module\"|#\w+ = )")
_ONNX = re.compile(
    rb"\x08[\x01-\x20]([\x1a\x22\x28\x32\x3a\x42]|\x12[\0-\x40]([ -~]{2}|[\x1a\x22\x28\x32\x3a]))"
)
_SAVED_MODEL = re.compile(
    rb"\x08\x01\x12[\x80-\xff]*[\0-\x7f][\x0a\x12]|(?>(?:\s|#[^\n]*)*)(saved_model_schema_version|meta_graphs)\b"
)
_CHECKPOINT_INDEX_END = bytes.fromhex("57fb808b247547db")
_MAGIC = {
    b"\x89HDF\r\n\x1a\n": "an HDF5 file, such as a Keras .h5 model",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"\x83\xaf\x70\xd1\x0d\x88\x4a\x3f": CHUNKED,
    b"ML\xefR": "MLIR bytecode",
    b"version https://git-lfs": "a Git LFS pointer; fetch the real file with `git lfs pull`",
}


class UnreadableProto(StatusError):
    """A file does not hold the message that it should. The text names the file and the cause."""


def read_message(path: str, message: Message) -> Message:
    """Fill an empty message from a file, or from stdin for `-`, and return it."""
    return parse_message(files.read_bytes(path), message, files.shown_name(path))


def parse_message(data: bytes, message: Message, name: str) -> Message:
    """Likewise from bytes, which came from the file `name`."""
    kind = message.DESCRIPTOR.name
    if other := CHUNKED if name.lower().endswith(".cpb") else foreign_format(data):
        raise UnreadableProto(f"'{name}' is not a {kind}: it is {other}")
    if kind == "GraphDef" and is_saved_model(data):
        raise UnreadableProto(f"'{name}' is not a {kind}: it is the main file of a SavedModel")
    if not is_text(data):
        return _parse_binary(data, message, name)
    try:
        return _parse_text(data, message, name)
    except UnreadableProto:
        if _decodes(data, message) and message.ListFields() and _CONTROL_BYTE.search(data):
            return message  # binary after all, and it starts with long names
        raise


def is_text(data: bytes) -> bool:
    """Whether a file looks like text."""
    return not _CONTROL_BYTE.search(data[:_SNIFFED_BYTES])


def is_saved_model(data: bytes) -> bool:
    """Whether a file starts as `saved_model.pb` or `saved_model.pbtxt` does."""
    return bool(_SAVED_MODEL.match(data[:_SNIFFED_BYTES].removeprefix(codecs.BOM_UTF8)))


def foreign_format(data: bytes) -> str | None:
    """What a file is, in words that can follow "it is", if it has a format that is taken for ours."""
    if data.startswith(b"PK\x03\x04"):
        is_keras = b"config.json" in data[:_SNIFFED_BYTES] or b"model.weights.h5" in data[-_SNIFFED_BYTES:]
        return "a .keras archive" if is_keras else "a zip archive"
    if data[4:8] == b"TFL3":
        return "a TFLite model"
    if _ONNX.match(data) and not is_saved_model(data) and not data.startswith(b"\x08\x01"):
        return "an ONNX model"
    if data.endswith(_CHECKPOINT_INDEX_END):
        return "the index of a checkpoint"
    return next((what for magic, what in _MAGIC.items() if data.startswith(magic)), None)


def _parse_text(data: bytes, message: Message, name: str) -> Message:
    kind = message.DESCRIPTOR.name
    try:
        return parse_text(files.decode(data if b"\n" in data else data.replace(b"\r", b"\n"), name), message)
    except TextError as error:
        if _MLIR.match(data.removeprefix(codecs.BOM_UTF8)):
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
