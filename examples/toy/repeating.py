"""The verifier and the shape rule of `toy.repeat`."""

from tfopt.inference.algebra import length, multiply
from tfopt.opdefs import require

from . import TOY


@TOY.verifier("repeat")
def verify_repeat(op):
    require(op.integer("times") >= 0, "requires 'times' to be at least 0")


@TOY.shape("repeat")
def repeat_shape(op, vector):
    return (multiply(length(vector), op.integer("times")),)
