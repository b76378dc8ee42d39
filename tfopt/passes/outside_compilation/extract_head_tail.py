"""Move marked ops that need nothing from the device, or that it does not need, out of their cluster.

    "tf_device.cluster"() ({                                  %0 = "tf_device.launch"() ({ "tf.Decode"(%x) })
      %0 = "tf.Decode"(%x) {_xla_outside_compilation}   =>    "tf_device.cluster"() ({
      %1 = "tf.Relu"(%0) ... })                                 %1 = "tf.Relu"(%0) ... })

They go into launches on the host, before and after the cluster. No op passes another whose side effects it
must keep its order with, unless one of the two is an embedding op.
"""

from collections.abc import Sequence

from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.dialects.tf_device import CLUSTER
from tfopt.dialects.tf_device.launches import launch_ops, returned_by, with_results
from tfopt.ir import Builder, Operation, Value
from tfopt.passes.device.assignment import devices_of, hosts_of
from tfopt.passes.outside_compilation.marks import (
    EMBEDDING_OPS,
    MAPPED,
    is_marked,
    operands_within,
    producers_beside,
)


def run(module: Operation) -> bool:
    devices = devices_of(module)
    clusters = [
        cluster for cluster in module.walk(CLUSTER, post_order=True) if any(map(_may_move, cluster.body))
    ]
    if not clusters:
        return False
    effects = SideEffects(module)
    for cluster, ordering in [(each, Ordering(effects, each, nested=False)) for each in clusters]:
        head = _head(cluster, ordering)
        tail = _tail(cluster, ordering, set(head))
        if head or tail:
            host = hosts_of(cluster, devices)[0]
            if head:
                _launch(head, Builder.before(cluster), host)
            _drop_passed_through(_move_tail(cluster, tail, host) if tail else cluster)
    return True


def _may_move(op: Operation) -> bool:
    return is_marked(op) and op.integer(MAPPED) is None and op.next is not None


def _effects_allow(op: Operation, neighbours: Sequence[Operation], taken: dict[Operation, None]) -> bool:
    """Whether the ops whose effects are in the way move too."""
    return op.name in EMBEDDING_OPS or all(
        other in taken or other is op or other.name in EMBEDDING_OPS or other.next is None
        for other in neighbours
    )


def _head(cluster: Operation, ordering: Ordering) -> list[Operation]:
    taken: dict[Operation, None] = {}
    for op in filter(_may_move, cluster.body):
        has_inputs = all(producer in taken for producer in producers_beside(op))
        if has_inputs and _effects_allow(op, ordering.predecessors(op), taken):
            taken[op] = None
    return list(taken)


def _tail(cluster: Operation, ordering: Ordering, head: set[Operation]) -> list[Operation]:
    """The ops for the launch after the cluster, last first."""
    taken: dict[Operation, None] = {}
    body = cluster.body
    for op in reversed(body.ops()):
        if _may_move(op) and op not in head:
            is_free = all(user is body.last or body.ancestor_of(user) in taken for user in op.users())
            if is_free and _effects_allow(op, ordering.successors(op), taken):
                taken[op] = None
    return list(taken)


def _launch(ops: Sequence[Operation], builder: Builder, host: str) -> Operation:
    for op in ops:
        op.remove_attr(OUTSIDE_COMPILATION)
    return launch_ops(ops, builder, host)


def _move_tail(cluster: Operation, tail: Sequence[Operation], host: str) -> Operation:
    """Return the new cluster, which also gives what the launch needs."""
    body = cluster.body
    returned = dict.fromkeys(returned_by(cluster))
    for op in tail:
        returned.update(dict.fromkeys(operand for operand in operands_within(op) if operand.block is body))
        for own in op.results:
            returned.pop(own, None)
    launch = _launch(tail[::-1], Builder.after(cluster), host)
    old_values = list(body.terminator.operands)
    new = with_results(cluster, list(returned))
    results: dict[Value, Value] = dict(zip(returned, new.results, strict=True))
    inside = set(launch.walk())
    for value, result in results.items():
        if value.block is body:
            value.replace_uses(result, only=inside.__contains__)
    cluster.replace_with(results.get(value, value) for value in old_values)
    return new


def _drop_passed_through(cluster: Operation) -> None:
    """The cluster need not return what it does not compute."""
    body = cluster.body
    values = returned_by(cluster)
    computed = [value for value in values if value.block is body]
    if len(computed) < len(values):
        results = iter(with_results(cluster, computed).results)
        cluster.replace_with(next(results) if value.block is body else value for value in values)
