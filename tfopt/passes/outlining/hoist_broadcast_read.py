"""Read a variable that lives on a CPU once, before the replicate, and not once for each replica.

    tf_device.replicate {                          %0 = "tf.ReadVariableOp"(%v)
      %0 = "tf.ReadVariableOp"(%v)          =>     tf_device.replicate {
      ... }                                          ... }

The variable must be an argument of the function with a `tf.device`. A read stays if an earlier op of the
body, other than a read, may use the variable.
"""

from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.locality import device_of
from tfopt.dialects.tf_device import REPLICATE
from tfopt.dialects.tf_device.variable_ids import VariableIds, may_overlap
from tfopt.ir import Operation


def run(function: Operation) -> bool:
    replicates = function.walk(REPLICATE, post_order=True)
    if not replicates:
        return False
    variables = VariableIds(function)
    changed = False
    for replicate in replicates:
        used: set[int] = set()
        for op in replicate.body:
            if op.name != "tf.ReadVariableOp":
                used |= variables.used_by(op)
            elif _reads_cpu_argument(op, function) and not may_overlap(
                variables.behind(op.operands[0]), used
            ):
                op.move_before(replicate)
                changed = True
    return changed


def _reads_cpu_argument(read: Operation, function: Operation) -> bool:
    handle = read.operands[0]
    if handle.op is not None or handle.block is not function.body:
        return False
    name = device_of(handle)
    if name is None:
        return False
    device = parse_device(name)
    if device is None:
        raise read.op_error(f"invalid device '{name}'")
    return device.type == "CPU"
