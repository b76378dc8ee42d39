"""The parts of protobuf's binary encoding that other formats borrow."""

VARINT, FIXED64, SIZED, FIXED32 = 0, 1, 2, 5


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    """The number at an offset, and the offset after it.

    Raises IndexError if the data ends first, and ValueError if the number does not.
    """
    number = 0
    for shift in range(0, 70, 7):
        byte = data[at]
        at += 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number, at
    raise ValueError("a varint has more than ten bytes")


def varint(number: int) -> bytes:
    data = bytearray()
    while number >= 0x80:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*data, number])


def sized_field(number: int, payload: bytes) -> bytes:
    """A string, a message or a packed list, with its tag."""
    return varint(number << 3 | SIZED) + varint(len(payload)) + payload
