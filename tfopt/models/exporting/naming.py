"""Names for nodes: taken from locations, and made legal."""

import re
from collections.abc import Iterator

from tfopt.dialects.node_names import name_in_location
from tfopt.ir import CallSiteLoc, FusedLoc, Location, NameLoc, Operation, fuse
from tfopt.ir.term import to_bytes

_ILLEGAL = re.compile(rb"\A[^A-Za-z0-9._]|[^A-Za-z0-9._/-]")


def legalize(name: str) -> str:
    return _ILLEGAL.sub(b".", to_bytes(name)).decode()


def normalize(name: str) -> str:
    """The form that a function's input or output may have: lower case, and starting with a letter."""
    return re.sub("^[^a-z]*", "", re.sub("[^a-z0-9]", "_", name.lower())) or "unknown"


def base_name(op: Operation) -> str:
    return legalize(name_in_location(op) or op.name)


def origins(location: Location, node: str) -> Iterator[tuple[str, str]]:
    """The nodes that a location says `node` was made from, each with its function's name, if any."""
    pending = [location]
    while pending:
        match _without_op_type(pending.pop()):
            case CallSiteLoc(callee) if isinstance(named := _without_op_type(callee), NameLoc):
                name, _, function = named.name.partition("@")
                if function or name != node:
                    yield name, function
            case FusedLoc(parts):
                pending += reversed(parts[:-1])


def _without_op_type(location: Location) -> Location:
    match location:
        case FusedLoc([NameLoc(name), *rest]) if name.endswith(":"):
            return fuse(rest)
    return location
