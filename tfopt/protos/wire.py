"""The parts of protobuf's binary encoding that other formats borrow."""

VARINT = 0
FIXED64 = 1
SIZED = 2
FIXED32 = 5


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


def skip_field(data: bytes, at: int) -> int:
    """The offset after the field at `at`, which may lie past the end. It raises as `read_varint` does."""
    tag, at = read_varint(data, at)
    encoding = tag & 7
    if tag < 8 or encoding not in (VARINT, SIZED, FIXED32, FIXED64):
        raise ValueError("not a tag")
    if encoding in (FIXED32, FIXED64):
        return at + (4 if encoding == FIXED32 else 8)
    number, at = read_varint(data, at)
    return at + number if encoding == SIZED else at


def sized_payloads(data: bytes) -> list[bytes]:
    """The strings and nested messages of a message. There are none if the data is no message."""
    payloads, at = [], 0
    try:
        while at < len(data):
            tag, start = read_varint(data, at)
            at = skip_field(data, at)
            if tag & 7 == SIZED:
                payloads.append(data[read_varint(data, start)[1] : at])
    except (IndexError, ValueError):
        return []
    return payloads if at == len(data) else []
