"""Comparison, logic, bits and selection."""

from collections.abc import Sequence
from itertools import zip_longest

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import SCALAR, broadcast, same_shape
from tfopt.inference.common_rules import broadcasted, same_as_operand, scalar_of_operand
from tfopt.inference.hooks import OWN_TYPES
from tfopt.interpreter.constants import real_splat
from tfopt.interpreter.folds import Folded
from tfopt.ir import I1, DenseAttr, Shape, TensorType, Type
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import cast_compatible, differ, merge_shapes
from tfopt.opdefs.verifier.messages import inference_error
from tfopt.opdefs.verifier.traits import check_broadcast

TF.shape("ToBool")(scalar_of_operand)
TF.shape("Invert LogicalNot PopulationCount")(same_as_operand)
TF.shape(
    "BitwiseAnd BitwiseOr BitwiseXor Greater GreaterEqual LeftShift Less LessEqual LogicalAnd LogicalOr",
    "RightShift",
)(broadcasted)


@TF.shape("ApproximateEqual")
def approximate_equal_shape(op: ShapeView, x: Shape, y: Shape) -> Shape:
    """The shapes must agree, but TensorFlow takes no sizes from the second."""
    same_shape(x, y)
    return x


@TF.verifier("Equal NotEqual")
def verify_equality(op: OpView) -> None:
    if op.flag("incompatible_shape_error"):
        check_broadcast(op.operation)


@TF.shape("Equal NotEqual")
def equality_shape(op: ShapeView, x: Shape, y: Shape) -> Shape:
    """Without `incompatible_shape_error`, operands that do not broadcast give a scalar."""
    if op.flag("incompatible_shape_error") or x is None or y is None:
        return broadcast(x, y)
    for a, b in zip_longest(reversed(x), reversed(y), fillvalue=1):
        if a is None or b is None:
            if 1 not in (a, b):
                return None
        elif a != b and 1 not in (a, b):
            return SCALAR
    return broadcast(x, y)


@TF.verifier("Select")
def verify_select(op: OpView) -> None:
    condition, then, otherwise = op.operand_types
    require(cast_compatible(then, otherwise), "requires t and e have compatible shapes")
    data = otherwise if then.shape is None else then
    if not condition.shape or data.shape is None or condition.rank == data.rank:
        return
    require(
        condition.rank == 1,
        "requires that pred is a scalar OR has the same rank as t and e OR is a vector",
    )
    require(data.shape, "requires that t and e are nonscalar when pred is a vector")
    first = (merge_shapes(then.shape, otherwise.shape) or (None,))[0]
    message = "requires that, when pred is a vector, the shape matches the first dimension of t and e"
    require(not differ(condition.shape[0], first), message)


@TF.shape("Select")
def select_shape(op: ShapeView, condition: Shape, x: Shape, y: Shape) -> Shape:
    """The condition is a scalar, picks rows, or has the shape of the data."""
    data = same_shape(x, y)
    if not condition or data is None:
        return data
    if len(condition) == 1 and data:
        same_shape(condition, data[:1])
        return data
    return same_shape(data, condition)


@TF.shape("SelectV2")
def select_v2_shape(op: ShapeView, condition: Shape, x: Shape, y: Shape) -> Shape:
    return broadcast(condition, broadcast(x, y))


@TF.on(OWN_TYPES, "ToBool")
def to_bool_types(op: OpView) -> Sequence[Type]:
    return [TensorType((), I1)]


@TF.verifier("ToBool")
def verify_to_bool(op: OpView) -> None:
    (inferred,) = to_bool_types(op)
    if not cast_compatible(inferred, op.result.type):
        raise inference_error(op.operation, inferred)


@TF.fold("LogicalAnd")
def and_false(op: OpView) -> Folded:
    """x and false  =>  false"""
    for constant in op.constants():
        if isinstance(constant, DenseAttr) and constant.type is op.result.type and real_splat(constant) == 0:
            return constant
    return None
