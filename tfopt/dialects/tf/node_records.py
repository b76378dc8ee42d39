"""What passes may ask of the record that an op of a model keeps in its location."""

from tfopt.dialects.tf.node_names import outside_calls
from tfopt.ir import NO_ATTRIBUTES, ArrayAttr, DictAttr, FusedLoc, StringAttr, Where

DEFINED_PORTS = "defined"
"""In a record: its `ports` are those of an OpDef that the model declares."""


def _fields(where: Where) -> DictAttr:
    match outside_calls(where):
        case FusedLoc(_, DictAttr() as fields):
            return fields
    return NO_ATTRIBUTES


def recorded_op(where: Where) -> str:
    """The `op` field of the node; empty if there is no record, or it is damaged."""
    from google.protobuf.message import DecodeError

    from tfopt.protos.schema import new

    stored, node = _fields(where).get("node"), new("NodeDef")
    try:
        node.ParseFromString(stored.data if isinstance(stored, StringAttr) else b"")
    except (DecodeError, UnicodeDecodeError):
        return ""
    return str(node.op)


def guessed_ports(where: Where) -> list[str]:
    """Inside a function, an op without a definition has the outputs that users name, in order of mention."""
    fields = _fields(where)
    ports = None if DEFINED_PORTS in fields else fields.get("ports")
    return (
        [port.value for port in ports if isinstance(port, StringAttr)] if isinstance(ports, ArrayAttr) else []
    )
