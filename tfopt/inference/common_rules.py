"""Shape rules that ops of many families share."""

from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import SCALAR, broadcast
from tfopt.ir import Shape


def scalar_of_operand(op: ShapeView, x: Shape) -> Shape:
    return SCALAR


def same_as_operand(op: ShapeView, x: Shape) -> Shape:
    return x


def forwarded(op: ShapeView, x: Shape) -> Handle:
    """The operand, with whatever it holds."""
    return Handle(x, *op.held(0))


def same_as_first(op: ShapeView, x: Shape, *parameters: Shape) -> Shape:
    return x


def broadcasted(op: ShapeView, x: Shape, y: Shape) -> Shape:
    return broadcast(x, y)


def spelled_by_first(op: ShapeView, shape: Shape, *parameters: Shape) -> Shape:
    return op.as_shape(0)


def scalar_result(op: ShapeView, *inputs: Shape) -> Shape:
    return SCALAR
