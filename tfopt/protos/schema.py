"""Message classes, built from the `.schema` files beside this one in a descriptor pool of our own.

The private pool lets TensorFlow be imported into the same process. A schema file has proto3's meaning:

    use graph                     the types of graph.schema can be named here
    package tensorflow.tpu        for the whole file; `tensorflow` if absent

    message Outer
        1 name string
        2 inner Outer.Inner       a dotted name is declared after the message that holds it
        3 sizes int64[]           repeated
        4 attr AttrValue[string]  a map, with string keys
        5 line int32?             written even when zero, if it was set
        6 i int64 in value        a member of the oneof `value`

    enum Colour
        RED=0 GREEN=1

A type is named without its package, which is looked for in the file and then in those it uses.
"""

import os
import re
from functools import cache
from typing import Any

from google.protobuf import any_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto

Message = Any
"""An instance of one of the classes, which exist only at run time."""

_SCALARS = {name.removeprefix("TYPE_").lower(): number for name, number in FieldDescriptorProto.Type.items()}
_FIELD = re.compile(r"(\d+) (\w+) ([\w.]+)(?:\[(\w*)\]|(\?)| in (\w+))?")


def message_class(name: str, schema: str = "graph") -> Any:
    """The class of a message that the named schema file declares or uses."""
    return message_factory.GetMessageClass(pool().FindMessageTypeByName(_load(schema)[name]))


def new(name: str, schema: str = "graph", /, **fields: Any) -> Message:
    """Make a message: `new("NodeDef", op="NoOp")`, `new("SavedModel", "saved_model")`."""
    return message_class(name, schema)(**fields)


@cache
def enum_numbers(name: str, schema: str = "graph") -> dict[str, int]:
    return {value.name: value.number for value in pool().FindEnumTypeByName(_load(schema)[name]).values}


@cache
def pool() -> Any:
    private = descriptor_pool.DescriptorPool()
    private.AddSerializedFile(any_pb2.DESCRIPTOR.serialized_pb)
    return private


@cache
def _load(schema: str) -> dict[str, str]:
    """Add a file to the pool, and return the full name of each type that it can name."""
    with open(os.path.join(os.path.dirname(__file__), f"{schema}.schema"), encoding="utf-8") as stream:
        lines = [" ".join(line.partition("#")[0].split()) for line in stream]
    builder = _FileBuilder(schema, [line for line in lines if line])
    pool().AddSerializedFile(builder.file.SerializeToString())
    return builder.full_names


class _FileBuilder:
    def __init__(self, schema: str, lines: list[str]) -> None:
        self.file = FileDescriptorProto(name=f"{schema}.schema", package="tensorflow", syntax="proto3")
        self.file.dependency.append(any_pb2.DESCRIPTOR.name)
        self.full_names = {"Any": "google.protobuf.Any"}
        self._messages: dict[str, DescriptorProto] = {}
        fields = []
        for line in lines:
            keyword, _, name = line.partition(" ")
            if keyword == "use":
                self.full_names |= _load(name)
                self.file.public_dependency.append(len(self.file.dependency))
                self.file.dependency.append(f"{name}.schema")
            elif keyword == "package":
                self.file.package = name
            elif keyword in ("message", "enum"):
                current = self._declare(keyword, name)
            elif "=" in keyword:
                for label, number in (word.split("=") for word in line.split()):
                    current.value.add(name=label, number=int(number))
            else:
                fields.append((current, line))
        for message, line in fields:  # last, as they may name types that are declared further down
            self._add_field(message, line)

    def _declare(self, keyword: str, name: str) -> Any:
        self.full_names[name] = f"{self.file.package}.{name}"
        outer, _, own = name.rpartition(".")
        if keyword == "enum":
            return (self._messages[outer] if outer else self.file).enum_type.add(name=own)
        siblings = self._messages[outer].nested_type if outer else self.file.message_type
        self._messages[name] = siblings.add(name=own)
        return self._messages[name]

    def _add_field(self, message: DescriptorProto, line: str) -> None:
        parts = _FIELD.fullmatch(line)
        assert parts is not None, f"{self.file.name}: '{line}' is not a field"
        number, name, type, key, optional, oneof = parts.groups()
        field = message.field.add(name=name, number=int(number))
        field.label = field.LABEL_OPTIONAL if key is None else field.LABEL_REPEATED
        if key:
            entry = message.nested_type.add(name=f"{name.title().replace('_', '')}Entry")
            entry.options.map_entry = True
            self._add_field(entry, f"1 key {key}")
            self._add_field(entry, f"2 value {type}")
            field.type_name = entry.name
        elif type in _SCALARS:
            field.type = _SCALARS[type]
        else:
            field.type_name = f".{self.full_names[type]}"
        if optional or oneof:
            field.oneof_index = _oneof_index(message, oneof or f"has_{name}")


def _oneof_index(message: DescriptorProto, name: str) -> int:
    if all(oneof.name != name for oneof in message.oneof_decl):
        message.oneof_decl.add(name=name)
    return [oneof.name for oneof in message.oneof_decl].index(name)
