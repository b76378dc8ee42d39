"""Read tensors from a checkpoint: a sorted table in `PREFIX.index`, and shards that hold the data."""

import os
import struct

import numpy as np
from google.protobuf.message import DecodeError

from tfopt import files
from tfopt.ir import STRING, Attribute, DenseAttr, DenseStringAttr, FloatType, TensorType
from tfopt.ir.elements import byte_width
from tfopt.ir.term import from_bytes
from tfopt.models.saved_model.table import Damage, masked_crc, table_entries
from tfopt.protos.dtypes import element_type, set_shape, shape_of
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError
from tfopt.protos.tensors import MAX_PADDED_BYTES, split_strings, tensor_type, to_constant

Part = list[tuple[int, int]]
"""The start and the length of a slice along each axis. A length of -1 is the whole axis."""

_CHECKSUM_BYTES = 4


class Checkpoint:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        try:
            self._entries = dict(table_entries(files.read_bytes(f"{prefix}.index")))
            header = new("BundleHeaderProto", "saved_model").FromString(self._entries[b""])
        except Damage as error:
            raise self._damaged(str(error)) from None
        except (IndexError, KeyError, ValueError, struct.error, DecodeError):
            raise self._damaged("is corrupt") from None
        if header.endianness:
            raise StatusError(
                f"The checkpoint '{prefix}' is big-endian, which is not supported", "UNIMPLEMENTED"
            )
        self._shard_count: int = header.num_shards

    def names(self) -> list[str]:
        """Those of the whole tensors."""
        return [from_bytes(key) for key in self._entries if key and not key.startswith(b"\0")]

    def read(self, name: bytes, part: bytes = b"") -> Attribute:
        """A whole tensor, or the part that RestoreV2 spells as in `10 4 0,5:-`."""
        entry = self._entry(name, name)
        if not entry.slices and not part.strip():
            return self._constant(entry, shape_of(entry.shape), self._data(entry, name))
        shape = self._shape(entry)
        wanted = self._assemble(entry, name, shape)[_index(_parse_part(part, shape, name))]
        if element_type(entry.dtype) is STRING:
            return DenseStringAttr(TensorType(wanted.shape[:-1], STRING), wanted.ravel().tolist())
        return self._constant(entry, wanted.shape[:-1], wanted.tobytes())

    def _assemble(self, entry: Message, name: bytes, shape: tuple[int, ...]) -> np.ndarray:
        """The whole tensor, with an extra axis for the items that make up an element."""
        parts = [
            [(axis.start, axis.length if axis.HasField("length") else -1) for axis in part.extent]
            for part in entry.slices
        ]
        stored = [(part, self._entry(_slice_key(name, part), name)) for part in parts] or [([], entry)]
        try:
            arrays = [(part, self._items(each, name), self._shape(each)) for part, each in stored]
            arrays_by_part = [(part, array.reshape(*size, -1)) for part, array, size in arrays if array.size]
            width, item = arrays_by_part[0][1].shape[-1], arrays_by_part[0][1].dtype
            if np.prod([*shape, width, item.itemsize], dtype=float) > MAX_PADDED_BYTES:
                raise StatusError(
                    f"The tensor {_shown(name)} is larger than the limit of {MAX_PADDED_BYTES:,} bytes"
                )
            whole = np.full((*shape, width), b"" if item.hasobject else 0, item)
            for part, array in arrays_by_part:
                whole[_index(part)] = array
        except (ValueError, IndexError):
            raise self._damaged(f"is corrupt: the slices of {_shown(name)} do not fit its shape") from None
        return whole

    def _items(self, entry: Message, name: bytes) -> np.ndarray:
        """The strings of an entry, or else its bytes."""
        data = self._data(entry, name)
        if element_type(entry.dtype) is STRING:
            return np.array(self._strings(entry, data), object)
        return np.frombuffer(data, np.uint8)

    def _strings(self, entry: Message, data: bytes) -> list[bytes]:
        return split_strings(data, TensorType(self._shape(entry), STRING).size or 0, _CHECKSUM_BYTES)

    def _shard_path(self, shard: int) -> str:
        return f"{self._prefix}.data-{shard:05}-of-{self._shard_count:05}"

    def _shape(self, entry: Message) -> tuple[int, ...]:
        return tensor_type(new("TensorProto", dtype=entry.dtype, tensor_shape=entry.shape)).static_shape or ()

    def _entry(self, key: bytes, name: bytes) -> Message:
        if not key or key not in self._entries:
            raise StatusError(f"Key {_shown(name)} not found in the checkpoint '{self._prefix}'", "NOT_FOUND")
        try:
            return new("BundleEntryProto", "saved_model").FromString(self._entries[key])
        except DecodeError:
            raise self._damaged(f"is corrupt: the entry for {_shown(name)} cannot be decoded") from None

    def _data(self, entry: Message, name: bytes) -> bytes:
        path = self._shard_path(entry.shard_id)
        if not os.path.isfile(path):
            raise StatusError(f"The checkpoint shard '{path}' is missing", "NOT_FOUND")
        if min(entry.offset, entry.size) < 0 or entry.offset + entry.size > os.path.getsize(path):
            raise StatusError(
                f"The checkpoint shard '{path}' is truncated: {_shown(name)} is not all there", "DATA_LOSS"
            )
        with open(path, "rb") as shard:
            shard.seek(entry.offset)
            data = shard.read(entry.size)
        if masked_crc(self._checksummed(entry, data)) != entry.crc32c:
            raise StatusError(
                f"The checkpoint shard '{path}' is corrupt: {_shown(name)} fails its checksum", "DATA_LOSS"
            )
        return data

    def _checksummed(self, entry: Message, data: bytes) -> bytes:
        """The bytes that an entry's checksum covers. For strings, it sees lengths as 32-bit numbers."""
        if element_type(entry.dtype).is_tf("variant"):
            raise StatusError(
                "A variable that holds a variant cannot be read from a checkpoint", "UNIMPLEMENTED"
            )
        if element_type(entry.dtype) is not STRING:
            return data
        lengths = [len(string) for string in self._strings(entry, data)]
        return struct.pack(f"<{len(lengths)}I", *lengths) + data[len(data) - sum(lengths) - _CHECKSUM_BYTES :]

    def _constant(self, entry: Message, shape: tuple[int | None, ...] | None, data: bytes) -> Attribute:
        tensor = new("TensorProto", dtype=entry.dtype)
        set_shape(tensor.tensor_shape, shape)
        type = tensor_type(tensor)
        if type.element is STRING:
            return DenseStringAttr(type, self._strings(entry, data))
        if isinstance(type.element, FloatType) and len(data) == (type.size or 0) * byte_width(type.element):
            return DenseAttr(type, data)  # with no copy
        tensor.tensor_content = data
        return to_constant(tensor)

    def _damaged(self, how: str) -> StatusError:
        return StatusError(f"The checkpoint index '{self._prefix}.index' {how}", "DATA_LOSS")


