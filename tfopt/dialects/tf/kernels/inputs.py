"""Ops whose values come from outside the program."""

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.state_names import node_name
from tfopt.interpreter.data import dtype_of
from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import allowed_shape
from tfopt.interpreter.surroundings import surroundings_of
from tfopt.ir import Shape
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, Refusal


@TF.kernel("Placeholder PlaceholderV2 PlaceholderWithDefault")
def placeholder(op: OpView, state: State, default: Array | None = None) -> Array:
    name = node_name(op.operation)
    value = surroundings_of(state).feeds.get(name, default)
    if value is None:
        raise Refusal(f"needs a value to be fed to '{name}'")
    return value


@TF.kernel("FakeParam")
def fake_parameter(op: OpView, state: State, *, shape: Shape) -> Array:
    """It stands for a value of the branch that was not taken, which nothing reads."""
    dtype = dtype_of(op.result.type.element)
    sizes = allowed_shape(size or 0 for size in op.result.type.shape or shape or ())
    return np.full(sizes, b"" if dtype.hasobject else 0, dtype)
