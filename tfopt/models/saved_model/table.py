"""The sorted table of keys and values that is the index of a checkpoint."""

import struct
from collections.abc import Iterator

import cramjam
import google_crc32c

from tfopt.protos import wire

_FOOTER_BYTES = 48
_MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")
_UNCOMPRESSED, _SNAPPY = 0, 1
_MASK_DELTA = 0xA282EAD8


class Damage(Exception):
    """Says what is wrong, in words that follow the name of the file."""


def masked_crc(data: bytes) -> int:
    """The CRC-32C as a checkpoint stores it: rotated and offset, so that data may contain checksums."""
    crc: int = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + _MASK_DELTA) & 0xFFFFFFFF


def table_entries(table: bytes) -> Iterator[tuple[bytes, bytes]]:
    if len(table) < _FOOTER_BYTES or not table.endswith(_MAGIC):
        raise Damage("is truncated, or is not an index")
    footer = table[-_FOOTER_BYTES:]
    at = wire.read_varint(footer, wire.read_varint(footer, 0)[1])[1]  # past the handle of the meta-index
    for _, handle in _block_entries(_block(table, footer[at:])):
        yield from _block_entries(_block(table, handle))


def _block(table: bytes, handle: bytes) -> bytes:
    """A block is followed by a byte that says how it is compressed, and by a checksum of both."""
    offset, at = wire.read_varint(handle, 0)
    end = offset + wire.read_varint(handle, at)[0]
    checksum = struct.unpack_from("<I", table, end + 1)[0] if end < len(table) else None
    if masked_crc(table[offset : end + 1]) != checksum:
        raise Damage("is corrupt: a block fails its checksum")
    if table[end] == _UNCOMPRESSED:
        return table[offset:end]
    if table[end] != _SNAPPY:
        raise Damage(f"uses compression type {table[end]}, and only snappy is supported")
    try:
        return bytes(cramjam.snappy.decompress_raw(table[offset:end]))
    except cramjam.DecompressionError:
        raise Damage("is corrupt: a block cannot be decompressed") from None


def _block_entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    (restarts,) = struct.unpack_from("<I", block, -4)
    key, at = b"", 0
    while at < len(block) - 4 * (restarts + 1):
        shared, at = wire.read_varint(block, at)
        unshared, at = wire.read_varint(block, at)
        size, at = wire.read_varint(block, at)
        key = key[:shared] + block[at : at + unshared]
        at += unshared + size
        yield key, block[at - size : at]
