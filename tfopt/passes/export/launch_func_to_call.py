"""Replace each `tf_device.launch_func` by a call that TensorFlow can run.

    "tf_device.launch_func"(%x) {func = @f, device = "D"}  =>  "tf.PartitionedCall"(%x) {f = @f, device = "D"}

Its other attributes are dropped.
"""

from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import Builder, Operation


def run(module: Operation) -> bool:
    launches = module.walk("tf_device.launch_func")
    for launch in launches:
        attributes = call_attributes(launch.attributes["func"]) | launch.attributes.only("device")
        builder = Builder.before(launch, module.where)
        call = builder.op("tf.PartitionedCall", launch.operands, launch.result_types, attributes)
        launch.replace_with(call.results)
    return bool(launches)
