"""Names for nodes: taken from locations, and made legal."""

import re

from tfopt.dialects.tf.node_names import name_in_location
from tfopt.ir import Operation
from tfopt.ir.term import to_bytes

_ILLEGAL = re.compile(rb"\A[^A-Za-z0-9._]|[^A-Za-z0-9._/-]")


def legalize(name: str) -> str:
    return _ILLEGAL.sub(b".", to_bytes(name)).decode()


def normalize(name: str) -> str:
    """The form that a function's input or output may have: lower case, and starting with a letter."""
    return re.sub("^[^a-z]*", "", re.sub("[^a-z0-9]", "_", name.lower())) or "unknown"


def base_name(op: Operation) -> str:
    return legalize(name_in_location(op) or op.name)
