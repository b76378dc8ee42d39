"""The `TPUCompileMetadataProto` that a `tf._TPUCompileMlir` holds."""

from google.protobuf.message import DecodeError

from tfopt.ir import Operation, StringAttr
from tfopt.protos import schema


def read_metadata(compile: Operation) -> schema.Message:
    data = (compile.attr("metadata", StringAttr) or StringAttr("")).data
    try:
        return schema.message_class("TPUCompileMetadataProto", "xla").FromString(data)
    except DecodeError:
        raise compile.op_error("has a 'metadata' that is not a TPUCompileMetadataProto") from None
