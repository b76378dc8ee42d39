"""Conversions between element types."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import same_size, size_at
from tfopt.inference.common_rules import broadcasted, same_as_operand
from tfopt.interpreter.folds import Folded, input_of_result_type
from tfopt.ir import FloatType, IntegerType, Shape, Type
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import storage_bytes

TF.shape("Cast")(same_as_operand)
TF.shape("Complex")(broadcasted)


@TF.verifier("Bitcast")
def verify_bitcast(op: OpView) -> None:
    source, target = op["input"].type, op["output"].type
    before, after = source.static_shape, target.static_shape
    widths = [
        each.width for each in (source.element, target.element) if isinstance(each, IntegerType | FloatType)
    ]
    if before is None or after is None or len(widths) < 2:
        return
    if widths[0] == widths[1]:
        require(before == after, "output tensor shape shall be equal to input tensor shape")
        return
    widens = widths[0] < widths[1]
    narrow, wide = ("input", "output") if widens else ("output", "input")
    parts, rest = divmod(max(widths), min(widths))
    require(not rest, f"{wide} element bitwidth is not multiple of {narrow} element bitwidth")
    rank = len(before) + (-1 if widens else 1)
    ranks = f"rank of output tensor is expected to be {rank}, instead of {len(after)}."
    require(len(after) == rank, f"rank of input tensor is {len(before)}. {ranks}")
    require(
        (before if widens else after)[-1] == parts,
        f"{narrow} rightmost dimension size is not equal to the divisor. "
        f"the last dimension of {narrow} is expected to be {parts}",
    )
    for axis, (old, new) in enumerate(zip(before, after, strict=False)):
        other = f"It is not equal to the one in input tensor, which is {old}"
        require(old == new, f"the {axis}th dim of output tensor is {new}. {other}")


def _bytes_in(element: Type) -> int:
    width = storage_bytes(element)
    if width is None:
        raise Refusal(f"Cannot bitcast {element}")
    return width


@TF.shape("Bitcast")
def bitcast_shape(op: ShapeView, x: Shape) -> Shape:
    """A last axis appears or disappears if the element types differ in width."""
    if x is None:
        return None
    source, target = _bytes_in(op.dtype("T")), _bytes_in(op.dtype("type"))
    if source < target:
        same_size(size_at(x, -1), target // source)
        return x[:-1]
    return x if source == target else (*x, source // target)


@TF.fold("Cast")
def cast_to_same_type(op: OpView) -> Folded:
    """cast(x)  =>  x, when the type is the same"""
    return input_of_result_type(op)