def _shown(name: bytes) -> str:
    return f"'{name.decode(errors='replace')}'"


# Slices


def _parse_part(text: bytes, shape: tuple[int, ...], name: bytes) -> Part:
    if not text.strip():
        return []
    *sizes, axes = text.split()
    try:
        pairs = [(b"0", b"-1") if axis == b"-" else axis.split(b",") for axis in axes.split(b":")]
        part = [(int(start), int(length)) for start, length in pairs]
        fits = all(
            0 <= start <= size - max(length, 0) for (start, length), size in zip(part, shape, strict=True)
        )
        if fits and tuple(map(int, sizes)) == shape:
            return part
    except ValueError:
        pass
    raise StatusError(f"The slice {_shown(text)} does not fit the checkpoint's {_shown(name)}")


def _index(part: Part) -> tuple[slice, ...]:
    return tuple(slice(None) if length < 0 else slice(start, start + length) for start, length in part)


def _slice_key(name: bytes, part: Part) -> bytes:
    """The key of a slice's entry, in an encoding that sorts as its parts do."""
    escaped = b"".join({0: b"\0\xff", 0xFF: b"\xff\0"}.get(byte, bytes([byte])) for byte in name)
    rank = bytes([1, len(part)]) if part else b"\0"
    return b"".join([b"\0", escaped, b"\0\1", rank, *(_sortable(number) for axis in part for number in axis)])


def _sortable(number: int) -> bytes:
    """Big-endian, with one leading bit flipped for each byte that it takes."""
    size = (~number if number < 0 else number).bit_length() // 7 + 1
    return ((number ^ ((1 << size) - 1) << 7 * size) & (1 << 8 * size) - 1).to_bytes(size, "big")
