"""Casts between tensor types, and the way between tensors and their sizes or elements."""

from tfopt.dialects.tensor import TENSOR
from tfopt.inference.hooks import OWN_TYPES
from tfopt.interpreter.folds import Folded
from tfopt.ir import INDEX, DenseAttr, FloatAttr, FloatType, IntegerAttr, IntegerType, TensorType, Type
from tfopt.ir.elements import byte_width
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.opdefs.verifier.messages import incompatible_cast, unproven


@TENSOR.verifier("cast")
def verify_cast(op: OpView) -> None:
    source, target = op["source"].type, op["dest"].type
    if source.element is not target.element or not shapes_compatible(source.shape, target.shape):
        raise incompatible_cast(op.operation)


@TENSOR.fold("cast")
def cast_to_same_type(op: OpView) -> Folded:
    """cast(x)  =>  x, when the type is the same; and likewise for a cast there and back"""
    inner = op["source"].defined_by("tensor.cast")
    sources = [op["source"], *(inner.operands if inner else ())]
    return next((source for source in sources if source.type is op.result.type), None)


@TENSOR.verifier("extract")
def verify_extract(op: OpView) -> None:
    type = op["tensor"].type
    if op.result.type is not type.element:
        raise unproven(op.operation, "result type matches element type of tensor")
    require(len(op.group("indices")) == type.rank, "incorrect number of indices for extract_element")


@TENSOR.fold("extract")
def element_of_constant(op: OpView) -> Folded:
    """extract(c, indices)  =>  that element. Of a splat, the indices need not be known."""
    constant, *indices = op.constants()
    element = op.result.type
    if not isinstance(constant, DenseAttr) or not isinstance(element, IntegerType | FloatType):
        return None
    position = 0
    for index, size in () if constant.is_splat else zip(indices, constant.shape, strict=False):
        if not isinstance(index, IntegerAttr) or not 0 <= index.value < size:
            return None
        position = position * size + index.value
    width = byte_width(element)
    bits = int.from_bytes(constant.data[position * width : (position + 1) * width], "little")
    return (
        FloatAttr.from_bits(bits, element) if isinstance(element, FloatType) else IntegerAttr(bits, element)
    )


@TENSOR.on(OWN_TYPES, "dim extract")
def scalar_type(op: OpView) -> list[Type]:
    return [INDEX if op.name == "tensor.dim" else op.element(0)]


@TENSOR.fold("dim")
def known_size(op: OpView) -> Folded:
    """dim(x, axis)  =>  that size, where x's type has it"""
    shape, axis = op["source"].type.shape or (), op.constant("index")
    size = shape[axis.value] if isinstance(axis, IntegerAttr) and 0 <= axis.value < len(shape) else None
    return None if size is None else IntegerAttr(size, INDEX)


@TENSOR.on(OWN_TYPES, "from_elements")
def vector_type(op: OpView) -> list[Type]:
    return [TensorType([len(op.operands)], op.element(0))]


@TENSOR.verifier("from_elements")
def verify_from_elements(op: OpView) -> None:
    type = op.result.type
    if type.size != len(op.operands) or any(each is not type.element for each in op.operand_types):
        raise unproven(op.operation, "operand types match result element type")


@TENSOR.fold("from_elements")
def constant_elements(op: OpView) -> Folded:
    """from_elements(constants)  =>  one constant"""
    numbers = [each for each in op.constants() if isinstance(each, IntegerAttr | FloatAttr)]
    if len(numbers) < len(op.operands) or not isinstance(op.result.type.element, IntegerType | FloatType):
        return None
    bits = [each.bits if isinstance(each, FloatAttr) else each.value for each in numbers]
    return DenseAttr.from_bits(op.result.type, bits)
