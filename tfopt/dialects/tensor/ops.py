"""Casts between tensor types."""

from tfopt.dialects.tensor import TENSOR
from tfopt.interpreter.folds import Folded
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.opdefs.verifier.messages import incompatible_cast


@TENSOR.verifier("cast")
def verify_cast(op: OpView) -> None:
    source, target = op["source"].type, op["dest"].type
    if source.element is not target.element or not shapes_compatible(source.shape, target.shape):
        raise incompatible_cast(op.operation)


@TENSOR.fold("cast")
def cast_to_same_type(op: OpView) -> Folded:
    """cast(x)  =>  x, when the type is the same"""
    return op["source"] if op.operand_types == op.result_types else None
