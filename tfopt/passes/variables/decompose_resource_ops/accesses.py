"""Gathers, scatters and the other compound ops that are no optimizers."""

from tfopt import quirks
from tfopt.dialects.tf.rewriting import carried
from tfopt.ir import I32, I64, DenseAttr, IntegerType, Operation, TensorType, Value
from tfopt.opdefs import OpView
from tfopt.passes.variables.decompose_resource_ops.formulas import builder_for, held_type, must_stay_atomic
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

RULES = RuleSet()

_COUNTER_WORDS: dict[int | None, int] = {1: 2, 2: 1, 3: 2}
"""By algorithm: Philox, ThreeFry, and the automatic choice."""

_STEPS_PER_DELTA = 256
_COLLECTIVE_ATTRIBUTES = (
    "merge_op",
    "final_op",
    "communication_hint",
    "timeout_seconds",
    "is_stateless",
    "max_subdivs_per_device",
)


@RULES.on("tf.ResourceGather")
def gather(op: Operation, rewriter: Rewriter) -> Value:
    """gather(v, i)  =>  gather(read(v), i)"""
    tf, (resource, indices) = builder_for(op, rewriter), op.operands
    batch_dims = op.integer("batch_dims", 0)
    old = tf.ReadVariableOp(resource, type=held_type(resource, op.result.type.element))
    axis, marks = tf.scalar(batch_dims, I64), op.attributes.only("_xla_outside_compilation")
    return tf.GatherV2(old, indices, axis, type=op.result.type, attributes=marks, batch_dims=batch_dims)


@RULES.on("tf.ResourceScatterAdd", "tf.ResourceScatterUpdate")
def scatter(op: Operation, rewriter: Rewriter) -> Outcome:
    """scatter(v, i, x)  =>  v := scatter(read(v), i, x), where a scalar x is spread out first"""
    if must_stay_atomic(op):
        return None
    tf, (resource, indices, updates) = builder_for(op, rewriter), op.operands
    old = tf.ReadVariableOp(resource, type=held_type(resource, updates.type.element))
    if not updates.type.rank and not quirks.enabled():
        shape = tf.Shape(tf.GatherV2(old, indices, tf.scalar(0, I32)), element=I32)
        updates = tf.BroadcastTo(updates, shape)
    shape_of_column = None if indices.type.shape is None else (*indices.type.shape, 1)
    column = tf.ExpandDims(indices, -1, type=TensorType(shape_of_column, indices.type.element))
    new = tf.value(op.name.replace("tf.Resource", "Tensor"), old, column, updates, type=old.type)
    tf.op("AssignVariableOp", resource, new, types=())
    return ()


@RULES.on("tf.VariableShape")
def variable_shape(op: Operation, rewriter: Rewriter) -> Value | None:
    """shape(v)  =>  shape(read(v))"""
    held = op.operands[0].type.subtypes
    if len(held) != 1:
        return None
    tf = builder_for(op, rewriter)
    return tf.Shape(tf.ReadVariableOp(op.operands[0], type=held[0]), type=op.result.type)


@RULES.on("tf.CollectiveReduceV2")
def collective_reduce(op: Operation, rewriter: Rewriter) -> Value | None:
    """Without its ordering token, the op is ordered against all other collectives."""
    if len(OpView(op).group("ordering_token")) != 1 or must_stay_atomic(op):
        return None
    attributes = carried(op, *_COLLECTIVE_ATTRIBUTES)
    tf = builder_for(op, rewriter)
    return tf.CollectiveReduceV2(*op.operands[:-1], type=op.result.type, attributes=attributes)


@RULES.on("tf.RngReadAndSkip")
def rng_read_and_skip(op: Operation, rewriter: Rewriter) -> Value | None:
    """Add to the counter word by word, with carries, and give the old state. Its last word is the key."""
    resource, _, delta = op.operands
    words = _COUNTER_WORDS.get(OpView(op).number(1))
    if words is None or op.result.type is not TensorType([3], I64) or must_stay_atomic(op):
        return None
    state_type = TensorType([words + 1], I64)
    if resource.type.subtypes != (state_type,):
        return None
    tf = builder_for(op, rewriter)
    signed, unsigned = TensorType((), I64), TensorType((), IntegerType(64, "u"))
    state = tf.ReadVariableOp(resource, type=state_type)
    *counter, key = tf.op("Unpack", state, types=[signed] * (words + 1)).results
    step = tf.Mul(tf.scalar(_STEPS_PER_DELTA, unsigned), delta, type=unsigned)
    zero, one = tf.scalar(0, unsigned), tf.scalar(1, unsigned)
    advanced = []
    for word in counter:
        old = tf.Cast(word, type=unsigned)
        new = tf.AddV2(old, step)
        advanced.append(tf.Cast(new, type=signed))
        step = tf.SelectV2(tf.Less(new, old), one, zero)
    tf.op("AssignVariableOp", resource, tf.Pack(*advanced, key, type=state_type), types=())
    padding = tf.constant(DenseAttr.of(TensorType([1, 2], I64), [0, 2 - words]))
    return tf.Pad(state, padding, type=op.result.type)
