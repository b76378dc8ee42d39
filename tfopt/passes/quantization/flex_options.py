"""The options of a Flex op."""

from flatbuffers import flexbuffers


class _Bytes(str):
    """Any bytes as a string of a flexbuffer, whose builder would insist on text."""

    def encode(self, encoding: str = "", errors: str = "") -> bytes:
        return super().encode("latin-1")


def flex_options(op: bytes, node_def: bytes) -> bytes:
    builder = flexbuffers.Builder()
    with builder.Vector():
        for each in (op, node_def):
            builder.String(_Bytes(each, "latin-1"))
    return bytes(builder.Finish())
