"""Pin the reads and writes of packed variables to the first core of their replica.

    tf_device.replicate(%v as %packed: ...) {
      "tf.ReadVariableOp"(%packed)   =>   "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({ ... })

As in TensorFlow, this happens once for each launch of a TPU program in the replicate, even to an op that is
in a launch already.
"""

from collections.abc import Iterator

from tfopt.dialects.tf.tpu_names import EXECUTES
from tfopt.dialects.tf.variable_names import ACCESSES
from tfopt.dialects.tf_device import LAUNCH, REPLICATE, is_packed, virtual_devices
from tfopt.dialects.tf_device.launches import launched, wrap_in_launch
from tfopt.ir import Operation, Value
from tfopt.passes.device.assignment import core_alias


def run(function: Operation) -> bool:
    accesses: dict[Operation, list[Operation]] = {}
    for launch in function.walk(LAUNCH):
        replicate = launch.enclosing(REPLICATE) if launched(launch, EXECUTES) else None
        if replicate and core_alias(0) in virtual_devices(replicate):
            if replicate not in accesses:
                accesses[replicate] = list(_packed_accesses(replicate))
            for op in accesses[replicate]:
                wrap_in_launch(op, core_alias(0))
    return any(accesses.values())


def _packed_accesses(replicate: Operation) -> Iterator[Operation]:
    pending: list[Value] = [each for each in replicate.body.arguments if is_packed(replicate, each.index)]
    while pending:
        for user, _ in pending.pop().uses():
            if user.name in ACCESSES:
                yield user
            elif user.name == "tf.Identity":
                pending.append(user.result)
