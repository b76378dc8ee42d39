"""What a node holds beyond its op, kept in the op's location."""

from collections.abc import Sequence
from typing import NamedTuple

from google.protobuf.message import DecodeError

from tfopt.dialects.tf.node_records import DEFINED_PORTS
from tfopt.ir import (
    UNIT,
    ArrayAttr,
    Attribute,
    DictAttr,
    FusedLoc,
    IntegerAttr,
    Location,
    NameLoc,
    StringAttr,
    Where,
    fuse,
)
from tfopt.protos.attrs import set_value
from tfopt.protos.schema import Message, new
from tfopt.protos.status import StatusError

_LARGE_BYTES = 256
_LAST = 1 << 30


class Record(NamedTuple):
    name: str
    position: int
    """Among the nodes of the file."""
    node: Message
    """Without its name and its large constants. It has inputs only if `inputs` is not None."""
    inputs: Sequence[str] | None
    """The inputs as the writer would spell them, if it would not write the node's own."""
    ports: Sequence[str] | None
    """Inside a function, the names of the outputs of an op that has no definition."""


def record_location(
    proto: Message,
    position: int,
    shown: DictAttr,
    inputs: Sequence[str],
    ports: Sequence[str] | None,
    is_declared: bool = False,
) -> Location:
    """`shown` are the attributes of the op. A large one that comes back exactly is not kept twice."""
    node = new("NodeDef")
    node.CopyFrom(proto)
    node.ClearField("name")
    fields: dict[str, Attribute] = {"position": IntegerAttr(position)}
    repeats_a_branch_input = node.op.endswith(("If", "Case")) and len(set(inputs)) < len(inputs)
    if list(node.input) == list(inputs) and not repeats_a_branch_input:
        node.ClearField("input")
    else:
        fields["inputs"] = ArrayAttr.of_strings(inputs)
    if ports:
        fields["ports"] = ArrayAttr.of_strings(ports)
        fields |= {DEFINED_PORTS: UNIT} if is_declared else {}
    for key in [key for key in node.attr if key in shown and node.attr[key].HasField("tensor")]:
        if len(data := node.attr[key].SerializeToString()) > _LARGE_BYTES:
            again = new("AttrValue")
            set_value(again, shown[key], key)
            if again.SerializeToString() == data:
                del node.attr[key]
    return fuse([NameLoc(proto.name)], DictAttr({**fields, "node": packed(node)}))


def record_in(where: Where) -> Record | None:
    match where:
        case FusedLoc([NameLoc(name)], DictAttr() as fields) if "node" in fields:
            position = fields.get("position")
            return Record(
                name,
                position.value if isinstance(position, IntegerAttr) else 0,
                unpacked(fields["node"], "NodeDef"),
                strings_in(fields.get("inputs")),
                strings_in(fields.get("ports")),
            )
    return None


def recorded_name(where: Where) -> str | None:
    """The name in the record, without the cost of reading the rest."""
    match where:
        case FusedLoc([NameLoc(name)], DictAttr() as fields) if "node" in fields:
            return name
    return None


def renamed(where: Where, name: str) -> Location:
    """The location for an op that is to be written under `name`, with its old record if it has one."""
    if isinstance(where, FusedLoc) and recorded_name(where) is not None:
        return fuse([NameLoc(name)], where.metadata)
    return fuse([NameLoc(name)], DictAttr({"position": IntegerAttr(_LAST), "node": StringAttr("")}))


def strings_in(attribute: Attribute | None) -> list[str] | None:
    if not isinstance(attribute, ArrayAttr):
        return None
    return [item.value for item in attribute if isinstance(item, StringAttr)]


def packed(message: Message) -> StringAttr:
    return StringAttr(message.SerializeToString(deterministic=True))


def unpacked(attribute: Attribute | None, kind: str) -> Message:
    """An absent attribute is an empty message."""
    message = new(kind)
    try:
        message.ParseFromString(attribute.data if isinstance(attribute, StringAttr) else b"")
    except (DecodeError, UnicodeDecodeError):
        raise StatusError(f"A {kind} that tfopt stored in this file has been damaged") from None
    return message
