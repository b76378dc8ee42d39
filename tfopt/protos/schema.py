"""Message classes, built from the descriptor sets beside this file in a descriptor pool of our own.

The private pool lets TensorFlow be imported into the same process. scripts/generate/write_descriptors.py
writes the sets: `graph`, and `saved_model` and `xla`, which build on it. Each loads on first use.
"""

import os
from functools import cache
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FileDescriptorSet

Message = Any
"""An instance of one of the classes, which exist only at run time."""


def message_class(name: str, schema: str = "graph") -> Any:
    """The class of a message in the named set. It is named without its package."""
    return message_factory.GetMessageClass(pool().FindMessageTypeByName(_load(schema)[name]))


def new(name: str, schema: str = "graph", /, **fields: Any) -> Message:
    """Make a message: `new("NodeDef", op="NoOp")`, `new("SavedModel", "saved_model")`."""
    return message_class(name, schema)(**fields)


@cache
def enum_numbers(name: str, schema: str = "graph") -> dict[str, int]:
    return {value.name: value.number for value in pool().FindEnumTypeByName(_load(schema)[name]).values}


@cache
def pool() -> Any:
    return descriptor_pool.DescriptorPool()


@cache
def _load(schema: str) -> dict[str, str]:
    """Add a set to the pool, and return the full name of each type that it can name."""
    full_names = {} if schema == "graph" else dict(_load("graph"))
    with open(os.path.join(os.path.dirname(__file__), f"{schema}.desc"), "rb") as stream:
        descriptors = FileDescriptorSet.FromString(stream.read())
    for file in descriptors.file:
        added = pool().AddSerializedFile(file.SerializeToString())
        for name in (*added.message_types_by_name, *added.enum_types_by_name):
            full_names[name] = f"{file.package}.{name}"
    return full_names
