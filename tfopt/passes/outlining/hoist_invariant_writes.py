"""Write a variable that all replicas share once, after the replicate, with the value of the first replica.

    tf_device.replicate {                          %r:2 = tf_device.replicate {
      "tf.AssignVariableOp"(%v, %x)         =>       tf_device.return %x }
      tf_device.return }                           "tf.AssignVariableOp"(%v, %r#0)

A write stays if a later op of the body may use the variable, even in a region or by another handle.
"""

from tfopt.analysis.dependencies import move_after
from tfopt.dialects.tf_device import REPLICATE, replica_count
from tfopt.dialects.tf_device.variable_ids import VariableIds, may_overlap
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    replicates = function.walk(REPLICATE, post_order=True)
    if not replicates:
        return False
    variables = VariableIds(function)
    changed = False
    for replicate in replicates:
        if writes := _last_writes(replicate, variables):
            _hoist(writes, replicate)
            changed = True
    return changed


def _last_writes(replicate: Operation, variables: VariableIds) -> list[Operation]:
    """The writes that may move, last first."""
    writes = []
    used: set[int] = set()
    for op in reversed(replicate.body.ops()):
        if op.name == "tf.AssignVariableOp":
            handle = op.operands[0]
            if not replicate.regions[0].defines(handle) and not may_overlap(variables.behind(handle), used):
                writes.append(op)
        used |= variables.used_by(op)
    return writes


def _hoist(writes: list[Operation], replicate: Operation) -> None:
    replicas = replica_count(replicate)
    values = [write.operands[1] for write in writes]
    replicate.body.terminator.add_operands(values)
    results = replicate.add_results(value.type for value in values for _ in range(replicas))
    for write, result in zip(writes, results[::replicas], strict=True):
        write.set_operand(1, result)
    move_after(writes[::-1], replicate)
