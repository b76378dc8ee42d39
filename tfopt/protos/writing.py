"""The bytes of a file that holds a message."""

from tfopt.errors import Error
from tfopt.protos.schema import Message
from tfopt.protos.text import has_unknown_fields, to_text


def serialize(message: Message, *, as_text: bool = False) -> bytes:
    """Equal messages give equal bytes."""
    if not as_text:
        return bytes(message.SerializeToString(deterministic=True))
    if has_unknown_fields(message):
        raise Error("the model has fields that tfopt does not know, which text would lose; write a .pb file")
    return to_text(message).encode()
