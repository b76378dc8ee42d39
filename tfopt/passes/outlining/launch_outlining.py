"""Move the body of each launch into a private function.

    %0 = "tf_device.launch"() <{device = "d"}> ({
      %1 = "tf.Relu"(%x)               =>      %0 = "tf_device.launch_func"(%x) <{func = @_func, ...}>
      tf_device.return %1 })

The function takes all that the launch captured, constants too.
"""

from tfopt.dialects.tf_device import LAUNCH
from tfopt.ir import Operation
from tfopt.passes.outlining.regions import outline_all


def run(module: Operation) -> bool:
    return outline_all(module, LAUNCH)
