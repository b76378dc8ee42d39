"""The sorted table of keys and values that is the index of a checkpoint."""

import struct
from collections.abc import Iterator

from tfopt.models.saved_model.crc import masked_crc
from tfopt.protos import wire

_FOOTER_BYTES = 48
_MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")


class Damage(Exception):
    """Says what is wrong, in words that follow the name of the file."""


def table_entries(table: bytes) -> Iterator[tuple[bytes, bytes]]:
    if len(table) < _FOOTER_BYTES or not table.endswith(_MAGIC):
        raise Damage("is truncated, or is not an index")
    footer = table[-_FOOTER_BYTES:]
    at = wire.read_varint(footer, wire.read_varint(footer, 0)[1])[1]  # past the handle of the meta-index
    for _, handle in _block_entries(table, footer[at:]):
        yield from _block_entries(table, handle)


def _block_entries(table: bytes, handle: bytes) -> Iterator[tuple[bytes, bytes]]:
    offset, at = wire.read_varint(handle, 0)
    end = offset + wire.read_varint(handle, at)[0]
    checksum = struct.unpack_from("<I", table, end + 1)[0] if end < len(table) else None
    if masked_crc(table[offset : end + 1]) != checksum:
        raise Damage("is corrupt: a block fails its checksum")
    if table[end]:
        raise Damage("is compressed, which is not supported")
    (restarts,) = struct.unpack_from("<I", table, end - 4)
    key, at = b"", offset
    while at < end - 4 * (restarts + 1):
        shared, at = wire.read_varint(table, at)
        unshared, at = wire.read_varint(table, at)
        size, at = wire.read_varint(table, at)
        key = key[:shared] + table[at : at + unshared]
        at += unshared + size
        yield key, table[at - size : at]
