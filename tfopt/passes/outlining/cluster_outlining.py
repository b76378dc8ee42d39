"""Move the body of each cluster into a private function.

    %0 = "tf_device.cluster"() ({
      %1 = "tf.Relu"(%x)               =>      %0 = "tf_device.cluster_func"(%x) <{func = @_func}>
      tf_device.return %1 })

The function takes all that the cluster captured, constants too. `_cluster_outlined_function_name` names it.
"""

from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import Operation
from tfopt.passes.outlining.regions import outline_all


def run(module: Operation) -> bool:
    return outline_all(module, CLUSTER)
