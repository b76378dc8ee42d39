"""Ops that write to computed positions."""

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.ir import I1, I32, I64, TensorType, Value
from tfopt.ir.elements import scalar_of
from tfopt.opdefs import OpView
from tfopt.rewrite.lowerings import Lowerings
from tfopt.rewrite.op_builder import OpBuilder

RULES = Lowerings(TF)


@RULES.lower("tf.ScatterNd")
def scatter_nd(op: OpView, tf: OpBuilder) -> Value | None:
    indices, updates, shape = op.operands
    element = updates.type.element
    if scalar_of(element) is None or not {indices.type.element, shape.type.element} <= {I32, I64}:
        return None
    source = shape.defined_by("tf.Shape")
    sizes = source.operands[0].type.shape if source else op.numbers("shape")
    if any(size is not None and size < 0 for size in sizes or ()):
        return None
    zeros = tf.Fill(shape, tf.scalar(0, element), type=TensorType(sizes, element))
    return tf.TensorScatterAdd(zeros, indices, updates, bad_indices_policy=op.string("bad_indices_policy"))


@RULES.lower("tf.TensorScatterUpdate")
def tensor_scatter_update(op: OpView, tf: OpBuilder) -> Value | None:
    """Masking the old elements and adding the new is a quirk: an index may repeat, and 0 * inf is NaN."""
    tensor, indices, updates = op.operands
    policy = op.string("bad_indices_policy")
    at_tensor = tf.at(tensor.location)
    if tensor.type.element is I1:
        old, new = at_tensor.Cast(tensor, element=I32), tf.at(updates.location).Cast(updates, element=I32)
        updated = at_tensor.TensorScatterUpdate(old, indices, new, bad_indices_policy=policy, type=old.type)
        return tf.Cast(updated, element=I1)
    if not quirks.enabled() or scalar_of(tensor.type.element) is None or not tf.accepts("ScatterNd", indices):
        return None

    def scattered(values: Value) -> Value:
        shape = at_tensor.Shape(tensor, element=I32)
        return at_tensor.ScatterNd(indices, values, shape, bad_indices_policy=policy, type=tensor.type)

    is_kept = tf.Sub(tf.scalar(1, like=updates), scattered(tf.OnesLike(updates)))
    return tf.AddV2(tf.Mul(is_kept, tensor), scattered(updates))


@RULES.lower("tf.InvertPermutation", keeps_types=False)
def invert_permutation(op: OpView, tf: OpBuilder) -> Value | None:
    """y[x[i]] = i"""
    x = op["x"]
    length = x.type.size
    if length is None:
        return None
    positions = tf.Range(*(tf.scalar(number, like=x) for number in (0, length, 1)))
    return tf.TensorScatterUpdate(x, tf.Reshape(x, tf.vector([length, 1], I32)), positions, type=x.type)
