"""The verifier and the shape rule of `toy.repeat`."""

from tfopt import require, shapes

from . import TOY


@TOY.verifier("repeat")
def verify_repeat(op):
    require(op.integer("times") >= 0, "requires 'times' to be at least 0")


@TOY.shape("repeat")
def repeat_shape(op, vector):
    return (shapes.multiply(shapes.length(vector), op.integer("times")),)
