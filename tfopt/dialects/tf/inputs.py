"""Placeholders, and other ops whose values come from outside."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import same_shape
from tfopt.inference.common_rules import scalar_result
from tfopt.ir import Shape

TF.shape("Timestamp")(scalar_result)


@TF.shape("Placeholder")
def placeholder_shape(op: ShapeView) -> Shape:
    """Old graphs could not tell a scalar from an unknown rank."""
    shape = op.shape("shape")
    return None if op.producer <= 21 and not shape else shape


@TF.shape("FakeParam ImmutableConst InfeedDequeue OutfeedDequeue PlaceholderV2")
def declared_shape(op: ShapeView) -> Shape:
    return op.shape("shape")


@TF.shape("InfeedDequeueTuple OutfeedDequeueTuple")
def declared_tuple_shape(op: ShapeView) -> list[Shape]:
    return op.shapes("shapes")


@TF.shape("PlaceholderWithDefault")
def placeholder_with_default_shape(op: ShapeView, default: Shape) -> Shape:
    same_shape(default, op.shape("shape"))
    return op.shape("shape")


@TF.shape("_XlaCompileMlirPlaceholderProgramKey")
def program_key_shape(op: ShapeView) -> Shape:
    return (3,)
