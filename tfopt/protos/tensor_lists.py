"""Tensor lists inside constants of the variant type."""

from google.protobuf.message import DecodeError

from tfopt.ir import Attribute, ElementsAttr, OpaqueAttr, Type
from tfopt.protos.dtypes import element_type
from tfopt.protos.schema import new
from tfopt.protos.status import StatusError
from tfopt.protos.tensors import is_constant, set_tensor, to_constant
from tfopt.protos.wire import read_varint


def list_elements(constant: Attribute) -> tuple[Type, list[ElementsAttr]] | None:
    """The element type and the elements, if the constant is one tensor list whose elements are all set."""
    if not isinstance(constant, OpaqueAttr) or not is_constant(constant):
        return None
    tensor, variant = new("TensorProto"), new("VariantTensorDataProto")
    try:
        set_tensor(tensor, constant)
        size, start = read_varint(tensor.tensor_content, 0)
        variant.ParseFromString(tensor.tensor_content[start : start + size])
        unset, start = read_varint(variant.metadata, 0)
        if tensor.tensor_shape.dim or variant.type_name != "tensorflow::TensorList" or unset:
            return None
        element = element_type(read_varint(variant.metadata, start)[0])
        found = list(map(to_constant, variant.tensors))
    except (StatusError, DecodeError, IndexError, ValueError):
        return None
    elements = [each for each in found if isinstance(each, ElementsAttr)]
    return (element, elements) if len(elements) == len(found) else None
