"""CRC-32C, which guards every part of a checkpoint."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_POLYNOMIAL = 0x82F63B78
_ALL = 0xFFFFFFFF
_MASK_DELTA = 0xA282EAD8
_LANE = 256
_BATCH = _LANE << 12


def masked_crc(data: bytes) -> int:
    """The checksum as it is stored: rotated and offset, so that data may contain checksums."""
    crc = _crc(data)
    return ((crc >> 15 | crc << 17) + _MASK_DELTA) & _ALL


def _crc(data: bytes) -> int:
    """A CRC is linear, so numpy can run many short lanes side by side, and one step then covers a lane."""
    state, done = _ALL, 0
    while len(data) - done >= 64 * _LANE:
        size = min(_BATCH, (len(data) - done) // _LANE * _LANE)
        lanes = np.frombuffer(data, np.uint8, size, done).reshape(-1, _LANE)
        first, second, third, fourth = _lane_tables()
        for lane in _advance(np.zeros(len(lanes), np.uint32), lanes).tolist():
            low = first[state & 0xFF] ^ second[state >> 8 & 0xFF]
            state = lane ^ low ^ third[state >> 16 & 0xFF] ^ fourth[state >> 24]
        done += size
    table = _byte_table().tolist()
    for byte in data[done:]:
        state = table[(state ^ byte) & 0xFF] ^ state >> 8
    return state ^ _ALL


def _advance(states: NDArray[np.uint32], lanes: NDArray[np.uint8]) -> NDArray[np.uint32]:
    table = _byte_table()
    for column in np.ascontiguousarray(lanes.T):
        states = table.take(states.astype(np.uint8) ^ column) ^ states >> np.uint32(8)
    return states


@cache
def _byte_table() -> NDArray[np.uint32]:
    table = np.arange(256, dtype=np.uint32)
    for _ in range(8):
        table = table >> np.uint32(1) ^ (table & np.uint32(1)) * np.uint32(_POLYNOMIAL)
    return table


@cache
def _lane_tables() -> list[list[int]]:
    """What each value of each byte of the state turns into over a lane of zeros."""
    zeros = np.zeros((256, _LANE), np.uint8)
    return [
        _advance(np.arange(256, dtype=np.uint32) << np.uint32(8 * byte), zeros).tolist() for byte in range(4)
    ]
