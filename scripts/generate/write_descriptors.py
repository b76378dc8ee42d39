"""Write the descriptor sets in tfopt/protos from the TensorFlow that this Python has installed.

    python scripts/generate/write_descriptors.py

Each set holds the messages that are listed here and all that those need.
"""

import mmap
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tensorflow
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, struct_pb2, wrappers_pb2
from tensorflow.compiler.xla import xla_data_pb2
from tensorflow.core.framework import graph_pb2, op_def_pb2, variable_pb2
from tensorflow.core.protobuf import (
    control_flow_pb2,
    queue_runner_pb2,
    saved_model_pb2,
    tensor_bundle_pb2,
    trackable_object_graph_pb2,
)
from tensorflow.core.protobuf.tpu import topology_pb2

FOLDER = Path(__file__).parents[2] / "tfopt" / "protos"
LIBRARIES = [
    Path(tensorflow.__file__).with_name(f"libtensorflow_{part}.so.2") for part in ("cc", "framework")
]


def serialized_file(name: str, library: Path) -> bytes | None:
    """A FileDescriptorProto starts with its name, and ends with its syntax."""
    with library.open("rb") as stream, mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ) as data:
        start = data.find(bytes([0x0A, len(name)]) + name.encode() + b"\x12")
        end = start >= 0 and re.compile(rb"b\x06proto3|b\x08editionsp..").search(data, start)
        return data[start : end.end()] if end else None


def compiled_file(name: str) -> Any:
    """The descriptor of a .proto file. If the wheel has no Python module for it, a C++ library has it."""
    pool = descriptor_pool.Default()
    with suppress(KeyError):
        return pool.FindFileByName(name)
    data = next(filter(None, (serialized_file(name, library) for library in LIBRARIES)))
    for dependency in descriptor_pb2.FileDescriptorProto.FromString(data).dependency:
        compiled_file(dependency)
    return pool.AddSerializedFile(data)


def compile_metadata() -> Any:
    file = compiled_file("tensorflow/core/protobuf/tpu/compile_metadata.proto")
    return message_factory.GetMessageClass(file.message_types_by_name["TPUCompileMetadataProto"])


GRAPH = [graph_pb2.GraphDef, op_def_pb2.OpList]
EXTENSIONS = {
    "saved_model": [
        saved_model_pb2.SavedModel,
        tensor_bundle_pb2.BundleHeaderProto,
        tensor_bundle_pb2.BundleEntryProto,
        trackable_object_graph_pb2.TrackableObjectGraph,
        # What an Any in a collection may hold, which a text proto spells out.
        variable_pb2.VariableDef,
        control_flow_pb2.ControlFlowContextDef,
        queue_runner_pb2.QueueRunnerDef,
        struct_pb2.Struct,
        *(getattr(wrappers_pb2, name) for name in wrappers_pb2.DESCRIPTOR.message_types_by_name),
    ],
    "xla": [
        xla_data_pb2.OpSharding,
        xla_data_pb2.ConvolutionDimensionNumbers,
        xla_data_pb2.GatherDimensionNumbers,
        xla_data_pb2.DotDimensionNumbers,
        xla_data_pb2.PrecisionConfig,
        topology_pb2.TopologyProto,
        compile_metadata(),
    ],
}
"""The sets that build on the graph's."""


def reachable(classes: Iterable[Any]) -> dict[str, Any]:
    """The descriptors of these messages and of all the types of their fields, by full name."""
    found = {}
    pending = [each.DESCRIPTOR for each in classes]
    while pending:
        descriptor = pending.pop()
        if descriptor.full_name not in found:
            found[descriptor.full_name] = descriptor
            fields = getattr(descriptor, "fields", ())
            pending += filter(None, (field.message_type or field.enum_type for field in fields))
    return found


def trim(messages: Any, enums: Any, scope: str, names: Iterable[str]) -> None:
    """Keep the named types. A message that only holds some of them loses its fields."""
    for types in (messages, enums):
        for each in list(types):
            if not any(f"{name}.".startswith(f"{scope}.{each.name}.") for name in names):
                types.remove(each)
    for message in messages:
        if f"{scope}.{message.name}" not in names:
            for part in ("field", "oneof_decl", "reserved_range", "reserved_name"):
                message.ClearField(part)
        for field in message.field:
            field.ClearField("json_name")
            field.ClearField("options")  # they only ask for packing, which is the default
        trim(message.nested_type, message.enum_type, f"{scope}.{message.name}", names)


def files(set_name: str, types: dict[str, Any], base: dict[str, Any]) -> Iterator[Any]:
    """TensorFlow's files, cut down to the types that `base` lacks, each after those that it imports."""
    homes = {
        name: f"{'graph' if name in base else set_name}/{each.file.name}" for name, each in types.items()
    }
    own = {name: each for name, each in types.items() if name not in base}
    done = set()

    def visit(original: Any) -> Iterator[Any]:
        if original.name in done:
            return
        done.add(original.name)
        inside = {name: each for name, each in own.items() if each.file is original}
        fields = [field for each in inside.values() for field in getattr(each, "fields", ())]
        used = sorted({each.full_name for field in fields if (each := field.message_type or field.enum_type)})
        for name in used:
            yield from visit(own[name].file) if name in own else ()
        file = descriptor_pb2.FileDescriptorProto.FromString(original.serialized_pb)
        file.name = f"{set_name}/{original.name}"
        for part in ("options", "public_dependency", "extension", "service"):
            file.ClearField(part)
        if file.syntax in (
            "",
            "proto2",
        ):  # its successor checks that strings are UTF-8, so they are never bytes
            file.syntax, file.edition = "editions", descriptor_pb2.EDITION_2023
        file.dependency[:] = sorted({homes[name] for name in used} - {file.name})
        trim(file.message_type, file.enum_type, file.package, inside)
        yield file

    for name in sorted(own):
        yield from visit(own[name].file)


def write(set_name: str, contents: Iterable[Any]) -> None:
    descriptors = descriptor_pb2.FileDescriptorSet(file=contents)
    (FOLDER / f"{set_name}.desc").write_bytes(descriptors.SerializeToString(deterministic=True))


def main() -> None:
    graph = reachable(GRAPH)
    write("graph", files("graph", graph, {}))
    for set_name, classes in EXTENSIONS.items():
        write(set_name, files(set_name, reachable(classes), graph))


if __name__ == "__main__":
    main()
