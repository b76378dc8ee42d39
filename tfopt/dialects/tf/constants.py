"""Constants."""

from collections.abc import Sequence

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.hooks import OWN_TYPES
from tfopt.ir import Attribute, Shape, Type
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import broadcast_compatible
from tfopt.opdefs.verifier.messages import inference_error


@TF.verifier("Const")
def verify_const(op: OpView) -> None:
    inferred = getattr(op.find("value"), "type", op.result.type)
    if not broadcast_compatible(inferred, op.result.type):
        raise inference_error(op.operation, inferred)


@TF.shape("Const")
def const_shape(op: ShapeView) -> Shape:
    """A value that is not spelled out as elements says nothing."""
    return getattr(getattr(op.attr("value", Attribute), "type", None), "shape", None)


@TF.on(OWN_TYPES, "Const")
def const_types(op: OpView) -> Sequence[Type]:
    type = getattr(op.find("value"), "type", None)
    return [type] if isinstance(type, Type) else []
