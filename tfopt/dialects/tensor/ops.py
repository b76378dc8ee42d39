"""Casts between tensor types."""

from tfopt.dialects.tensor import TENSOR
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.opdefs.verifier.messages import incompatible_cast


@TENSOR.verifier("cast")
def verify_cast(op: OpView) -> None:
    source, target = op["source"].type, op["dest"].type
    if source.element is not target.element or not shapes_compatible(source.shape, target.shape):
        raise incompatible_cast(op.operation)
