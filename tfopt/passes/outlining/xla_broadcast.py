"""Feed a value that all replicas share to the first one only, and let the TPUs pass it on among themselves.

    tf_device.replicate {                      %zeros = "tf.TPUDummyInput"()
      "tf_device.cluster"() ({          =>     tf_device.replicate([%w, %zeros] as %in) {
        "tf.Relu"(%w) ... }) }                   "tf_device.cluster"() ({
                                                   %sum = "tf.XlaAllReduce"(%in, ...)
                                                   "tf.Relu"(%sum) ... }) }

It takes tensors of `f32` and `bf16` with static shapes. Clusters in a `parallel_execute` are left alone.
"""

from collections.abc import Sequence

from tfopt.dialects.tf_device import (
    CLUSTER,
    MIRRORED_INDICES,
    PARALLEL_EXECUTE,
    REPLICATE,
    packed_inputs,
    replica_count,
    replicated_inputs,
)
from tfopt.dialects.tf_device.launches import wrap_in_launch
from tfopt.ir import (
    BF16,
    F32,
    I32,
    TRUE,
    Builder,
    DenseArrayAttr,
    DenseAttr,
    DictAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    TensorType,
    Value,
)
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.symbols import nearest_module
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.passes.device.assignment import assign_for, devices_of, host_alias
from tfopt.rewrite.rewiring import Rewirer

_MARKER = DictAttr({"_ici_weight_distribution_mlir_bridge_marker": TRUE})
_SUM = DictAttr({"mode": StringAttr("CrossReplica"), "reduce_op": StringAttr("Add")})


def run(function: Operation) -> bool:
    clusters = [
        cluster
        for cluster in function.walk(CLUSTER, post_order=True)
        if cluster.enclosing(REPLICATE) and not cluster.enclosing(PARALLEL_EXECUTE)
    ]
    rewirer = Rewirer()
    attempt_each(lambda cluster: _broadcast(cluster, rewirer), clusters)
    return bool(clusters)


def _broadcast(cluster: Operation, rewirer: Rewirer) -> None:
    replicate, module = cluster.enclosing(REPLICATE), nearest_module(cluster)
    assert replicate is not None and module is not None
    cores = cluster.integer("num_cores_per_replica")
    if cores is None:
        raise cluster.op_error("requires attribute 'num_cores_per_replica'")
    captured = cluster.regions[0].captured_values()
    shared = [
        value for value in captured if _can_be_summed(value) and not replicate.regions[0].defines(value)
    ]
    if not shared:
        return
    assignment = assign_for(cluster, devices_of(module), replica_count(replicate), cores)
    hosts = [of_replica[0] for of_replica in assignment.hosts[1:]]
    arguments = _add_inputs(replicate, [[value, *_dummies(value, hosts, replicate)] for value in shared])
    users, start = cluster.walk(), Builder.at_start(cluster.body)
    group = DenseAttr.of(TensorType([1, len(assignment.hosts)], I32), range(len(assignment.hosts)))
    sums: dict[Value, Value] = {}
    for value, argument in zip(shared, arguments, strict=True):
        identity = Builder.before(cluster, value.location).op(
            "tf.Identity", [argument], [value.type], _MARKER
        )
        launch = wrap_in_launch(identity, host_alias(0))
        launch.attributes |= _MARKER
        builder = start.at(value.location)
        sums[value] = builder.value(
            "tf.XlaAllReduce", [launch.result, builder.const(group)], value.type, _SUM
        )
    rewirer.replace_in(users, sums)


def _can_be_summed(value: Value) -> bool:
    type = value.type
    return isinstance(type, TensorType) and type.static_shape is not None and type.element in (F32, BF16)


def _dummies(value: Value, hosts: Sequence[str], replicate: Operation) -> list[Value]:
    """Zeros for each of the other replicas. Those on one host share theirs."""
    builder = Builder.before(replicate, value.location)
    attributes = _MARKER | {"shape": ShapeAttr(value.type.shape)}
    zeros = {
        host: builder.value("tf.TPUDummyInput", (), value.type, attributes) for host in dict.fromkeys(hosts)
    }
    return [zeros[host] for host in hosts]


def _add_inputs(replicate: Operation, inputs: Sequence[Sequence[Value]]) -> list[Value]:
    """Add replicated inputs, which come before the packed ones, and return their arguments."""
    old, packed = replicated_inputs(replicate), packed_inputs(replicate)
    replicated = [value for values in (*old, *inputs) for value in values]
    replicate.set_operands([*replicated, *packed])
    replicate.set_attr(OPERAND_SEGMENTS, DenseArrayAttr([len(replicated), len(packed)], I32))
    if mirrored := replicate.integers(MIRRORED_INDICES):
        replicate.set_attr(MIRRORED_INDICES, [at if at < len(old) else at + len(inputs) for at in mirrored])
    return [
        replicate.body.add_argument(values[0].type, replicate.where, index)
        for index, values in enumerate(inputs, len(old))
    ]
