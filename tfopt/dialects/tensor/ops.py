"""Casts between tensor types, and reading one element."""

from tfopt.dialects.tensor import TENSOR
from tfopt.interpreter.folds import Folded
from tfopt.ir import DenseAttr, FloatAttr, FloatType, IntegerAttr, IntegerType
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
    """cast(x)  =>  x, when the type is the same"""
    return op["source"] if op.operand_types == op.result_types else None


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
