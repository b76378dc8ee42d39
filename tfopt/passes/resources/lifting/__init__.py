"""Move variable reads before, and writes after, each `tf_device.cluster`.

    "tf_device.cluster"() ({                       %old = "tf.ReadVariableOp"(%v)
      %0 = "tf.ReadVariableOp"(%v)                 %new = "tf_device.cluster"() ({
      %1 = "tf.Neg"(%0)                    =>        %1 = "tf.Neg"(%old)
      "tf.AssignVariableOp"(%v, %1)                  tf_device.return %1 })
    })                                             "tf.AssignVariableOp"(%v, %new)

The control flow and the partitioned calls inside are made to work on plain tensors first. A variable that any
other op uses stays where it is. So does one that comes in by two handles, and control flow that is passed it
twice. Nothing moves in a function whose callers may pass one variable twice, nor in a cluster that calls a
function which opens a variable by name. A branch or a loop gets copies of its public and shared functions.
"""

from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation
from tfopt.passes.resources.lifting.blocks import Lifter
from tfopt.passes.resources.lifting.regions import hoist
from tfopt.passes.resources.lifting.tidying import Tidier


def run(module: Operation) -> bool:
    _tidy(module)
    lifter = Lifter(module, assume_initialized=True)
    for cluster in _clusters(module):
        if lifter.can_lift(cluster):
            lifter.lift(cluster.body)
            hoist(cluster)
    _tidy(module)
    return True


def _clusters(module: Operation) -> list[Operation]:
    return module.walk(CLUSTER, post_order=True)


def _tidy(module: Operation) -> None:
    tidier = Tidier()
    for cluster in _clusters(module):
        tidier.tidy(cluster)
