"""DataType numbers and TensorShapeProtos, to and from the IR's types and shapes."""

from functools import cache

from tfopt.ir import INDEX, IntegerType, Shape, TfType, Type
from tfopt.ir.dtypes import ELEMENTS
from tfopt.opdefs.type_rules import as_ref
from tfopt.protos.schema import Message, enum_numbers
from tfopt.protos.status import StatusError

REF_OFFSET = 100
"""What the number of a ref dtype exceeds its plain form's by."""


def dtype_named(name: str) -> int | None:
    """The number of `DT_FLOAT` and the like."""
    return enum_numbers("DataType").get(name)


def dtype_name(dtype: int) -> str:
    return next((name for name, number in enum_numbers("DataType").items() if number == dtype), str(dtype))


def short_name(dtype: int) -> str:
    """The name that TensorFlow's messages use: `float`, `int32_ref`."""
    return dtype_name(dtype).removeprefix("DT_").lower()


def without_ref(dtype: int) -> int:
    return dtype - REF_OFFSET if dtype > REF_OFFSET else dtype


@cache
def _element_types() -> dict[int, Type]:
    numbers = enum_numbers("DataType")
    plain = {numbers[name]: element for name, element in ELEMENTS.items()}
    return plain | {number + REF_OFFSET: as_ref(element) for number, element in plain.items()}


@cache
def _dtypes() -> dict[Type, int]:
    return {element: dtype for dtype, element in _element_types().items()}


def element_type(dtype: int) -> Type:
    """The element type of a dtype, which may be a ref."""
    element = _element_types().get(dtype)
    if element is None:
        raise StatusError(f"Converting DataType '{short_name(dtype)}' to MLIR Type", "UNIMPLEMENTED")
    return element


def dtype_of(type: Type, keep_ref: bool = False) -> int:
    """The dtype of a type's elements. A ref gives its plain form, unless `keep_ref` is set."""
    element = type.element
    if isinstance(element, TfType) and element.held:
        element = TfType(element.name)
    elif isinstance(element, IntegerType) and element is not INDEX and element.sign != "u":
        element = IntegerType(element.width)
    dtype = _dtypes().get(element)
    if dtype is None:
        raise StatusError(f"Converting {type} to DataType", "UNIMPLEMENTED")
    return dtype if keep_ref else without_ref(dtype)


def shape_of(proto: Message) -> Shape:
    """Read a TensorShapeProto. Any negative size is unknown."""
    if proto.unknown_rank:
        return None
    return tuple([None if dim.size < 0 else dim.size for dim in proto.dim])


def signature_shape(info: Message) -> Shape:
    """That of a TensorInfo, where a missing shape is unknown and not a scalar's."""
    return shape_of(info.tensor_shape) if info.HasField("tensor_shape") else None


def set_shape(proto: Message, shape: Shape) -> None:
    """Fill an empty TensorShapeProto. That marks it as present in its parent, even for a scalar."""
    proto.unknown_rank = shape is None
    for size in shape or ():
        proto.dim.add(size=-1 if size is None else size)
